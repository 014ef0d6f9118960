//go:build cgo

package opengl

import (
	"math"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/render"
)

// viewBlock is the uniform block in frame.glsl.
type viewBlock struct {
	viewProjection mgl32.Mat4
	shadowMatrices [render.MaxCascades]mgl32.Mat4
	shadowTexels   [render.MaxCascades]float32

	eyeAndOrthographic, forwardAndTime, rightAndShadowDistance, upAndFogStart, fogColorAndSlope, ambientAndSkyLight mgl32.Vec4

	zenith, horizon                     counted // with the directional lights, and the local ones
	groundAndShadowTexel                mgl32.Vec4
	directionalWays, directionalColors  [render.MaxDirectionalLights]mgl32.Vec4
	localPlaces, localColors, localWays [render.MaxLocalLights]mgl32.Vec4
}

type counted struct {
	color mgl32.Vec3
	count int32
}

// spotCore is the share of a spot light's cone that is at full strength.
const spotCore = 0.7

func (b *viewBlock) set(list *render.DrawList, view *render.View) {
	environment := &list.Environment
	camera := &view.Camera
	up := float32(math.Tan(float64(camera.FieldOfView) / 2))
	turned := func(x, y, z, w float32) mgl32.Vec4 { return spatial.Rotate(view.Rotation, mgl32.Vec3{x, y, z}).Vec4(w) }
	var shadowDistance, fogSlope float32
	if len(view.Cascades) > 0 {
		shadowDistance = view.Directional[0].ShadowDistance
	}
	if fog := environment.Fog; fog.End > 0 {
		fogSlope = 1 / max(fog.End-fog.Start, 1e-3)
	}
	b.eyeAndOrthographic, b.forwardAndTime = view.Eye.Vec4(camera.OrthographicHeight), turned(0, 0, -1, list.Time)
	b.rightAndShadowDistance = turned(up*float32(view.Viewport.Dx())/float32(view.Viewport.Dy()), 0, 0, shadowDistance)
	b.upAndFogStart, b.fogColorAndSlope = turned(0, up, 0, environment.Fog.Start), linear(environment.Fog.Color).Vec4(fogSlope)
	b.ambientAndSkyLight = linear(environment.Ambient).Vec4(environment.Sky.Light)
	b.zenith = counted{linear(environment.Sky.Zenith), int32(len(view.Directional))}
	b.horizon = counted{linear(environment.Sky.Horizon), int32(len(view.Local))}
	b.groundAndShadowTexel = linear(environment.Sky.Ground).Vec4(1 / float32(list.Quality.ShadowSize))
	b.directionalColors[0] = mgl32.Vec4{}
	for i, cascade := range view.Cascades {
		b.shadowMatrices[i] = cascade.ViewProjection
		b.shadowTexels[i] = cascade.Texel
	}
	for i, light := range view.Directional {
		b.directionalWays[i], b.directionalColors[i] = light.Direction.Vec4(0), linear(light.Color).Mul(light.Intensity).Vec4(0)
	}
	for i, light := range view.Local {
		slope := 0.0
		offset := 1.0
		if light.Type == render.Spot {
			edge := math.Cos(float64(light.Angle) / 2)
			core := math.Cos(spotCore * float64(light.Angle) / 2)
			slope = 1 / max(core-edge, 1e-6)
			offset = -edge * slope
		}
		b.localPlaces[i] = light.Position.Vec4(1 / (light.Range * light.Range))
		b.localWays[i] = light.Direction.Vec4(float32(offset))
		b.localColors[i] = linear(light.Color).Mul(light.Intensity).Vec4(float32(slope))
	}
}

func (r *Renderer) lookThrough(viewProjection *mgl32.Mat4) {
	r.view.viewProjection = *viewProjection
	fillBuffer(gl.UNIFORM_BUFFER, r.viewBuffer, unsafe.Slice(r.view, 1), gl.STREAM_DRAW)
}

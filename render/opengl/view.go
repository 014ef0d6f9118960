//go:build cgo

package opengl

import (
	"image"
	"math"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/render"
)

// viewBlock is the uniform block in frame.glsl, which describes the fields. In the std140 layout a vec3 and the scalar
// after it share 16 bytes, so they must stay in these pairs.
type viewBlock struct {
	viewProjection    mgl32.Mat4
	shadowMatrices    [render.MaxCascades]mgl32.Mat4
	cascadeTexelSizes [render.MaxCascades]float32

	eye              mgl32.Vec3
	orthographic     float32
	eyeForward       mgl32.Vec3
	time             float32
	eyeRight         mgl32.Vec3
	shadowDistance   float32
	eyeUp            mgl32.Vec3
	fogStart         float32
	fogColor         mgl32.Vec3
	fogPerMetre      float32
	ambient          mgl32.Vec3
	skyLight         float32
	skyZenith        mgl32.Vec3
	directionalCount int32
	skyHorizon       mgl32.Vec3
	localCount       int32
	skyGround        mgl32.Vec3
	shadowTexelSize  float32

	viewRect     mgl32.Vec4
	skyTransform [3]mgl32.Vec4
	skyTurn      mgl32.Vec2
	clipPlanes   mgl32.Vec2
	sliceScale   float32
	sliceOffset  float32
	maskTexels   int32
	brightest    float32

	directionalDirections [render.MaxDirectionalLights]mgl32.Vec4
	directionalColors     [render.MaxDirectionalLights]mgl32.Vec4
	localPositions        [render.MaxLocalLights]mgl32.Vec4
	localColors           [render.MaxLocalLights]mgl32.Vec4
	localDirections       [render.MaxLocalLights]mgl32.Vec4
}

// spotInnerCone is the share of a spot light's angle that is at full strength.
const spotInnerCone = 0.7

// set fills in all but viewProjection, which differs between a view's passes.
func (b *viewBlock) set(list *render.DrawList, view *render.View, viewport image.Rectangle) {
	b.time = list.Time
	b.viewRect = mgl32.Vec4{float32(viewport.Min.X), float32(viewport.Min.Y), float32(viewport.Dx()), float32(viewport.Dy())}
	b.brightest = 1
	if needsHighRange(list) {
		b.brightest = brightestLight
	}
	b.setCamera(view)
	b.setEnvironment(&list.Environment)
	b.setShadows(view, list.Quality.ShadowSize)
	b.setLights(view)
}

func (b *viewBlock) setCamera(view *render.View) {
	halfHeight := float32(math.Tan(float64(view.Camera.FieldOfView) / 2))
	halfWidth := halfHeight * float32(view.Viewport.Dx()) / float32(view.Viewport.Dy())
	b.eye = view.Eye
	b.clipPlanes = mgl32.Vec2{view.Camera.Near, view.Camera.Far}
	b.orthographic = view.Camera.OrthographicHeight
	b.eyeForward = spatial.Rotate(view.Rotation, mgl32.Vec3{0, 0, -1})
	b.eyeRight = spatial.Rotate(view.Rotation, mgl32.Vec3{halfWidth, 0, 0})
	b.eyeUp = spatial.Rotate(view.Rotation, mgl32.Vec3{0, halfHeight, 0})
}

func (b *viewBlock) setEnvironment(environment *render.Environment) {
	b.ambient = srgbToLinear(environment.Ambient)

	sky := &environment.Sky
	b.skyLight = sky.Light
	b.skyZenith = srgbToLinear(sky.Zenith)
	b.skyHorizon = srgbToLinear(sky.Horizon)
	b.skyGround = srgbToLinear(sky.Ground)

	fog := &environment.Fog
	b.fogColor = srgbToLinear(fog.Color)
	b.fogStart = fog.Start
	b.fogPerMetre = 0
	if fog.End > 0 {
		b.fogPerMetre = 1 / max(fog.End-fog.Start, 1e-3)
	}
}

// setSkyTransform sets what takes a texel of a filteredSky to a colour, and how the sky is turned.
func (b *viewBlock) setSkyTransform(sky *render.Sky, brightness float32) {
	b.skyTransform = [3]mgl32.Vec4{b.skyZenith.Vec4(0), b.skyHorizon.Vec4(0), b.skyGround.Vec4(0)}
	if sky.Panorama != nil {
		b.skyTransform = [3]mgl32.Vec4{{0: brightness}, {1: brightness}, {2: brightness}}
	}
	sin, cos := math.Sincos(float64(sky.Rotation))
	b.skyTurn = mgl32.Vec2{float32(cos), float32(sin)}
}

func (b *viewBlock) setShadows(view *render.View, mapSide int) {
	b.shadowTexelSize = 1 / float32(mapSide)
	b.shadowDistance = 0
	if len(view.Cascades) > 0 {
		b.shadowDistance = view.Directional[0].ShadowDistance
	}
	for i, cascade := range view.Cascades {
		b.shadowMatrices[i] = cascade.ViewProjection
		b.cascadeTexelSizes[i] = cascade.Texel
	}
}

func (b *viewBlock) setLights(view *render.View) {
	b.directionalCount = int32(len(view.Directional))
	b.directionalColors[0] = mgl32.Vec4{} // the shader reads the first light even if there is none
	for i, light := range view.Directional {
		b.directionalDirections[i] = light.Direction.Vec4(0)
		b.directionalColors[i] = srgbToLinear(light.Color).Mul(light.Intensity).Vec4(0)
	}

	if clusters := view.Clusters; clusters != nil {
		b.sliceScale = clusters.SliceScale
		b.sliceOffset = clusters.SliceOffset
		b.maskTexels = int32(clusters.Words / 4)
		return
	}
	b.localCount = int32(len(view.Local))
	for i := range view.Local {
		b.localPositions[i], b.localColors[i], b.localDirections[i] = packLight(&view.Local[i])
	}
}

// packLight returns a point or spot light as locallight.glsl takes it.
func packLight(light *render.PlacedLight) (position, color, direction mgl32.Vec4) {
	scale, offset := angularAttenuation(&light.Light)
	position = light.Position.Vec4(1 / (light.Range * light.Range))
	color = srgbToLinear(light.Color).Mul(light.Intensity).Vec4(float32(scale))
	direction = light.Direction.Vec4(float32(offset))
	return position, color, direction
}

// angularAttenuation returns the scale and the offset that take the cosine of an angle from a spot light's axis
// to 0 at its outer cone and to 1 at its inner one. For a point light they give 1 at every angle.
func angularAttenuation(light *render.Light) (scale, offset float64) {
	if light.Type != render.Spot {
		return 0, 1
	}
	outer := math.Cos(float64(light.Angle) / 2)
	inner := math.Cos(spotInnerCone * float64(light.Angle) / 2)
	scale = 1 / max(inner-outer, 1e-6)
	return scale, -outer * scale
}

// uploadView sends the view block, with the matrix of the pass that comes next.
func (r *Renderer) uploadView(viewProjection *mgl32.Mat4) {
	r.view.viewProjection = *viewProjection
	fillBuffer(gl.UNIFORM_BUFFER, r.viewBuffer, unsafe.Slice(r.view, 1), gl.STREAM_DRAW)
}

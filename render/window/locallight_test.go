//go:build cgo && linux

package window

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/transform"
)

// plainLight returns what a light gives a matt white surface, by the manual's formulas.
func plainLight(light render.Light, from, direction, point, normal mgl32.Vec3) mgl32.Vec3 {
	toLight := from.Sub(point)
	distance := toLight.Len()
	if distance >= light.Range {
		return mgl32.Vec3{}
	}
	toLight = toLight.Normalize()
	window := 1 - float32(math.Pow(float64(distance/light.Range), 4))
	var cone float32 = 1
	if light.Type == render.Spot {
		outer := float32(math.Cos(float64(light.Angle) / 2))
		inner := float32(math.Cos(0.7 * float64(light.Angle) / 2))
		cone = mgl32.Clamp((-toLight.Dot(direction)-outer)/(inner-outer), 0, 1)
	}
	return linear(light.Color).Mul(light.Intensity * max(toLight.Dot(normal), 0) * cone * cone * window * window / (distance * distance))
}

func TestClusteredLightEqualsAPlainLoop(t *testing.T) {
	for name, camera := range map[string]render.Camera{
		"perspective":  {FieldOfView: 1.2},
		"orthographic": {OrthographicHeight: 12},
		"a part":       {Viewport: render.Viewport{Left: 0.25, Top: 0.5, Width: 0.75, Height: 0.5}},
	} {
		t.Run(name, func(t *testing.T) {
			w := systems.NewEngine().World()
			*render.EnvironmentOf(w) = render.Environment{}
			pose := transform.Pose{Position: mgl32.Vec3{1, 9, 6}, Rotation: spatial.Facing(mgl32.Vec3{-0.2, -1, -0.7})}
			w.Spawn(camera, transform.Position(pose.Position), transform.Rotation(pose.Rotation))
			w.Spawn(transform.Scale{200, 1, 200}, render.MeshRenderer{Mesh: asset.Plane()})

			random := rand.New(rand.NewPCG(1, 2))
			between := func(low, high float32) float32 { return low + (high-low)*random.Float32() }
			var lights []render.PlacedLight
			for i := range 1000 {
				light := render.PlacedLight{
					Light:     render.Light{Type: render.Point, Intensity: 0.1, Range: between(0.8, 2.5), Angle: between(0.5, 2.5)},
					Position:  mgl32.Vec3{between(-12, 9), between(0.4, 1.2), between(-14, 7)},
					Direction: mgl32.Vec3{between(-1, 1), -1, between(-1, 1)}.Normalize(),
				}
				light.Color = mgl32.Vec3{between(0, 1), between(0, 1), between(0, 1)}
				if i%3 == 0 {
					light.Type = render.Spot
				}
				if i%250 == 1 { // These hold the eye, or are behind it.
					light.Position = pose.Position.Add(mgl32.Vec3{between(-3, 3), 1, 3})
					light.Range = 40
					light.Intensity = 4
				}
				w.Spawn(light.Light, transform.Position(light.Position), shining(light.Direction))
				lights = append(lights, light)
			}

			o := newPicture(t)
			expect.NoError(t, o.SetQuality(render.Quality{Samples: 1}))
			o.Draw(w)
			picture := o.Image()
			for i := range side * side {
				x, y := i%side, i/side
				if camera.Viewport.Width > 0 && (x < side/4 || y < side/2) {
					continue
				}
				origin, ray := camera.Ray(pose, mgl32.Vec2{side, side}, mgl32.Vec2{float32(x) + 0.5, float32(y) + 0.5})
				point := origin.Add(ray.Mul(-origin[1] / ray[1]))
				var sum mgl32.Vec3
				for _, light := range lights {
					sum = sum.Add(plainLight(light.Light, light.Position, light.Direction, point, green))
				}
				expectPixel(t, picture, x, y, shown(sum))
			}
			expect.Equal(t, o.Draw(w).Uploaded, 0)
		})
	}
}

// torchRoom has a light between the camera and a wall 4 m ahead. A small box shades a point of the wall.
func torchRoom(t *testing.T, light render.Light, at mgl32.Vec3, toWall mgl32.Vec3) (w *ecs.World, box ecs.Entity) {
	w = darkStage()
	addCard(t, w, image.Rect(0, 0, side, side), 4, asset.Material{Color: white})
	w.Spawn(light, transform.Position(at), shining(toWall.Sub(at)))
	between := at.Add(toWall.Sub(at).Normalize().Mul(0.8))
	return w, w.Spawn(transform.Position(between), transform.Scale{0.15, 0.15, 0.15}, cubeOf(white))
}

func TestPointAndSpotLightsCastShadowsInEveryDirection(t *testing.T) {
	o := newPicture(t)
	expect.NoError(t, o.SetQuality(render.Quality{Samples: 1, ShadowSize: 1024, ShadowedLights: 1}))
	at := mgl32.Vec3{0.3, 0.2, -3}
	for _, pixel := range []image.Point{{50, 30}, {14, 30}, {34, 12}, {34, 52}, {40, 26}} {
		for _, light := range []render.Light{{Type: render.Point}, {Type: render.Spot, Angle: 1.9}, {Type: render.Spot, Angle: 4}} {
			light.Color = white
			light.Intensity = 2
			light.Range = 10
			light.Shadows = true
			target := seenAt(pixel.X, pixel.Y, 4)
			w, box := torchRoom(t, light, at, target)
			o.Draw(w)
			expectPixel(t, o.Image(), pixel.X, pixel.Y, mgl32.Vec3{})

			// With nothing in the way, no part of the wall shades itself, also where two maps meet.
			w.Despawn(box)
			o.Draw(w)
			picture := o.Image()
			for i := range side * side {
				want := plainLight(light, at, target.Sub(at).Normalize(), seenAt(i%side, i/side, 4), blue)
				expectPixel(t, picture, i%side, i/side, shown(want))
			}
		}
	}
}

func TestLocalShadowsAreKeptWhileNothingNearMoves(t *testing.T) {
	light := render.Light{Type: render.Point, Color: white, Intensity: 2, Range: 5, Shadows: true}
	w, box := torchRoom(t, light, mgl32.Vec3{0.3, 0.2, -3}, seenAt(50, 30, 4))
	var crowd []ecs.Entity
	for range 100 {
		crowd = append(crowd, w.Spawn(transform.Position{50, 0, 0}, cubeOf(red)))
	}
	o := newPicture(t)
	expect.NoError(t, o.SetQuality(render.Quality{Samples: 1, ShadowSize: 256}))
	expect.Equal(t, o.Draw(w).ShadowMaps, 6)

	for _, movers := range []int{1, len(crowd)} {
		for _, e := range crowd[:movers] {
			ecs.Set(w, e, transform.Position{50, float32(movers), 0})
		}
		expect.Equal(t, o.Draw(w).ShadowMaps, 0)
		expectPixel(t, o.Image(), 50, 30, mgl32.Vec3{})
	}

	// No table records a change to a material.
	material := &asset.Material{Color: white, AlphaMode: asset.Mask}
	ecs.Set(w, box, render.MeshRenderer{Mesh: asset.Cube(), Material: material})
	o.Draw(w)
	material.Transparency = 1
	expect.Equal(t, o.Draw(w).ShadowMaps, 1)
	expect.Between(t, lightAt(o.Image(), 50, 30)[0], 0.1, 0.3)
}

func TestTheNearestLightsGetTheShadows(t *testing.T) {
	w := darkStage()
	addCard(t, w, image.Rect(0, 0, side, side), 4, asset.Material{Color: white})
	// The lights are behind the wall, so one lights this side of the floor only if it has no shadows.
	w.Spawn(transform.Position{0, -1, 0}, transform.Scale{20, 1, 20}, render.MeshRenderer{Mesh: asset.Plane()})
	var lights []ecs.Entity
	for i, color := range []mgl32.Vec3{red, green, blue} {
		light := render.Light{Type: render.Point, Color: color, Intensity: 200, Range: 20, Shadows: true}
		lights = append(lights, w.Spawn(light, ahead(5+float32(i))))
	}
	o := newPicture(t)
	leaks := func(quality render.Quality, want mgl32.Vec3) {
		t.Helper()
		quality.ShadowSize = 256
		expect.NoError(t, o.SetQuality(quality))
		o.Draw(w)
		expectPixel(t, o.Image(), 32, 42, want)
	}
	leaks(render.Quality{}, mgl32.Vec3{})
	leaks(render.Quality{NoShadows: true}, white)
	leaks(render.Quality{ShadowedLights: 2}, blue)
	ecs.Set(w, lights[2], ahead(4.2))
	leaks(render.Quality{ShadowedLights: 2}, green)
}

func TestLocalShadowsAreDrawnAgainWhenACasterChanges(t *testing.T) {
	engine := litStage()
	w := engine.World()
	w.Spawn(render.Light{Type: render.Spot, Color: white, Intensity: 1, Shadows: true})
	o := newPicture(t)
	expect.NoError(t, o.SetQuality(render.Quality{Samples: 1, ShadowSize: 64}))
	drawsOnce := func() {
		t.Helper()
		expect.Equal(t, o.Draw(w).ShadowMaps, 1)
		expect.Equal(t, o.Draw(w).ShadowMaps, 0)
	}

	box := w.Spawn(ahead(3), cubeOf(red))
	drawsOnce()
	ecs.Set(w, box, ahead(4))
	drawsOnce()

	animator := animation.NewAnimator(armModel())
	expect.NoError(t, animator.Play(animation.Motion{Clip: "Attack"}))
	badge, _ := armModel().FindNode("Badge") // Without this rigid part only joints move, and no instance does.
	arm := w.Spawn(ahead(8), animator, render.ModelRenderer{Hidden: []int{badge}})
	drawsOnce()
	engine.Step(50 * time.Millisecond)
	drawsOnce()
	w.Despawn(arm)

	waving := &asset.Shader{Vertex: "void changeVertex(inout Vertex v) { v.position.y += sin(time); }"}
	ecs.Set(w, box, render.MeshRenderer{Mesh: asset.Cube(), Material: &asset.Material{Shader: waving}})
	drawsOnce()
	engine.Step(50 * time.Millisecond)
	drawsOnce()
}

func TestLocalShadowsFollowAChangeOfTheirSize(t *testing.T) {
	light := render.Light{Type: render.Point, Color: white, Intensity: 2, Shadows: true}
	w, _ := torchRoom(t, light, mgl32.Vec3{0.3, 0.2, -3}, seenAt(50, 30, 4))
	o := newPicture(t)
	pictureWith := func(size int) *image.RGBA {
		expect.NoError(t, o.SetQuality(render.Quality{Samples: 1, ShadowSize: size, ShadowedLights: 1}))
		o.Draw(w)
		return o.Image()
	}
	fine := pictureWith(1024)
	coarse := pictureWith(64)
	expect.Greater(t, differing(fine, coarse), 0)

	// A new world has nothing left from the first size.
	w, _ = torchRoom(t, light, mgl32.Vec3{0.3, 0.2, -3}, seenAt(50, 30, 4))
	expect.Equal(t, differing(pictureWith(64), coarse), 0)
}

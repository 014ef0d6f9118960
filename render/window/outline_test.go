//go:build cgo && linux

package window

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/transform"
)

func TestAnOutlineHasItsColourAndWidthAroundWhatIsSeen(t *testing.T) {
	w := darkStage()
	plain := asset.Material{Color: white, Unlit: true}
	orange := mgl32.Vec3{1, 0.5, 0}
	ecs.Set(w, addCard(t, w, image.Rect(8, 8, 24, 24), 3, plain), render.Outline{Color: orange, Width: 4})
	ecs.Set(w, addCard(t, w, image.Rect(40, 8, 56, 24), 3, plain), render.Outline{Color: green, Width: 2})
	// This one is wholly behind another.
	ecs.Set(w, addCard(t, w, image.Rect(24, 44, 40, 52), 3, plain), render.Outline{Color: red, Width: 2})
	addCard(t, w, image.Rect(20, 40, 44, 56), 2, asset.Material{Color: blue, Unlit: true})

	o := newPicture(t)
	for _, quality := range []render.Quality{{}, {Samples: 1}} {
		expect.NoError(t, o.SetQuality(quality))
		o.Draw(w)
		picture := o.Image()
		for at, want := range map[int]mgl32.Vec3{3: background, 4: orange, 7: orange, 8: white, 23: white, 27: orange, 28: background} {
			expectPixel(t, picture, at, 16, want)
			expectPixel(t, picture, 16, at, want)
		}
		for x, want := range map[int]mgl32.Vec3{37: background, 38: green, 39: green, 40: white} {
			expectPixel(t, picture, x, 16, want)
		}
		expectPixel(t, picture, 4, 4, background) // Corners are round.
		expectPixel(t, picture, 23, 48, blue)
	}

	render.EnvironmentOf(w).Exposure = -2
	o.Draw(w)
	expectPixel(t, o.Image(), 5, 16, orange)
}

func TestAnEmissiveTintIsAddedToOneObject(t *testing.T) {
	w := litStage().World()
	w.Spawn(transform.Position{-2, 0, -4.5}, cubeOf(grey(0.25)), render.Emissive{0.6, 0, 0.2})
	w.Spawn(transform.Position{2, 0, -4.5}, cubeOf(grey(0.25)))
	picture, stats := draw(t, w)
	expect.Equal(t, stats.DrawCalls, 1)
	expectPixel(t, picture, 16, 32, shown(white.Mul(0.25).Add(linear(mgl32.Vec3{0.6, 0, 0.2}))))
	expectPixel(t, picture, 48, 32, grey(0.25))
}

func TestAnOutlineLeavesNoDotsWhereOnePartCrossesAnother(t *testing.T) {
	w := darkStage()
	outline := render.Outline{Color: red, Width: 2}
	plain := asset.Material{Color: white, Unlit: true}
	ecs.Set(w, addCard(t, w, image.Rect(4, 4, 60, 60), 4, plain), outline)
	for i := range 3 {
		card := addCard(t, w, image.Rect(20, 20, 44, 44), 2+0.3*float32(i), plain)
		ecs.Set(w, card, outline)
		ecs.Set(w, card, transform.Rotation(mgl32.QuatRotate(0.1+0.5*float32(i), blue)))
	}
	picture, _ := draw(t, w)
	for i := range 56 * 56 {
		expectPixel(t, picture, 4+i%56, 4+i/56, white)
	}
}

func TestAnOutlineThatIsSearchedForNearItsObjectIsTheSameAsInTheWholeView(t *testing.T) {
	// A shader that may move vertices has the whole view searched.
	unbounded := &asset.Shader{Vertex: "void changeVertex(inout Vertex v) {}"}
	// Each picture is used again, so its targets hold the last pose outside the part that is searched.
	near := newPicture(t)
	whole := newPicture(t)
	for i, place := range []transform.Position{{0, -1, -4}, {2, 1, -4}, {-3, -3.5, -4}, {-0.3, -1, -1.5}, {0.1, -0.3, -0.5}} {
		drawArm := func(o *Offscreen, shader *asset.Shader, width float32) *image.RGBA {
			a := animation.NewAnimator(armModel())
			expect.NoError(t, a.Play(animation.Motion{Clip: []string{"Run", "Idle", "Run", "Death", "Run"}[i]}))
			a.SetTime(0.9)
			w := darkStage()
			material := &asset.Material{Color: white, Unlit: true, DoubleSided: true, Shader: shader}
			leaning := transform.Rotation(mgl32.QuatRotate(0.15*float32(i), red))
			w.Spawn(place, leaning, a, render.ModelRenderer{Material: material}, render.Outline{Color: red, Width: width})
			o.Draw(w)
			return o.Image()
		}
		plain := drawArm(whole, unbounded, 0)
		want := drawArm(whole, unbounded, 5)
		expect.Greater(t, differing(plain, want), 20)
		expect.Equal(t, differing(drawArm(near, nil, 5), want), 0)
	}
}

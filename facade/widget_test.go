package facade

import (
	"bytes"
	"image"
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render/ui"
)

var opaqueRed = mgl32.Vec4{1, 0, 0, 1}

func expectScreenRect(t *testing.T, w *Widget, want ...float32) {
	t.Helper()
	least, most := w.GetScreenRect()
	expect.Near(t, append(least[:], most[:]...), want, 0.01)
}

func drawnOpacities(s *Scene) (opacities []float32) {
	var c ui.Canvas
	ui.ScreenOf(s.World()).Draw(&c, 1280, 720)
	for _, q := range c.List().Quads {
		opacities = append(opacities, q.Color[3])
	}
	return opacities
}

func TestWidgetsAnchorToTheirParentsAndScaleWithTheScreen(t *testing.T) {
	s := NewScene()
	panel := NewPanel(200, 100, opaqueRed)
	child := NewBar(20, 10, opaqueRed)
	expect.NoError(t, s.NewGameObject("Child", child).GetTransform().SetParent(s.NewGameObject("Panel", panel).GetTransform()))
	expectScreenRect(t, panel, 540, 310, 740, 410)
	panel.SetAnchor(AnchorBottomRight)
	panel.SetOffset(mgl32.Vec2{-10, -20})
	child.SetAnchor(AnchorTop)
	expectScreenRect(t, child, 1160, 600, 1180, 610)
	s.Input().ResizeScreen(2000, 1440)
	expectScreenRect(t, panel, 1580, 1200, 1980, 1400)
	child.SetFillScreen(true)
	expectScreenRect(t, child, 0, 0, 2000, 1440)
}

func TestWidgetsAreDrawnByOrderThenAgeThenHierarchy(t *testing.T) {
	s := NewScene()
	add := func(opacity float32) *GameObject { return s.NewGameObject("", NewPanel(9, 9, mgl32.Vec4{3: opacity})) }
	add(1).OnDestroy() // the next takes its index, and so has the highest Entity
	old, young, child := add(0.5), add(0.75), add(0.25)
	expect.NoError(t, child.GetTransform().SetParent(old.GetTransform()))
	expect.Equal(t, drawnOpacities(s), []float32{0.5, 0.25, 0.75})
	young.GetWidget().SetOrder(-1)
	old.SetAlpha(0.5)
	expect.Equal(t, drawnOpacities(s), []float32{0.75, 0.25, 0.125})
	old.SetActive(false)
	expect.Equal(t, drawnOpacities(s), []float32{0.75})
}

func TestAPrefabsWidgetFollowsItsOwnCopy(t *testing.T) {
	monster := NewPrefab(func(s *Scene) *GameObject {
		o := s.NewGameObject("Monster", NewPanel(40, 10, opaqueRed))
		o.GetWidget().Follow(o, mgl32.Vec3{0, 1, 0})
		return o
	})
	s := NewScene()
	s.NewGameObject("Camera", NewCamera()).GetCamera().SetFieldOfView(math.Pi / 2)
	o := s.Instantiate(monster, Placement{})
	o.GetTransform().SetPosition(mgl32.Vec3{2, 0, -4})
	expectScreenRect(t, o.GetWidget(), 640+180-20, 360-90-5, 640+180+20, 360-90+5)
	clickAt(s, mgl32.Vec2{820, 270})
	expect.Equal(t, s.UITookPointer(), false)
	o.GetTransform().SetPosition(mgl32.Vec3{2, 0, 4})
	expect.Equal(t, drawnOpacities(s), nil)

	target := s.NewGameObject("Target", NewTransform(mgl32.Vec3{0, 0, -4}))
	o.GetWidget().Follow(target, mgl32.Vec3{})
	expect.Equal(t, drawnOpacities(s), []float32{1})
	target.SetActive(false)
	expect.Equal(t, drawnOpacities(s), nil)
	target.OnDestroy()
	expect.Equal(t, drawnOpacities(s), nil)
}

func TestWidgetsSurviveASceneFile(t *testing.T) {
	texture, err := asset.NewTexture(image.NewNRGBA(image.Rect(0, 0, 1, 1)), asset.Sampler{})
	expect.NoError(t, err)
	from := NewScene(WithAsset("Icon", texture))
	to := NewScene(WithAsset("Icon", texture))
	from.NewGameObject("Icon", NewImage(texture, 8, 9)).GetWidget().SetAnchor(AnchorBottomLeft)
	from.NewGameObject("Play", NewButton("놀이\nPlay", 100, 40)).GetButton().SetInteractable(false)
	from.NewGameObject("Bar", NewBar(10, 2, opaqueRed)).GetWidget().Follow(from.Find("Icon"), mgl32.Vec3{0, 2, 0})
	var file bytes.Buffer
	expect.NoError(t, from.Save(&file))
	expect.Mentions(t, file.String(), `"BottomLeft"`, `"Image"`)
	to.NewGameObject("Other") // so that entities differ
	expect.NoError(t, to.Load(&file))
	for _, name := range []string{"Icon", "Play"} {
		expect.Equal(t, *read(to.Find(name).GetWidget(), ""), *read(from.Find(name).GetWidget(), ""))
	}
	target, _ := to.Find("Bar").GetWidget().GetFollowed()
	expect.Same(t, target, to.Find("Icon"))
	expect.Equal(t, to.Find("Play").GetButton().IsInteractable(), false)
}

func TestWidgetsRefuseBadValues(t *testing.T) {
	expect.Panic(t, func() { NewPanel(-1, 1, opaqueRed) }, "NewPanel", "size")
	expect.Panic(t, func() { NewImage(nil, 1, 1) }, "NewImage", "texture")
	expect.Panic(t, func() { NewText("", 9).SetColor(mgl32.Vec4{255, 0, 0, 255}) }, "Widget.SetColor", "0 to 1")
	expect.Panic(t, func() { NewText("", 9).SetAnchor(9) }, "Widget.SetAnchor", "anchor")
}

// hudScene has 150 widgets, and a pointer that is over one.
func hudScene() *Scene {
	s := NewScene()
	for i := range 30 {
		slot := s.NewGameObject("Slot", NewButton("Skill", 40, 40))
		slot.GetWidget().SetOffset(mgl32.Vec2{float32(42*i - 630), 0})
		for _, part := range []*Widget{NewText("Q", 12), NewText("10", 12), NewBar(30, 4, opaqueRed), NewPanel(9, 9, opaqueRed)} {
			_ = s.NewGameObject("Part", part).GetTransform().SetParent(slot.GetTransform())
		}
	}
	clickAt(s, mgl32.Vec2{640, 360})
	return s
}

func TestDrawingWidgetsLeavesTheHashAndAllocatesNothing(t *testing.T) {
	drawn := hudScene()
	headless := hudScene()
	var c ui.Canvas
	x := float32(0)
	expect.NoAllocations(t, 20, func() {
		x++
		for _, s := range [...]*Scene{drawn, headless} {
			clickAt(s, mgl32.Vec2{x, 360})
		}
		ui.ScreenOf(drawn.World()).Draw(&c, 1920, 1080)
	})
	expect.Equal(t, drawn.World().Hash(), headless.World().Hash())
}

func BenchmarkWidgets(b *testing.B) {
	s := hudScene()
	s.Step(time.Millisecond)
	var c ui.Canvas
	b.Run("resting", func(b *testing.B) {
		for b.Loop() {
			internalsOf(s).pointer.Step()
		}
	})
	b.Run("moving", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			s.Input().MoveMouse(mgl32.Vec2{float32(i % 2), 0})
			s.Step(0)
		}
	})
	b.Run("list", func(b *testing.B) {
		for b.Loop() {
			ui.ScreenOf(s.World()).Draw(&c, 1280, 720)
		}
	})
}

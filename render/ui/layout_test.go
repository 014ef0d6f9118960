package ui

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
	"github.com/facet/facet/systems/transform"
)

func TestARowSharesOutWhatIsSpare(t *testing.T) {
	s := newStage()
	row := s.add(0, sized(420, 0), Layout{Flow: Row, Gap: 10, Padding: Insets{1, 2, 19, 4}})
	fixed := s.add(row, sized(80, 50))
	once := s.add(row, sized(0, 0), Layout{Grow: 1})
	twice := s.add(s.add(row), Widget{Anchor: Bottom, Size: vec{5, 20}}, Layout{Grow: 2})
	expect.Equal(t, s.rectOf(row), mgl32.Vec4{0, 0, 420, 56})
	expect.Equal(t, s.rectOf(fixed), mgl32.Vec4{1, 2, 80, 50})
	expect.Equal(t, s.rectOf(once), mgl32.Vec4{91, 2, 100, 50})
	expect.Equal(t, s.rectOf(twice), mgl32.Vec4{201, 32, 200, 20})

	s.screen.tree.SetActive(fixed, false)
	expect.Equal(t, s.rectOf(once), mgl32.Vec4{1, 2, 130, 20})
	s.screen.tree.SetActive(row, false)
	ecs.Get[Widget](s.world, twice).Size = vec{300, 30}
	expect.Equal(t, s.rectOf(twice), mgl32.Vec4{141, 2, 300, 30})
}

func TestAGridLinesUpItsColumnsAndRows(t *testing.T) {
	s := newStage()
	grid := s.add(0, sized(0, 0), Layout{Flow: Grid, Columns: 2, Gap: 5})
	var cells []ecs.Entity
	for _, size := range []vec{{10, 10}, {30, 20}, {40, 7}, {}, {}} {
		cells = append(cells, s.add(grid, Widget{Size: size}))
	}
	expect.Equal(t, s.rectOf(grid), mgl32.Vec4{0, 0, 75, 37})
	expect.Equal(t, s.rectOf(cells[3]), mgl32.Vec4{45, 25, 30, 7})
	ecs.Get[Widget](s.world, grid).Size[across] = 95
	expect.Equal(t, s.rectOf(cells[3]), mgl32.Vec4{55, 25, 40, 7})
	ecs.Set(s.world, cells[4], Layout{Grow: 1})
	expect.Equal(t, s.rectOf(cells[3]), mgl32.Vec4{65, 25, 30, 7})
}

func TestGrowthFillsAFreeParent(t *testing.T) {
	s := newStage()
	screen := s.add(0, sized(0, 0), Layout{Grow: 1, Padding: InsetsOf(10)})
	footer := s.add(screen, Widget{Anchor: Bottom, Size: vec{0, 30}}, Layout{Grow: 1})
	expect.Equal(t, s.rectOf(footer), mgl32.Vec4{10, 680, 1260, 30})
}

func TestWrappedTextPushesDownWhatFollows(t *testing.T) {
	s := newStage()
	column := s.add(0, sized(0, 0), Layout{Flow: Column, Padding: InsetsOf(3.3)})
	s.add(column, Widget{Kind: Text, Text: "aaaa aaaa aaaa"}, Skin{Role: RoleLabel}, TextStyle{Wrap: true})
	next := s.add(column, sized(0, 10))
	expect.Within(t, s.rectOf(next)[1], 3.3+25, 0.01)
	ecs.Get[Widget](s.world, column).Size[across] = 70
	expect.Within(t, s.rectOf(next)[1], 3.3+75, 0.01)

	theme := DefaultTheme()
	theme.TextSize = 4
	ecs.Set(s.world, column, theme)
	expect.Within(t, s.rectOf(next)[1], 3.3+5, 0.01)
}

func TestWrappedTextNarrowsToFitARowOrAGrid(t *testing.T) {
	s := newStage()
	label := func(parent ecs.Entity, text string) ecs.Entity {
		return s.add(parent, Widget{Kind: Text, Text: text}, Skin{Role: RoleLabel}, TextStyle{Wrap: true})
	}
	const long = "aaaa aaaa aaaa aaaa aaaa aaaa aaaa aaaa aaaa aaaa aaaa aaaa"
	row := s.add(0, sized(300, 0), Layout{Flow: Row, Gap: 10})
	s.add(row, sized(90, 10))
	nested := label(s.add(row, sized(0, 0), Layout{Flow: Column}), long)
	grid := s.add(0, sized(300, 0), Layout{Flow: Grid, Columns: 2})
	short := label(grid, "Name")
	second := label(grid, long)

	rect := s.rectOf(nested)
	expect.Near(t, rect[:], []float32{100, 0, 200, 75}, 0.01)
	// A short text keeps its one line, and the long one takes the rest.
	shortWidth := s.rectOf(label(0, "Name"))[2]
	expect.Equal(t, s.rectOf(short)[2], shortWidth)
	expect.Within(t, s.rectOf(second)[2], 300-shortWidth, 0.01)

	// With too little room it overflows, at 5 ems.
	ecs.Get[Widget](s.world, row).Size[across] = 50
	expect.Within(t, s.rectOf(nested)[2], 100, 0.01)
}

func TestClippingCutsQuadsAndThePointer(t *testing.T) {
	s := newStage()
	frame := s.add(0, placed(100, 100, 30, 12), Layout{Clip: true})
	button := s.add(frame, Widget{Offset: vec{-10, -10}, Size: vec{60, 40}, Color: white, Text: "WWW", TextSize: 30, LabelColor: black}, Button{})
	clipped := slices.Clone(s.draw())
	expect.Equal(t, clipped[0].Area, mgl32.Vec4{100, 100, 130, 112})
	expect.Equal(t, clipped[0].Shape, mgl32.Vec4{90, 90, 150, 130})
	expect.Between(t, len(clipped), 2, 4)
	for _, q := range clipped[1:] {
		expect.Equal(t, q.Area[3], 112)
		expect.Equal(t, vec{q.Shape[2] - q.Shape[0], q.Shape[3] - q.Shape[1]}, vec{q.Area[2] - q.Area[0], q.Area[3] - q.Area[1]})
	}
	s.Click(vec{135, 105})
	expect.Equal(t, s.Took(), false)
	s.Click(vec{125, 105})
	expect.Equal(t, s.events(), []Event{{Kind: Clicked, Entity: button}})
}

// randomUI edits a tree of widgets at random, with everything that a layout depends on.
type randomUI struct {
	*stage
	*rand.Rand
	all []ecs.Entity
}

func (r *randomUI) pick() ecs.Entity {
	r.all = slices.DeleteFunc(r.all, func(e ecs.Entity) bool { return e != 0 && !r.world.Alive(e) })
	return r.all[r.IntN(len(r.all))]
}

func (r *randomUI) widget() Widget {
	w := NewWidget(Kind(r.IntN(2)))
	w.Anchor = Anchor(r.IntN(9))
	w.Size = vec{float32(r.IntN(3)) * 70, float32(r.IntN(3)) * 30}
	w.Text = strings.Repeat("ab ", r.IntN(5))
	w.TextSize *= float32(r.IntN(2))
	w.FillScreen = r.IntN(40) == 0
	return w
}

func (r *randomUI) layout() Layout {
	return Layout{Flow: Flow(r.IntN(4)), Columns: 1 + r.IntN(3), Gap: float32(r.IntN(5)), Grow: float32(r.IntN(3)), Clip: r.IntN(4) == 0}
}

// setOrRemove gives an entity a component, or takes it away.
func setOrRemove[T any](r *randomUI, e ecs.Entity, value T) {
	if r.IntN(4) == 0 {
		ecs.Remove[T](r.world, e)
	} else {
		ecs.Set(r.world, e, value)
	}
}

func (r *randomUI) edit() {
	e := r.pick()
	choice := r.IntN(24)
	switch {
	case choice == 0:
		r.all = append(r.all, r.add(e))
	case choice < 6 || e == 0:
		r.all = append(r.all, r.add(e, r.widget(), r.layout()))
	case choice < 9:
		_ = r.screen.tree.SetParentLocal(e, r.pick()) // A cycle is refused, which is as good.
	case choice < 11:
		r.screen.tree.SetActive(e, r.IntN(4) > 0)
	case choice == 11:
		r.world.Despawn(e)
	case choice < 14:
		setOrRemove(r, e, r.widget())
	case choice == 14:
		setOrRemove(r, e, r.layout())
	case choice == 15:
		theme := DefaultTheme()
		theme.TextSize = float32(10 + r.IntN(20))
		setOrRemove(r, e, theme)
	case choice == 16:
		setOrRemove(r, e, Skin{Role: Role(r.IntN(5))})
	case choice == 17:
		setOrRemove(r, e, TextStyle{Wrap: true})
	case choice == 18:
		setOrRemove(r, e, ScrollView{Offset: vec{float32(r.IntN(50)), float32(r.IntN(50))}})
	case choice == 19:
		setOrRemove(r, e, Toggle{})
	case choice == 20:
		setOrRemove(r, e, Dropdown{Options: make([]string, r.IntN(12))})
	case choice == 21:
		setOrRemove(r, e, TextField{Text: strings.Repeat("é", r.IntN(4))})
	case choice == 22:
		setOrRemove(r, e, DragDrop{Draggable: r.IntN(2) == 0, Target: true})
		setOrRemove(r, r.pick(), Tooltip{Text: "tip"})
	default:
		setOrRemove(r, e, Slider{Max: 1})
	}
}

var randomKeys = []input.Key{
	input.MouseLeft, input.MouseLeft, input.MouseLeft, input.KeyEnter, input.KeySpace, input.KeyEscape, input.KeyTab,
	input.KeyDown, input.KeyLeft, input.PadRight, input.PadUp, input.PadA, input.KeyBackspace, input.KeyPageDown,
}

func (r *randomUI) play() {
	switch r.IntN(8) {
	case 0:
		r.SetFocus(r.pick())
	case 1, 2:
		r.Input.MoveMouse(r.at(r.pick()))
	case 3:
		r.Input.Scroll(vec{0, r.Float32() - 0.7})
		r.Input.Type("x")
	default:
		key := randomKeys[r.IntN(len(randomKeys))]
		r.Input.Release(key)
		r.Input.Press(key)
	}
	if r.IntN(3) == 0 {
		r.Input.Release(input.MouseLeft)
	}
	r.Wait(1)
}

// The second twin never trusts what it has kept.
func TestWhatIsKeptEqualsAFreshLayout(t *testing.T) {
	var quads, events int
	for seed := range uint64(13) {
		var saved [2]systems.Snapshot
		var twins [2]*randomUI
		for i := range twins {
			twins[i] = randomUIOn(newStage(), seed)
		}
		for step := range 300 {
			var drawn [2][]render.Quad
			for i, r := range twins {
				r.world.Defer(func() {
					r.edit()
					r.at(r.pick())
				})
				r.edit()
				if step%50 == 20 {
					expect.NoError(t, r.engine.Snapshot(&saved[i]))
				}
				if step%50 == 30 {
					expect.NoError(t, r.engine.Restore(&saved[i]))
				}
				if i == 1 {
					clear(r.screen.nodes)
					r.screen.forgetAll()
				}
				r.play()
				if step%3 == 0 {
					r.edit()
				}
				drawn[i] = r.draw()
			}
			if !slices.Equal(drawn[0], drawn[1]) || twins[0].engine.Hash() != twins[1].engine.Hash() {
				t.Fatalf("the twins of seed %d differ after step %d", seed, step)
			}
			expect.AtMost(t, len(twins[0].screen.nodes), twins[0].screen.active.Count()+len(twins[0].screen.unwatched))
			quads += len(drawn[0])
		}
		events += len(twins[0].events())
	}
	expect.Between(t, quads, 100_000, 10_000_000)
	expect.Between(t, events, 10, 7500)
}

func TestARestoreMaySwapAContainerAndItsCell(t *testing.T) {
	s := newStage()
	container := func(parent ecs.Entity) ecs.Entity { return s.add(parent, sized(50, 50), Layout{Flow: Column}) }
	root := s.add(0, sized(50, 50))
	outer := container(root)
	inner := container(outer)
	container(inner)
	container(outer)
	var saved systems.Snapshot
	expect.NoError(t, s.engine.Snapshot(&saved))
	expect.NoError(t, s.screen.tree.SetParentLocal(inner, root))
	expect.NoError(t, s.screen.tree.SetParentLocal(outer, inner))
	s.draw()

	expect.NoError(t, s.engine.Restore(&saved))
	s.rectOf(inner)
	// If each had the other as its container, the next change would go round them for ever.
	expect.Same(t, s.screen.nodes[outer].container, nil)
}

func TestAnEntityThatMovesAndGainsAWidgetTakesItsCellsAlong(t *testing.T) {
	for _, inLoop := range []bool{false, true} {
		w := ecs.NewWorld()
		screen := ScreenOf(w)
		tree := transform.TreeOf(w)
		column := w.Spawn(Widget{}, Layout{Flow: Column})
		between := w.Spawn(transform.Position{})
		cell := w.Spawn(Widget{Size: mgl32.Vec2{100, 30}})
		expect.NoError(t, tree.SetParentLocal(between, column))
		expect.NoError(t, tree.SetParentLocal(cell, between))
		height := func() float32 {
			least, most, _ := screen.Rect(column, mgl32.Vec2{1280, 720})
			return most[1] - least[1]
		}
		expect.Equal(t, height(), 30)

		change := func() {
			expect.NoError(t, tree.SetParentLocal(between, 0))
			ecs.Set(w, between, Widget{})
			expect.Equal(t, height(), 0)
		}
		if inLoop {
			w.Defer(change)
		} else {
			change()
		}
	}
}

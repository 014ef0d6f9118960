package overlay

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

type cargo struct {
	Weight float32
	Crates []int
	Next   *cargo
}

type ballast [128]byte

func textOf(rows []row) (text string) {
	for _, r := range rows {
		text += strings.TrimSpace(r.left) + "|" + r.right + "\n"
	}
	return text
}

func TestF3ShowsTheWorldAndAClickShowsAnObject(t *testing.T) {
	engine := systems.NewEngine()
	w := engine.World()
	in := input.Of(engine.World())
	engine.Add(systems.Update, ecs.System{Name: "wind", Run: func(*ecs.Context) { time.Sleep(time.Millisecond) }})
	ring := cargo{Weight: 2.5, Crates: []int{1, 2, 3, 4, 5}}
	w.Spawn(transform.Position{}, render.Camera{})
	w.Spawn(transform.Position{0, 0, -5}, render.MeshRenderer{Mesh: asset.Cube()}, ring)
	w.SpawnN(16, ballast{})
	builder := render.NewBuilder(w)
	o := New(w, builder)
	var canvas ui.Canvas
	quads := func() int {
		builder.Build(1280, 720, render.Quality{})
		canvas.Begin(1280, 720)
		o.Draw(&canvas, Drawn{DrawCalls: 7, Objects: 9})
		return len(canvas.List().Quads)
	}
	tap := func(key input.Key) {
		in.Press(key)
		in.Release(key)
		engine.Step(time.Millisecond)
	}
	tap(input.KeyF2)
	expect.Equal(t, quads(), 0)

	tap(input.KeyF3)
	hash := engine.Hash()
	expect.Equal(t, []bool{quads() > 100, quads() > 100, engine.Hash() == hash}, []bool{true, true, true})
	expect.Mentions(t, textOf(o.statistics), "|7, 9\n", "wind (Update)|", "3 tables|18 rows", "\nballast|16 rows, 2.0 KiB\n")

	in.MoveMouse([2]float32{640, 360})
	tap(input.MouseLeft)
	quads()
	expect.Mentions(t, textOf(o.details), "Position: [0 0 -5]", "cargo: Weight=2.5 Crates=[1 2 3 4 …of 5] Next=nil")

	tap(input.KeyF3)
	expect.Equal(t, quads(), 0)
}

type lamp struct{ Oil float32 }

func (lamp) Describe() component.Description {
	return component.Description{Name: "OilLamp", Default: lamp{}, Hints: []component.Hint{{Field: "Oil", Unit: "ml"}}}
}

func (l *lamp) Check() error {
	if l.Oil > 100 {
		panic("it has caught fire")
	}
	if l.Oil < 0 {
		return errors.New("give it some oil")
	}
	return nil
}

func TestDetailsFollowTheDescriptions(t *testing.T) {
	engine := systems.NewEngine()
	w := engine.World()
	e := w.Spawn(lamp{Oil: -2}, render.Light{Type: render.Spot, Color: mgl32.Vec3{1, 0.5, 0}, Range: 7}, transform.Velocity{1, 0, 0})
	expect.Mentions(t, textOf(appendDetails(nil, engine, e)),
		"Light: Type=Spot Color=#ff8000 Intensity=0 Range=7m", "Velocity: [1 0 0]m/s", "OilLamp: Oil=-2ml", "OilLamp is invalid: give it some oil")

	ecs.Set(w, e, lamp{Oil: 200})
	expect.Mentions(t, textOf(appendDetails(nil, engine, e)), "it has caught fire", "Velocity")
}

func TestDetailsShowEachJointByItsKind(t *testing.T) {
	engine := systems.NewEngine()
	e := engine.World().Spawn(physics.Joints{List: []physics.Joint{physics.SliderJoint(0, mgl32.Vec3{1, 0, 0}), physics.FixedJoint(0)}})
	expect.Mentions(t, textOf(appendDetails(nil, engine, e)), `{Kind="Slider" Axis=[1 0 0]}`, `{Kind="Fixed"}`)
}

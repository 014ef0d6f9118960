package ui

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/player"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
)

type vec = mgl32.Vec2

// stage is a paused engine with no facade and no window, whose points are pixels.
type stage struct {
	player.Player[input.Key]
	*Pointer
	Input  *input.State
	engine *systems.Engine
	world  *ecs.World
	canvas Canvas
	heard  []Event
}

func newStage() *stage { return stageOn(systems.NewEngine()) }

func stageOn(engine *systems.Engine) *stage {
	engine.Clock().SetTimeScale(0)
	w := engine.World()
	s := &stage{Player: player.New(engine, input.Of(w), input.MouseLeft), Pointer: PointerOf(w), Input: input.Of(w), engine: engine, world: w}
	engine.Add(systems.FrameStart, ecs.System{Name: "ui", Run: func(*ecs.Context) {
		s.Step()
		s.heard = append(s.heard, s.Events()...)
	}})
	return s
}

// add spawns an entity as the last child of a parent, which may be none.
func (s *stage) add(parent ecs.Entity, components ...any) ecs.Entity {
	e := s.world.Spawn(components...)
	if err := s.screen.tree.SetParentLocal(e, parent); err != nil {
		panic(err)
	}
	return e
}

// sized returns a widget in the top left corner of its cell, with its look left to a role.
func sized(width, height float32) Widget { return Widget{Size: vec{width, height}} }

func placed(x, y, width, height float32) Widget {
	return Widget{Offset: vec{x, y}, Size: vec{width, height}}
}

// rectOf returns a widget's left, top, width and height.
func (s *stage) rectOf(e ecs.Entity) mgl32.Vec4 {
	least, most, _ := s.screen.Rect(e, s.Input.ScreenSize())
	return mgl32.Vec4{least[0], least[1], most[0] - least[0], most[1] - least[1]}
}

func (s *stage) at(e ecs.Entity) vec {
	least, most, _ := s.screen.Rect(e, s.Input.ScreenSize())
	return player.Middle(least, most)
}

// events returns those since the last call.
func (s *stage) events() []Event {
	heard := s.heard
	s.heard = nil
	return heard
}

func (s *stage) draw() []render.Quad {
	s.screen.Draw(&s.canvas, 1280, 720)
	return s.canvas.List().Quads
}

func get[T any](s *stage, e ecs.Entity) T { return *ecs.Read[T](s.world).Of(e) }

// list returns a view of 200 by 100 points in the top left corner, and its rows, which are buttons 40 high.
func (s *stage) list(count int) (view ecs.Entity, rows []ecs.Entity) {
	view = s.add(0, sized(200, 100), ScrollView{})
	for range count {
		rows = append(rows, s.add(view, sized(0, 40), Button{}))
	}
	return view, rows
}

func (s *stage) offsetOf(view ecs.Entity) float32 { return get[ScrollView](s, view).Offset[down] }

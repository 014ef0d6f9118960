package ui

import (
	"image"
	"testing"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/spoil"
	"github.com/facet/facet/internal/values/widgetorder"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
	"github.com/facet/facet/systems/transform"
)

// addOneOfEach gives a stage each kind of widget.
func (s *stage) addOneOfEach() []ecs.Entity {
	s.world.Spawn(render.Camera{})
	target := s.world.Spawn(transform.Position{0, 0, -5})
	view, rows := s.list(4)
	form := s.add(0, placed(250, 0, 0, 0), Layout{Flow: Grid, Columns: 2, Gap: 4}, DefaultTheme(), Skin{Role: RolePanel})
	return append(rows, target, view, form,
		s.add(form, Widget{}, TextField{Text: "two words"}),
		s.add(form, Widget{}, Dropdown{Options: []string{"a", "b", "c", "d", "e", "f", "g", "h", "i", "j"}}),
		s.add(form, Widget{}, Slider{Max: 1}, Tooltip{Text: "tip"}),
		s.add(form, Widget{Text: "on"}, Toggle{}),
		s.add(form, sized(60, 40), DragDrop{Draggable: true}),
		s.add(form, sized(60, 40), DragDrop{Target: true}, render.Alpha(0.5)),
		s.add(form, Widget{Kind: Text, Text: "a few words", TextSize: 9}, TextStyle{Wrap: true, Spans: []Span{{Start: 2, End: 5}}}),
		s.add(0, Widget{Kind: Bar, Size: vec{50, 8}, Value: 0.5, Follows: true, Target: target}),
	)
}

var playersKeys = []input.Key{
	input.MouseLeft, input.MouseLeft, input.MouseLeft, input.MouseLeft, input.MouseLeft, input.KeyEnter, input.KeySpace, input.KeyEscape, input.KeyTab,
	input.KeyLeft, input.KeyDown, input.KeyBackspace, input.KeyLeftControl, input.KeyZ, input.KeyY, input.KeyX, input.KeyV, input.KeyPageDown,
}

// play runs a frame in which the player, or the game, does something at random.
func (s *stage) play(random spoil.Spoiler, widgets []ecs.Entity) {
	key := spoil.Pick(random, playersKeys...)
	e := spoil.Pick(random, widgets...)
	switch random.IntN(12) {
	case 0, 1, 2:
		s.Input.MoveMouse(s.at(e))
	case 3:
		s.Input.MoveMouse(vec{195, 50}) // That is on a scrollbar.
	case 4:
		s.Input.Scroll(vec{0, -1})
	case 5:
		s.Input.Type("é ")
	case 6:
		s.SetFocus(e)
	default:
		if s.keys.Held(key) {
			s.Input.Release(key)
		} else {
			s.Input.Press(key)
		}
	}
	s.Wait(1)
	s.events()
}

// spoilWithinCheck damages a value, which may be nil, in any way that a state may.
func spoilWithinCheck[T any](random spoil.Spoiler, value *T) {
	if value == nil {
		return
	}
	changed := *value
	random.Field(&changed)
	if checked, has := any(&changed).(interface{ Check() error }); !has || checked.Check() == nil {
		*value = changed
	}
}

func (s *stage) spoilComponents(random spoil.Spoiler, e ecs.Entity) {
	w := s.world
	spoilWithinCheck(random, ecs.Get[Widget](w, e))
	spoilWithinCheck(random, ecs.Get[Layout](w, e))
	spoilWithinCheck(random, ecs.Get[Theme](w, e))
	spoilWithinCheck(random, ecs.Get[Skin](w, e))
	spoilWithinCheck(random, ecs.Get[TextStyle](w, e))
	spoilWithinCheck(random, ecs.Get[TextField](w, e))
	spoilWithinCheck(random, ecs.Get[Dropdown](w, e))
	spoilWithinCheck(random, ecs.Get[Slider](w, e))
	spoilWithinCheck(random, ecs.Get[ScrollView](w, e))
	spoilWithinCheck(random, ecs.Get[DragDrop](w, e))
	spoilWithinCheck(random, ecs.Get[render.Alpha](w, e))
	spoilWithinCheck(random, ecs.Get[transform.Position](w, e))
}

func TestAStateThatPassesItsChecksIsSafeToPointAtAndDraw(t *testing.T) {
	s := newStage()
	widgets := s.addOneOfEach()
	picture, err := asset.NewTexture(image.NewNRGBA(image.Rect(0, 0, 4, 4)), asset.Sampler{})
	expect.NoError(t, err)
	random := spoil.New(1, picture)
	for _, e := range widgets {
		random.Likely = append(random.Likely, e)
	}

	var sound systems.Snapshot
	for range 3000 {
		for range 3 {
			s.play(random, widgets)
			expect.NoError(t, s.state.Check())
		}
		expect.NoError(t, s.engine.Snapshot(&sound))

		for range random.IntN(60) {
			spoilWithinCheck(random, s.state)
			s.spoilComponents(random, spoil.Pick(random, widgets...))
		}
		random.Field(ecs.Resource[widgetorder.Order](s.world))
		fed := s.Input.Fed()
		random.Field(spoil.Pick[any](random, &fed.Mouse, &fed.Screen, &fed.ScrollDelta, &fed.Pads))
		s.Input.SetFed(fed)
		s.world.Despawn(spoil.Pick(random, widgets...))
		for range 3 {
			s.draw()
			s.play(random, widgets)
		}
		expect.NoError(t, s.engine.Restore(&sound))
	}
}

package facade_test

import (
	"testing"

	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
)

// doorbell counts what it is told of.
type doorbell struct {
	facade.MonoBehaviour
	rings int
}

func (b *doorbell) OnTriggerEnter(*facade.GameObject) { b.rings++ }
func (b *doorbell) Hear(w whisper)                    { b.rings += w.Volume }

func addDoor(s *facade.Scene) *doorbell {
	bell := &doorbell{}
	sensor := facade.NewSphereCollider(9)
	sensor.SetTrigger(true)
	s.NewGameObject("Door", sensor, bell)
	s.NewGameObject("Guest", facade.NewSphereCollider(1), facade.NewRigidbody())
	return bell
}

// doorBuilder adds a door in the middle of a frame.
type doorBuilder struct{ facade.MonoBehaviour }

func (b *doorBuilder) FixedUpdate() {
	addDoor(b.Scene())
	b.GetGameObject().Destroy()
}

// Random scenes seldom have these at the moment of a snapshot.
func TestWhatAScriptIsOwedOutlastsARollbackAndATransfer(t *testing.T) {
	for name, prepare := range map[string]func(*facade.Scene){
		"an Enter that waits for Start": func(s *facade.Scene) {
			s.NewGameObject("Builder", &doorBuilder{})
			s.Step(stateFrame)
		},
		"an Enter for a contact that began while it was disabled": func(s *facade.Scene) {
			bell := addDoor(s)
			s.Step(0)
			bell.SetEnabled(false)
			s.Advance(3 * stateFrame)
			bell.SetEnabled(true)
		},
		"only the events since it subscribed": func(s *facade.Scene) {
			early := &doorbell{}
			late := &doorbell{}
			s.NewGameObject("Gate", early)
			s.NewGameObject("Door", late)
			facade.Subscribe(early, early.Hear)
			facade.Send(s, whisper{10})
			facade.Subscribe(late, late.Hear)
			facade.Send(s, whisper{1})
		},
	} {
		t.Run(name, func(t *testing.T) {
			ringsOnce := func(s *facade.Scene) {
				t.Helper()
				bell := facade.GetComponent[*doorbell](s.Find("Door"))
				expect.Equal(t, bell.rings, 0)
				s.Step(stateFrame)
				expect.Equal(t, bell.rings, 1)
			}
			s := facade.NewScene(facade.WithScriptState(), facade.WithScript[*doorbell]("Bell"))
			prepare(s)
			other := facade.NewScene(facade.WithScriptState(), facade.WithScript[*doorbell]("Bell"))
			send(t, s, other)
			restore := snapshotOf(t, s)
			ringsOnce(s)
			restore()
			ringsOnce(s)
			ringsOnce(other)
		})
	}
}

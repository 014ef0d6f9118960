package facade

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/testutil/expect"
)

type enterCounter struct {
	MonoBehaviour
	count *int
}

func (c *enterCounter) OnCollisionEnter(*GameObject) { *c.count++ }

type stayCounter struct{ enterCounter }

func (c *stayCounter) OnCollision(*GameObject) { *c.count++ }

func TestAStepLooksOnlyAtContactsThatHaveAHookDue(t *testing.T) {
	const crates = 100
	s := NewScene()
	s.NewGameObject("Floor", NewBoxCollider(mgl32.Vec3{1000, 1, 1000}))
	hooks := 0
	var crate *GameObject
	for i := range crates {
		place := NewTransform(mgl32.Vec3{float32(2 * i), 1, 0})
		crate = s.NewGameObject("Crate", place, NewBoxCollider(mgl32.Vec3{1, 1, 1}), NewRigidbody(), &enterCounter{count: &hooks})
	}
	s.Advance(time.Second)
	expect.Equal(t, hooks, crates)
	expect.Equal(t, len(s.contacts.due), 0)

	crate.AddComponent(&stayCounter{enterCounter{count: &hooks}})
	s.Advance(time.Second)
	expect.Equal(t, len(s.contacts.due), 1)
}

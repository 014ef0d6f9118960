package main

import (
	"testing"
	"time"

	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
)

// characters has what the game relies on. The blow is the time at which Attack lands.
var characters = map[string]struct {
	height, blow float32
}{
	"hero":     {1.8, 0.22},
	"skeleton": {1.75, 0.55},
	"warden":   {2.7, 0.85},
}

func animate(t *testing.T, name, clip string) *facade.Animator {
	scene := facade.NewScene()
	t.Cleanup(scene.Close)
	animator := scene.NewModelObject(name, load(t, name)).GetAnimator()
	expect.NoError(t, animator.Play(facade.Motion{Clip: clip}))
	return animator
}

func TestCharactersHaveTheirHeightsAndTheUsualStates(t *testing.T) {
	for name, want := range characters {
		model := load(t, name)
		expect.Within(t, 2*model.Bounds().HalfSize[1], want.height, 0.05)
		var clips []string
		for _, state := range facade.GuessAnimationStates(model) {
			clips = append(clips, state.Clip)
		}
		expect.Equal(t, clips, []string{"Idle", "Walk", "Run", "Attack", "Hit", "Die"})
	}
}

func TestWeaponIsHeldOutAheadWhenTheBlowLands(t *testing.T) {
	for name, want := range characters {
		animator := animate(t, name, "Attack")
		animator.GetGameObject().Scene().Advance(time.Duration(want.blow * float32(time.Second)))
		hand := animator.GetBone("Hand.R").GetPosition().Mul(1 / want.height)
		expect.Near(t, hand[:], []float32{0.1, 0.6, -0.4}, 0.12)
	}
}

func TestCharactersFallAsRagdolls(t *testing.T) {
	for name, want := range characters {
		animator := animate(t, name, "Idle")
		scene := animator.GetGameObject().Scene()
		scene.NewGameObject("Floor", facade.NewBoxCollider(vec{20, 1, 20}), facade.NewTransform(vec{0, -0.5, 0}))
		animator.StartRagdoll(facade.Ragdoll{Velocity: vec{0, 0, 3}})
		scene.Advance(2 * time.Second)
		expect.Between(t, len(animator.GetLimbs()), 11, 13)
		expect.Between(t, animator.GetBone("Head").GetPosition()[1], 0, 0.25*want.height)
	}
}

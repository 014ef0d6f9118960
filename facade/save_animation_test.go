package facade_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/testmodel"
)

// addFighter adds a turned model with a blend, a layer, a socket and a bone that stays turned, and a ragdoll.
func addFighter(t *testing.T, k kit) {
	model := must(k.library.Model(testmodel.Path))
	a := k.NewGameObject("Fighter", placedAt(60, 0, 0), facade.NewAnimator(model.Turned())).GetAnimator()
	gait := []facade.BlendClip{{Clip: "Idle"}, {Clip: "Run", X: 1, Phase: 0.5}}
	expect.NoError(t, a.Play(facade.Motion{Blend: gait, Loop: true, RootMotion: "Shoulder"}))
	expect.NoError(t, a.Play(facade.Motion{Clip: "Death", Layer: 1, Mask: []string{"Arm"}, Additive: true}))
	a.SetBlend(0, 1, 0)
	a.SetLayerWeight(1, 0.5)
	a.GetBone("Hand").Translate(mgl32.Vec3{0, 0, 1})
	a.GetSocket("Shoulder")
	k.NewGameObject("Fallen", placedAt(80, 0, 0), facade.NewAnimator(model)).GetAnimator().StartRagdoll(facade.Ragdoll{Bones: []string{"Elbow"}})
}

func expectFighter(t *testing.T, k kit) {
	a := k.Find("Fighter").GetAnimator()
	expectVector(t, a.GetBone("Hand").GetLocalPosition(), mgl32.Vec3{math.Sqrt2 / 2, 1 + math.Sqrt2/2, 1})
	expectVector(t, a.GetSocket("Shoulder").GetLocalScale(), mgl32.Vec3{1, 1, 1})
	expect.Equal(t, len(facade.GetComponentsInChildren[*facade.Transform](a.GetGameObject())), 3)
	expect.Equal(t, []any{a.GetLayer(1).Weight, a.GetLayer(1).Playing}, []any{float32(0.5), true})
	expect.Equal(t, names(k.Find("Fallen").GetAnimator().GetLimbs()), []string{"Elbow"})
}

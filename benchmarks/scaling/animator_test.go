package scaling_test

import "github.com/facet/facet/facade"

// animatorOperations are the methods whose arguments must fit each other, or the animator's state.
var animatorOperations = []operation{
	{name: "Animator.Reach", prepare: addArm, do: func(a *actor) {
		a.pooled.GetAnimator().Reach("Shoulder", "Elbow", "Hand", a.beside(), vec{}, 1)
	}},
	{name: "Animator.StartRagdoll", prepare: addArm, do: startRagdoll},
	{name: "Animator.StopRagdoll", prepare: addRagdoll, do: func(a *actor) {
		if animator := a.pooled.GetAnimator(); len(animator.GetLimbs()) > 0 {
			animator.StopRagdoll(a.beside(), 0.5)
		}
	}},
}

func addArm(a *actor) {
	a.pooled = a.stage.NewGameObject("Holder", facade.NewTransform(a.beside()), facade.NewAnimator(arm()))
	a.pooled.GetTransform().SetLocalScale(vec{0.1, 0.1, 0.1})
}

func addRagdoll(a *actor) {
	addArm(a)
	startRagdoll(a)
}

func startRagdoll(a *actor) {
	if animator := a.pooled.GetAnimator(); len(animator.GetLimbs()) == 0 {
		animator.StartRagdoll(facade.Ragdoll{})
	}
}

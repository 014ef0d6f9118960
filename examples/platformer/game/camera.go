package game

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
)

// Follower keeps a camera beside its target, at a height that jumps do not shake.
type Follower struct {
	facade.MonoBehaviour
	Target *facade.Transform
}

func (f *Follower) LateUpdate() {
	focus := mgl32.Vec3{f.Target.GetPosition().X() + 2, 1.5, 0}
	f.GetTransform().SetPosition(focus.Add(mgl32.Vec3{0, 4, 12}))
	f.GetTransform().LookAt(focus)
}

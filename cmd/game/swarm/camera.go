package swarm

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
)

const (
	minZoom    = 8
	maxZoom    = 120 // metres
	followRate = 5
)

// FollowCamera trails its target from above and behind. The mouse wheel zooms.
type FollowCamera struct {
	facade.MonoBehaviour
	Target   *facade.Transform
	Distance float32

	focus mgl32.Vec3
}

// LateUpdate follows, once the target has moved.
func (c *FollowCamera) LateUpdate() {
	notches := float64(c.Input().ScrollDelta()[1])
	c.Distance = mgl32.Clamp(c.Distance*float32(math.Pow(0.9, notches)), minZoom, maxZoom)

	gap := c.Target.GetPosition().Sub(c.focus)
	c.focus = c.focus.Add(gap.Mul(smoothing(followRate, c.DeltaTime())))
	c.GetTransform().SetPosition(c.focus.Add(mgl32.Vec3{0, 0.78, 0.62}.Mul(c.Distance)))
	c.GetTransform().LookAt(c.focus)
}

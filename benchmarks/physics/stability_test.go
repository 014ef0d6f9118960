package physics

import (
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/systems/physics"
)

// figure is one measure of how well an engine has run a scene.
type figure struct {
	value float64
	unit  string
}

// watched looks at a contender's joints after each turn, outside its time, because they part most on landing and then close again.
type watched struct {
	contender
	scene    scene
	worstGap float64
}

func watch(s scene, c contender) *watched {
	return &watched{contender: c, scene: s}
}

func (w *watched) run(steps int) time.Duration {
	took := w.contender.run(steps)
	if len(w.scene.joints) > 0 {
		w.worstGap = max(w.worstGap, widestGap(w.scene, w.states()))
	}
	return took
}

// standing counts the boxes that have fallen too, since the furthest move cannot tell one toppled stack from all.
func standing(w *watched) []figure {
	var fallen float64
	for i, now := range w.states() {
		if w.scene.things[i].position.Y()-now.position.Y() > 0.5 {
			fallen++
		}
	}
	return []figure{{furthestMove(w.scene, w), "m-moved"}, {fallen, "fallen"}}
}

func furthestMove(s scene, c contender) (furthest float64) {
	for i, now := range c.states() {
		furthest = max(furthest, float64(now.position.Sub(s.things[i].position).Len()))
	}
	return furthest
}

// settling counts a body as lost if it has no scenery below it. The speeds leave those out, as they fall for ever.
func settling(w *watched) []figure {
	scenery := w.scene
	scenery.things = slices.DeleteFunc(slices.Clone(scenery.things), func(t thing) bool { return t.mass > 0 })
	space := newFacet(scenery, 1).space
	var lost, kept, total, fastest float64
	for i, now := range w.states() {
		if w.scene.things[i].mass == 0 {
			continue
		}
		if _, found := space.Raycast(now.position, down, rayLength, physics.Filter{}); !found {
			lost++
			continue
		}
		speed := float64(now.velocity.Len())
		kept++
		total += speed
		fastest = max(fastest, speed)
	}
	return []figure{{lost, "lost"}, {total / max(kept, 1), "mean-m/s"}, {fastest, "top-m/s"}}
}

// holding includes the limits, so that an engine cannot look fast by letting them go.
func holding(w *watched) []figure {
	states := w.states()
	var overshoot float64
	for _, j := range w.scene.joints {
		overshoot = max(overshoot, pastLimit(w.scene, states, j))
	}
	return []figure{
		{1000 * w.worstGap, "worst-gap-mm"},
		{1000 * widestGap(w.scene, states), "last-gap-mm"},
		{overshoot * 180 / math.Pi, "deg-past-limit"},
	}
}

// widestGap is the furthest that the two sides of a joint disagree about where its anchor is.
func widestGap(s scene, states []state) (widest float64) {
	for _, j := range s.joints {
		child := s.things[j.child]
		parent := s.things[j.parent]
		atStart := child.position.Add(child.rotation.Rotate(j.anchor))
		inParent := parent.rotation.Conjugate().Rotate(atStart.Sub(parent.position))
		gap := states[j.child].toWorld(j.anchor).Sub(states[j.parent].toWorld(inParent))
		widest = max(widest, float64(gap.Len()))
	}
	return widest
}

func (s state) toWorld(point mgl32.Vec3) mgl32.Vec3 {
	return s.position.Add(s.rotation.Rotate(point))
}

// pastLimit is how far a joint is outside its cone or its range of twist, in radians.
func pastLimit(s scene, states []state, j joint) float64 {
	atStart := s.things[j.parent].rotation.Conjugate().Mul(s.things[j.child].rotation)
	now := states[j.parent].rotation.Conjugate().Mul(states[j.child].rotation)
	turn := atStart.Conjugate().Mul(now)
	twist := math.Remainder(2*math.Atan2(float64(turn.V.Dot(j.axis)), float64(turn.W)), 2*math.Pi)
	swing := 2 * math.Asin(min(float64(turn.V.Cross(j.axis).Len()), 1))
	return max(0, float64(j.lower)-twist, twist-float64(j.upper), swing-float64(j.cone))
}

func hitting(w *watched) []figure {
	var count float64
	for _, h := range w.hits() {
		if h != (hit{}) {
			count++
		}
	}
	return []figure{{100 * count / float64(len(w.scene.rays)), "%-hit"}}
}

// shareAgreeing counts the rays that both miss, or hit within 2 cm on the same plane. Jolt does not turn a normal to face the ray.
func shareAgreeing(ours, theirs []hit) float64 {
	var count float64
	for i, our := range ours {
		their := theirs[i]
		near := mgl32.Abs(our.distance-their.distance) <= 0.02
		parallel := mgl32.Abs(our.normal.Dot(their.normal)) > 0.99
		if our == their || near && parallel {
			count++
		}
	}
	return count / float64(len(ours))
}

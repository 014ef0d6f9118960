package animation

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/systems/transform"
)

// LookAt turns a follower's bone by the shortest way, so that an axis of its own points at a target in the world.
// A weight below 1 turns it that part of the way. It lasts until the next animation step, so call it in LateUpdate.
func (b *Bones) LookAt(bone ecs.Entity, axis, target mgl32.Vec3, weight float32) error {
	if !spatial.FiniteVector(axis) || axis == (mgl32.Vec3{}) {
		return fmt.Errorf("the axis is %v; give a direction in the bone's space, such as {0, 0, 1}", axis)
	}
	parent, err := b.beginIK(weight, []mgl32.Vec3{target}, bone)
	if err != nil {
		return err
	}
	pose := b.tree.LocalPose(bone)
	toTarget := b.tree.LocalPoint(bone, target).Sub(pose.Position)
	b.turn(bone, shortestTurn(spatial.Rotate(pose.Rotation, axis), toTarget), weight)
	b.place(parent)
	return nil
}

// Reach is two-bone inverse kinematics. It turns the bones of the first two followers, such as a shoulder and an elbow, so that
// the tip is at a target in the world, or as near as it gets. The middle bends towards the pole. The weight is as for LookAt.
func (b *Bones) Reach(root, middle, tip ecs.Entity, target, pole mgl32.Vec3, weight float32) error {
	parent, err := b.beginIK(weight, []mgl32.Vec3{target, pole}, root, middle, tip)
	if err != nil {
		return err
	}
	origin := b.tree.LocalPose(root).Position
	upper := b.tree.LocalPose(middle).Position.Sub(origin)
	lower := b.tree.LocalPose(tip).Position.Sub(origin).Sub(upper)
	toTarget := b.tree.LocalPoint(root, target).Sub(origin)
	toPole := b.tree.LocalPoint(root, pole).Sub(origin)

	newUpper := bendTowards(upper, lower.Len(), toTarget, toPole)
	rootTurn := shortestTurn(upper, newUpper)
	// The middle's turn is worked out as it stands now, before the root's carries it along.
	newLower := spatial.Rotate(rootTurn.Conjugate(), toTarget.Sub(newUpper))
	b.turn(root, rootTurn, weight)
	b.turn(middle, shortestTurn(lower, newLower), weight)
	b.place(parent)
	return nil
}

// bendTowards returns where the upper bone must end for the lower to reach a target, by the law of cosines.
func bendTowards(upper mgl32.Vec3, lowerLength float32, target, pole mgl32.Vec3) mgl32.Vec3 {
	length := upper.Len()
	along, found := spatial.Direction(target)
	if !found || length == 0 {
		return upper
	}
	distance := target.Len()
	cos := mgl32.Clamp((length*length+distance*distance-lowerLength*lowerLength)/(2*length*distance), -1, 1)
	sin := float32(math.Sqrt(float64(1 - cos*cos)))
	return along.Mul(length * cos).Add(squareTo(along, pole, upper).Mul(length * sin))
}

// squareTo returns a unit vector at a right angle to a unit axis, on the side of the first hint that does not lie along it.
func squareTo(axis, hint, second mgl32.Vec3) mgl32.Vec3 {
	const leastSine = 1e-3
	for _, side := range [...]mgl32.Vec3{hint, second, {1, 0, 0}} {
		side, _ = spatial.Direction(side)
		side = side.Sub(axis.Mul(side.Dot(axis)))
		if side.Len() > leastSine {
			return side.Normalize()
		}
	}
	return mgl32.Vec3{0, 1, 0}
}

// shortestTurn returns the rotation from one direction to another, or none if either is zero.
func shortestTurn(from, to mgl32.Vec3) mgl32.Quat {
	from, hasFrom := spatial.Direction(from)
	to, hasTo := spatial.Direction(to)
	if !hasFrom || !hasTo {
		return mgl32.QuatIdent()
	}
	axis := from.Cross(to)
	angle := float32(math.Atan2(float64(axis.Len()), float64(from.Dot(to))))
	if axis.Len() < 1e-6 {
		axis = squareTo(from, from, from) // Opposite directions have no one axis.
	}
	return spatial.AxisAngle(axis, angle)
}

// beginIK checks the arguments, and brings a chain of followers up to date. It returns their parent.
func (b *Bones) beginIK(weight float32, points []mgl32.Vec3, chain ...ecs.Entity) (ecs.Entity, error) {
	if !isFraction(weight) {
		return 0, fmt.Errorf("the weight is %v; give one from 0 to 1", weight)
	}
	for _, point := range points {
		if !spatial.FiniteVector(point) {
			return 0, fmt.Errorf("the point is %v; give a finite one", point)
		}
	}
	parent := b.tree.Parent(chain[0])
	b.Update(parent)
	a := b.animators.Of(parent)
	if a == nil || a.model == nil {
		return 0, errNoChain
	}
	above := -1
	for _, e := range chain {
		node, found := b.nodeOf(e, a.model)
		if !found || b.tree.Parent(e) != parent || b.modeOf(e) != FollowWhole {
			return 0, errNoChain
		}
		if above >= 0 && !hangsFrom(a.model, node, above) {
			nodes := a.model.Nodes
			return 0, fmt.Errorf("%q does not hang from %q; give the bones from the body outwards", nodes[node].Name, nodes[above].Name)
		}
		above = node
	}
	return parent, nil
}

var errNoChain = errors.New("give entities that have a Follower of a known bone and no FollowMode, and are children of one Animator")

func hangsFrom(model *asset.Model, node, ancestor int) bool {
	for node > ancestor {
		node = model.Nodes[node].Parent
		if node == ancestor {
			return true
		}
	}
	return false
}

// turn adds a part of a rotation in the model's space to a follower's offset for this frame.
func (b *Bones) turn(e ecs.Entity, rotation mgl32.Quat, weight float32) {
	own := b.tree.LocalPose(e).Rotation
	whole := spatial.Combine(own.Conjugate(), spatial.Combine(rotation, own))
	offset := transform.IdentityPose()
	slerp(&offset.Rotation, &whole, weight)
	if isFinite(offset) {
		f := b.writeFollowers.Of(e)
		f.offset = then(f.offset, offset)
	}
}

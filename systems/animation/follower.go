package animation

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/systems/transform"
)

// Follower keeps its entity on a bone of its parent's Animator, by setting its Position, Rotation and Scale
// in each frame's animation step. Make a sword a child of it.
//
// To move the entity after that step is to move the bone, and all that hangs from it. For a bone that one of
// the model's clips moves, that lasts for the frame. Any other bone stays as it was put, by a BoneOffset.
type Follower struct {
	// Bone is a name for Model.FindBone, so it holds when the model is replaced. If the model lacks it, the entity stays where it is.
	Bone string

	node   int32          // the bone's place in the model's nodes plus one, or 0 until it has been found
	parent ecs.Entity     // under which it was found; another parent gives the entity another pose, which is no edit
	placed transform.Pose // what the entity was last given, against which an edit shows; zero until then
	offset transform.Pose // this frame's edits, in the bone's own space; zero if there are none
}

// FollowMode is how a Follower's entity goes with its bone. Without one, that is FollowWhole.
type FollowMode uint8

// The modes.
const (
	// FollowWhole takes the bone's position, rotation and scale, and lets edits move the bone.
	FollowWhole FollowMode = iota
	// FollowUnscaled takes the position and the rotation only. Moving the entity does not move the bone.
	FollowUnscaled
	// Lead has the bone take the position and the rotation of the entity, which is how a ragdoll's limbs work.
	Lead
)

// Check returns an error unless the mode is one of the constants.
func (m *FollowMode) Check() error {
	if *m > Lead {
		return fmt.Errorf("the bone's mode is %d; use a constant such as animation.FollowUnscaled", *m)
	}
	return nil
}

// BoneOffset moves a Follower's bone in every frame, in the bone's own space. Removing it puts the bone back.
type BoneOffset transform.Pose

// Check returns an error unless the offset is finite.
func (o *BoneOffset) Check() error {
	if !isFinite(transform.Pose(*o)) {
		return errors.New("the bone's offset is not finite; give it finite numbers")
	}
	return nil
}

func isFinite(p transform.Pose) bool {
	return spatial.FiniteVector(p.Position) && spatial.FiniteRotation(p.Rotation) && spatial.FiniteVector(p.Scale)
}

// maxReach is the most that a follower's position or scale, or one move by root motion, may have along an axis.
// Past that the entity stays as it is, so that no pose of a model makes physics overflow.
const maxReach = 1e6

func inReach(v mgl32.Vec3) bool { return max(v[0], -v[0], v[1], -v[1], v[2], -v[2]) <= maxReach }

func poseInReach(p transform.Pose) bool {
	return inReach(p.Position) && inReach(p.Scale) && spatial.FiniteRotation(p.Rotation)
}

// then returns a pose moved by an offset in its own space. A zero pose counts as the identity.
func then(pose, offset transform.Pose) transform.Pose {
	if pose == (transform.Pose{}) {
		return offset
	}
	for axis, scale := range pose.Scale {
		offset.Position[axis] *= scale
		offset.Scale[axis] *= scale
	}
	return transform.Pose{
		Position: pose.Position.Add(spatial.Rotate(spatial.Unit(pose.Rotation), offset.Position)),
		Rotation: spatial.Combine(spatial.Unit(pose.Rotation), spatial.Unit(offset.Rotation)),
		Scale:    offset.Scale,
	}
}

// offsetBetween returns the offset that takes one pose to another. Along an axis that has no size it changes nothing.
func offsetBetween(from, to transform.Pose) transform.Pose {
	back := from.Rotation.Conjugate()
	moved := spatial.Rotate(back, to.Position.Sub(from.Position))
	offset := transform.IdentityPose()
	offset.Rotation = spatial.Combine(back, to.Rotation)
	for axis, scale := range from.Scale {
		if scale != 0 {
			offset.Position[axis] = moved[axis] / scale
			offset.Scale[axis] = to.Scale[axis] / scale
		}
	}
	return offset
}

// NodePose returns one of Nodes as a pose. For a node that is sheared it is the nearest fit.
func (p *Poser) NodePose(node int) transform.Pose {
	m := &p.nodes[node]
	rotation, scale := spatial.Decompose(m)
	return transform.Pose{Position: mgl32.Vec3(m[9:]), Rotation: rotation, Scale: scale}
}

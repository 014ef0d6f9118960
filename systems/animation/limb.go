package animation

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/systems/transform"
)

// How limbs are fitted to a model. Each length is a part of the diagonal of the model's bounds.
const (
	// leastLimbLength is the least that a bone's own skin must span for it to get a limb unasked. That leaves out fingers and toes.
	leastLimbLength = 0.08
	leastLimbWidth  = 0.02
	// limbFill shrinks a box across its vertices, as a limb is rounder than its box.
	limbFill = 0.85
)

// limb is one body of a ragdoll.
type limb struct {
	node      int
	parent    int            // the limb that it hangs from, or -1
	pose      transform.Pose // in the model's space, unscaled
	low, high mgl32.Vec3     // its box, in its own space
}

func (l *limb) centre() mgl32.Vec3 { return l.low.Add(l.high).Mul(0.5) }

func (l *limb) size() mgl32.Vec3 { return l.high.Sub(l.low).Mul(limbFill) }

// overlaps reports whether no face of either box parts the two. It may report boxes that only come near at their edges.
func (l *limb) overlaps(other *limb) bool { return !l.partsFrom(other) && !other.partsFrom(l) }

func (l *limb) partsFrom(other *limb) bool {
	turn := spatial.Combine(l.pose.Rotation.Conjugate(), other.pose.Rotation).Mat4()
	between := l.local(other.pose.Position.Add(spatial.Rotate(other.pose.Rotation, other.centre()))).Sub(l.centre())
	for axis := range 3 {
		reach := l.size()[axis] / 2
		for side, size := range other.size() {
			reach += mgl32.Abs(turn.At(axis, side)) * size / 2
		}
		if mgl32.Abs(between[axis]) > reach {
			return true
		}
	}
	return false
}

// local takes a point from the model's space to the limb's.
func (l *limb) local(point mgl32.Vec3) mgl32.Vec3 {
	return spatial.Rotate(l.pose.Rotation.Conjugate(), point.Sub(l.pose.Position))
}

// fit sets the box round some points in the model's space, or round the bone's origin if there are none.
func (l *limb) fit(points []mgl32.Vec3, leastWidth float32) {
	for i, point := range points {
		point = l.local(point)
		if i == 0 {
			l.low = point
			l.high = point
		}
		for axis, value := range point {
			l.low[axis] = min(l.low[axis], value)
			l.high[axis] = max(l.high[axis], value)
		}
	}
	for axis := range 3 {
		missing := max(leastWidth-(l.high[axis]-l.low[axis]), 0)
		l.low[axis] -= missing / 2
		l.high[axis] += missing / 2
	}
}

func newLimb(p *Poser, node int) limb {
	l := limb{node: node, parent: -1, pose: p.NodePose(node)}
	l.pose.Scale = mgl32.Vec3{1, 1, 1}
	return l
}

// fitLimbs returns the limbs for some bones as a poser has them, or for those that it chooses if there are none.
func fitLimbs(p *Poser, bones []string) ([]limb, error) {
	model := p.model
	skin := skinByNode(p)
	diagonal := 2 * model.Bounds().HalfSize.Len()
	chosen := make([]bool, len(model.Nodes))
	for _, name := range bones {
		node, err := model.FindBone(name)
		if err != nil {
			return nil, fmt.Errorf("the ragdoll: %w", err)
		}
		chosen[node] = true
	}
	if len(bones) == 0 {
		for node, points := range skin {
			l := newLimb(p, node)
			l.fit(points, 0)
			chosen[node] = len(points) > 0 && l.high.Sub(l.low).Len() >= leastLimbLength*diagonal
		}
	}
	if !slices.Contains(chosen, true) || !(diagonal > 0) {
		return nil, fmt.Errorf("%s has no skinned mesh to fit a ragdoll to; give a model that has one, or name the Bones", model.Path)
	}

	// Each node's skin goes to the nearest limb at or above it.
	var limbs []limb
	var points [][]mgl32.Vec3
	carriers := make([]int, len(model.Nodes))
	for node := range model.Nodes {
		carriers[node] = -1
		if parent := model.Nodes[node].Parent; parent >= 0 {
			carriers[node] = carriers[parent]
		}
		if chosen[node] {
			l := newLimb(p, node)
			l.parent = carriers[node]
			if l.parent < 0 && len(limbs) > 0 {
				l.parent = 0 // Bones that meet at no limb are held together by the first.
			}
			carriers[node] = len(limbs)
			limbs = append(limbs, l)
			points = append(points, nil)
		}
		if carrier := carriers[node]; carrier >= 0 {
			points[carrier] = append(points[carrier], skin[node]...)
		}
	}
	for i := range limbs {
		limbs[i].fit(points[i], leastLimbWidth*diagonal)
		if l := &limbs[i]; !poseInReach(l.pose) || !inReach(l.low) || !inReach(l.high) {
			return nil, fmt.Errorf("the pose of %s is not finite, or reaches past 1e6; look at the scales of its nodes", model.Path)
		}
	}
	return limbs, nil
}

// skinByNode returns the posed vertices of the skinned parts, each under the bone that moves it most.
func skinByNode(p *Poser) [][]mgl32.Vec3 {
	skin := make([][]mgl32.Vec3, len(p.model.Nodes))
	for _, part := range p.model.Parts {
		if part.Skin < 0 {
			continue
		}
		data := part.Mesh.Data()
		for i, vertex := range p.AppendVertices(nil, part) {
			node := p.model.Skins[part.Skin].Joints[strongestJoint(data.Influences[:], i)]
			skin[node] = append(skin[node], vertex)
		}
	}
	return skin
}

func strongestJoint(influences [][]asset.Influence, vertex int) (joint int) {
	var most float32
	for _, set := range influences {
		if len(set) == 0 {
			continue
		}
		for i, weight := range set[vertex].Weights {
			if weight > most {
				most = weight
				joint = int(set[vertex].Joints[i])
			}
		}
	}
	return joint
}

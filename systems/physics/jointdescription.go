package physics

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
)

// Describe implements component.Described.
func (Joints) Describe() component.Description {
	return component.Description{
		Name:    "Joints",
		Plugin:  "physics",
		Default: Joints{},
		Stored:  component.StoredAs(storeJoints, restoreJoints),
		Hints: []component.Hint{
			{Field: "List.Kind", Choices: jointKindNames, Initial: JointHinge.storedName()},
			{Field: "List.Anchor", Unit: "m"},
			{Field: "List.Axis", Initial: defaultAxis, Fallback: defaultAxis},
			{Field: "List.OtherAnchor", Unit: "m"},
			{Field: "List.Cone", Max: math.Pi, Unit: "rad"},
			{Field: "List.Length", Max: math.Inf(1), Unit: "m"},
			{Field: "List.BreakForce", Max: math.Inf(1), Unit: "N"},
			{Field: "List.BreakTorque", Max: math.Inf(1), Unit: "Nm"},
			{Field: "List.OtherIsGone", Transient: true},
			{Field: "List.Rest", Transient: true},
		},
	}
}

// CopyFrom lets a snapshot reuse its memory.
func (j *Joints) CopyFrom(from *Joints) { j.List = append(j.List[:0], from.List...) }

// LetGo breaks the joint, and replaces its other with an entity that is alive in no world.
func (j *Joint) LetGo() {
	j.Other = goneEntity
	j.Broken = true
}

type storedJoints struct{ List []storedJoint }

// storedJoint is a Joint in which each field's zero is its default, because a file leaves only those out of a list.
type storedJoint struct {
	// Kind is text, because a field inside a list cannot have an Enum.
	Kind  string
	Other ecs.Entity
	// OtherIsGone tells a joint that has lost its other from a joint to the world.
	OtherIsGone               bool
	Anchor, Axis, OtherAnchor mgl32.Vec3
	Limits                    *[2]float32
	Cone                      float32
	Motor                     Motor
	Length                    float32
	Stiffness, Damping        float32
	BreakForce, BreakTorque   float32
	Collide, Broken           bool
	Rest                      JointRest
}

var jointKindNames = []string{"Fixed", "Hinge", "Ball", "Slider", "Distance", "Spring"}

// storedName is a number for a kind that is out of range, which only the inspector gets to see.
func (k JointKind) storedName() string {
	if int(k) < len(jointKindNames) {
		return jointKindNames[k]
	}
	return strconv.Itoa(int(k))
}

// needsNoAxis reports whether a file may leave the axis out.
func (j *Joint) needsNoAxis() bool { return j.Kind == JointFixed || j.hasTwoAnchors() }

func storeJoints(at component.Context, joints *Joints) (stored storedJoints) {
	for i := range joints.List {
		stored.List = append(stored.List, storeJoint(at.World(), &joints.List[i]))
	}
	return stored
}

func storeJoint(w *ecs.World, j *Joint) storedJoint {
	s := storedJoint{
		Kind:        j.Kind.storedName(),
		Other:       j.Other,
		Anchor:      j.Anchor,
		Axis:        j.Axis,
		OtherAnchor: j.OtherAnchor,
		Cone:        j.Cone,
		Motor:       j.Motor,
		Length:      j.Length,
		Stiffness:   j.Stiffness,
		Damping:     j.Damping,
		BreakForce:  j.BreakForce,
		BreakTorque: j.BreakTorque,
		Collide:     j.Collide,
		Broken:      j.Broken,
		Rest:        j.Rest,
	}
	if j.Limited {
		s.Limits = &[2]float32{j.Lower, j.Upper}
	}
	if j.needsNoAxis() && j.Axis == defaultAxis {
		s.Axis = mgl32.Vec3{}
	}
	if j.Other != 0 && !w.Alive(j.Other) {
		s.Other = 0
		s.OtherIsGone = true
		s.Broken = true
	}
	return s
}

func restoreJoints(_ component.Context, stored *storedJoints) (joints Joints, err error) {
	for i := range stored.List {
		s := &stored.List[i]
		kind := slices.IndexFunc(jointKindNames, func(name string) bool { return strings.EqualFold(name, s.Kind) })
		if kind < 0 {
			return Joints{}, fmt.Errorf("joint %d has the Kind %q; give one of %s", i, s.Kind, strings.Join(jointKindNames, ", "))
		}
		if s.OtherIsGone && s.Other != 0 {
			return Joints{}, fmt.Errorf("joint %d has both an Other and OtherIsGone; take one of them out", i)
		}
		joints.List = append(joints.List, s.restore(JointKind(kind)))
	}
	return joints, nil
}

func (s *storedJoint) restore(kind JointKind) Joint {
	j := Joint{
		Kind:        kind,
		Other:       s.Other,
		Anchor:      s.Anchor,
		Axis:        s.Axis,
		OtherAnchor: s.OtherAnchor,
		Cone:        s.Cone,
		Motor:       s.Motor,
		Length:      s.Length,
		Stiffness:   s.Stiffness,
		Damping:     s.Damping,
		BreakForce:  s.BreakForce,
		BreakTorque: s.BreakTorque,
		Collide:     s.Collide,
		Broken:      s.Broken,
		Rest:        s.Rest,
	}
	if s.Limits != nil {
		j.Limited = true
		j.Lower = s.Limits[0]
		j.Upper = s.Limits[1]
	}
	if j.needsNoAxis() && j.Axis == (mgl32.Vec3{}) {
		j.Axis = defaultAxis
	}
	if s.OtherIsGone {
		j.LetGo()
	}
	return j
}

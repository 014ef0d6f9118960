package facade_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/physics"
)

var alongZ = mgl32.Vec3{0, 0, 1}

// addWeight adds a small body of 1 kg.
func addWeight(s *facade.Scene, name string, at mgl32.Vec3, more ...facade.Component) *facade.GameObject {
	parts := []facade.Component{facade.NewTransform(at), facade.NewBoxCollider(metreCube.Mul(0.4)), facade.NewRigidbody()}
	return s.NewGameObject(name, append(parts, more...)...)
}

func expectAt(t *testing.T, o *facade.GameObject, want mgl32.Vec3) {
	t.Helper()
	got := o.GetTransform().GetPosition()
	expect.Near(t, got[:], want[:], 0.02)
}

func jointsOf(o *facade.GameObject) []*facade.Joint { return facade.GetComponents[*facade.Joint](o) }

func expectJoints(t *testing.T, o *facade.GameObject, want ...*facade.Joint) {
	t.Helper()
	expect.Equal(t, len(jointsOf(o)), len(want))
	for i, j := range jointsOf(o) {
		expect.Same(t, j, want[i])
		expect.Same(t, j.GetGameObject(), o)
	}
}

func TestEachKindOfJointHoldsAsItsSettingsSay(t *testing.T) {
	var origin mgl32.Vec3
	hinge := facade.NewHingeJoint(nil, alongX, alongZ)
	hinge.SetLimits(-0.5, 0.5)
	ball := facade.NewBallJoint(nil, alongX, alongX)
	ball.SetCone(0.5)
	slider := facade.NewSliderJoint(nil, up)
	slider.SetLimits(-1, 2)
	slider.SetMotor(1, 50)
	rod := facade.NewDistanceJoint(nil, origin, up)
	rod.SetLength(3)
	rope := facade.NewDistanceJoint(nil, origin, up)
	rope.SetLimits(0, 2)
	swung := mgl32.Vec3{1 - float32(math.Cos(0.5)), -float32(math.Sin(0.5)), 0}
	for _, c := range []struct {
		joint    *facade.Joint
		at       mgl32.Vec3
		position float32
	}{
		{facade.NewFixedJoint(nil), origin, 0},
		{hinge, swung, 0.5},
		{ball, swung, 0},
		{slider, mgl32.Vec3{0, 2, 0}, 2},
		{rod, mgl32.Vec3{0, -2, 0}, 3},
		{rope, downward, 2},
		{facade.NewSpringJoint(nil, origin, up, 19.62, 6), mgl32.Vec3{0, -0.5, 0}, 1.5},
	} {
		t.Run(fmt.Sprint(c.joint.GetKind()), func(t *testing.T) {
			k := newKit()
			weight := addWeight(k.Scene, "Weight", origin, c.joint)
			again := k.reopened(t)
			walkFor(k.Scene, 4)
			expectAt(t, weight, c.at)
			expect.Within(t, c.joint.GetPosition(), c.position, 0.02)
			expect.Within(t, c.joint.GetForce().Y(), 9.81, 0.2)
			walkFor(again.Scene, 4)
			expectAt(t, again.Find("Weight"), c.at)
		})
	}
}

func TestAJointStaysTheSameJointAsOthersComeAndGo(t *testing.T) {
	s := facade.NewScene()
	a := facade.NewFixedJoint(nil)
	b := facade.NewSliderJoint(nil, alongX)
	c := facade.NewHingeJoint(nil, up, alongZ)
	o := addWeight(s, "Weight", up, a, b)
	o.AddComponent(c)
	expectJoints(t, o, a, b, c)
	shared := facade.Data[physics.Joints](o).Get()

	a.SetBreakForce(70)
	o.RemoveComponent(a)
	c.SetLimits(-1, 1)
	expectJoints(t, o, b, c)
	expect.Same(t, facade.GetComponent[*facade.Joint](o), b)
	expect.Equal(t, []bool{b.HasLimits(), c.HasLimits(), a.GetGameObject() == nil}, []bool{false, true, true})
	expect.Equal(t, shared.List[0], physics.FixedJoint(0))

	o.RemoveComponent(b)
	o.RemoveComponent(c)
	expect.Equal(t, ecs.Has[physics.Joints](s.World(), o.Entity()), false)
	other := addWeight(s, "Other", alongZ, a)
	expect.Equal(t, a.GetBreakForce(), 70)
	walkFor(s, 1)
	expectAt(t, other, alongZ)
	expect.Within(t, o.GetTransform().GetPosition().Y(), -3.9, 0.2)
	other.OnDestroy()
	expect.Panic(t, func() { a.GetKind() }, "destroyed")
}

func TestJointsComeAndGoInsideATablesLoop(t *testing.T) {
	s := facade.NewScene()
	o := addWeight(s, "Weight", up)
	a := facade.NewSliderJoint(nil, up)
	b := facade.NewSliderJoint(nil, up)
	for range s.World().Query(ecs.With[physics.Body](s.World())).Tables() {
		o.AddComponent(a)
		o.RemoveComponent(a)
		o.AddComponent(b)
		o.AddComponent(a)
		a.SetLimits(-0.5, 0)
		expectJoints(t, o, b, a)
	}
	walkFor(s, 1)
	expectJoints(t, o, b, a)
	expectAt(t, o, up.Mul(0.5))
}

func TestAJointReportsItsOwnStateJustAfterAnotherIsRemoved(t *testing.T) {
	s := facade.NewScene()
	short := facade.NewDistanceJoint(nil, mgl32.Vec3{}, up)
	long := facade.NewDistanceJoint(nil, mgl32.Vec3{}, up.Mul(3))
	o := addWeight(s, "Weight", mgl32.Vec3{}, short, long)
	s.Step(frame)
	o.RemoveComponent(short)
	o.AddComponent(short)
	expect.Near(t, []float32{short.GetPosition(), long.GetPosition()}, []float32{0, 3}, 0.01)
	s.Step(frame)
	expect.Near(t, []float32{short.GetPosition(), long.GetPosition()}, []float32{1, 3}, 0.01)
}

func TestJointsRefuseBadInputWithTheFix(t *testing.T) {
	s := facade.NewScene()
	o := addWeight(s, "Weight", up, facade.NewFixedJoint(nil))
	fixed := jointsOf(o)[0]
	stranger := facade.NewScene().NewGameObject("Stranger")
	doomed := s.NewGameObject("Doomed")
	late := facade.NewFixedJoint(doomed)
	doomed.Destroy()
	expect.Panic(t, func() { facade.NewHingeJoint(nil, up, mgl32.Vec3{}) }, "NewHingeJoint", "axis", "give a direction")
	expect.Panic(t, func() { facade.NewFixedJoint(doomed) }, `"Doomed" has been destroyed`, "nil for the world")
	expect.Panic(t, func() { o.AddComponent(late) }, `"Doomed" has been destroyed`)
	expect.Panic(t, func() { o.AddComponent(facade.NewFixedJoint(o)) }, "itself", "give another object")
	expect.Panic(t, func() { s.NewGameObject("New", facade.NewFixedJoint(stranger)) }, "another scene")
	expect.Panic(t, func() { o.AddComponent(&facade.Joint{}) }, "NewHingeJoint")
	expect.Panic(t, func() { o.AddComponent(fixed) }, "already attached")
	expect.Panic(t, func() { fixed.SetOther(o) }, "itself")
	expect.Panic(t, func() { fixed.SetOther(stranger) }, "another scene")
	expect.Panic(t, func() { fixed.SetLimits(0, 1) }, `"Weight"`, "use a hinge")
	expect.Panic(t, func() { fixed.SetAxis(alongX) }, "only a hinge")
	expect.Panic(t, func() { facade.WithScript[*facade.Joint]("Joint") }, "not a script")
	expect.Equal(t, facade.Data[physics.Joints](o).Get().List, []physics.Joint{physics.FixedJoint(0)})
}

// rigger keeps joints, and takes each that breaks off its object.
type rigger struct {
	facade.MonoBehaviour
	Joints []*facade.Joint
	Any    facade.Component
	broken []*facade.Joint
}

func (r *rigger) OnJointBreak(j *facade.Joint) {
	r.broken = append(r.broken, j)
	r.GetGameObject().RemoveComponent(j)
}

var withRigger = facade.WithScript[*rigger]("Rigger")

// oldScript was written before these names were hooks.
type oldScript struct{ facade.MonoBehaviour }

func (*oldScript) OnJointBreak(float32) { panic("called") }
func (*oldScript) OnCharacterHit()      { panic("called") }

func TestEachBreakGivesOneHookAndAJointCanBeMended(t *testing.T) {
	s := facade.NewScene()
	r := &rigger{}
	first := facade.NewFixedJoint(nil)
	second := facade.NewFixedJoint(nil)
	first.SetBreakForce(20)
	second.SetBreakForce(20)
	o := addWeight(s, "Weight", up, first, second, r, &oldScript{})
	unheard := facade.NewHingeJoint(nil, alongX, up)
	unheard.SetBreakTorque(5)
	lone := addWeight(s, "Lone", mgl32.Vec3{9, 0, 0}, unheard)
	walkFor(s, 1)
	expect.Equal(t, len(r.broken), 0)

	o.GetRigidbody().SetMass(100)
	walkFor(s, 1)
	expect.Equal(t, len(r.broken), 2)
	expect.NotEqual(t, r.broken[0], r.broken[1])
	expectJoints(t, o)

	expect.Equal(t, unheard.IsBroken(), true)
	lone.GetRigidbody().SetVelocity(mgl32.Vec3{})
	fallen := lone.GetTransform().GetPosition()
	unheard.SetBreakTorque(0)
	unheard.Reattach()
	walkFor(s, 1)
	expectAt(t, lone, fallen)
	expect.Within(t, unheard.GetTorque().Len(), 9.81, 0.2)
}

func TestAJointWhoseOtherIsGoneNeverComesBackAsOneToTheWorld(t *testing.T) {
	for name, lose := range map[string]func(*facade.GameObject){
		"destroyed": (*facade.GameObject).Destroy,
		"torn down": (*facade.GameObject).OnDestroy,
		"unsaved":   func(o *facade.GameObject) { facade.Data[facade.Unsaved](o).Set(facade.Unsaved{}) },
	} {
		t.Run(name, func(t *testing.T) {
			k := newKit()
			hook := k.NewGameObject("Hook")
			weight := addWeight(k.Scene, "Weight", up, facade.NewFixedJoint(hook))
			k.Step(frame)
			lose(hook)
			copies := []*facade.GameObject{k.reopened(t).Find("Weight")}
			if name != "unsaved" {
				copies = append(copies, facade.NewScene().Instantiate(facade.PrefabOf(weight), facade.Placement{Position: up}))
			}
			for _, o := range copies {
				j := jointsOf(o)[0]
				expect.Equal(t, j.IsBroken(), true)
				expect.Panic(t, j.Reattach, "destroyed", "SetOther")
				walkFor(o.Scene(), 1)
				expect.Within(t, o.GetTransform().GetPosition().Y(), -3.9, 0.2)
				o.RemoveComponent(j)
				expect.Panic(t, func() { o.AddComponent(j) }, "destroyed", "SetOther")
				j.SetOther(nil)
				o.AddComponent(j)
				expect.Equal(t, j.IsBroken(), false)
			}
		})
	}
}

// addMobile returns a weight that hangs from the world, with a child that has two joints to it and a script that keeps them.
func addMobile(s *facade.Scene) *facade.GameObject {
	top := addWeight(s, "Top", mgl32.Vec3{30, 0, 0}, facade.NewFixedJoint(nil))
	hinge := facade.NewHingeJoint(top, up, alongZ)
	hinge.SetLimits(-1, 1)
	rope := facade.NewDistanceJoint(top, mgl32.Vec3{}, mgl32.Vec3{})
	bottom := addWeight(s, "Bottom", downward, hinge, rope, &rigger{Joints: []*facade.Joint{rope, hinge}, Any: hinge})
	_ = bottom.GetTransform().SetParentLocal(top.GetTransform())
	return top
}

func expectMobile(t *testing.T, top *facade.GameObject, at mgl32.Vec3) {
	t.Helper()
	r := facade.GetComponentInChildren[*rigger](top)
	bottom := r.GetGameObject()
	expectJoints(t, bottom, r.Joints[1], r.Joints[0])
	expect.Same[facade.Component](t, r.Any, r.Joints[1])
	expect.Same(t, r.Joints[0].GetOther(), top)
	expect.Equal(t, r.Joints[0].GetKind(), physics.JointDistance)
	expect.Equal(t, fmt.Sprint(r.Joints[1].GetLimits()), "-1 1")
	walkFor(top.Scene(), 1)
	expectAt(t, top, at)
	expectAt(t, bottom, at.Add(downward))
}

func TestACopyHasItsOwnJointsAndTakesHoldWhereItIs(t *testing.T) {
	s := facade.NewScene()
	top := addMobile(s)
	walkFor(s, 1)
	place := mgl32.Vec3{5, 5, 5}
	expectMobile(t, s.Instantiate(facade.PrefabOf(top), facade.Placement{Position: place}), place)
	expectMobile(t, facade.NewScene().Instantiate(facade.NewPrefab(addMobile), facade.Placement{Position: place}), place)
	expectMobile(t, top, mgl32.Vec3{30, 0, 0})

	tied := addWeight(s, "Tied", mgl32.Vec3{30, 1, 0}, facade.NewFixedJoint(top))
	walkFor(s, 1)
	prefab := facade.PrefabOf(tied)
	twin := s.Instantiate(prefab, facade.Placement{Position: mgl32.Vec3{30, 2, 0}})
	walkFor(s, 1)
	expect.Same(t, jointsOf(twin)[0].GetOther(), top)
	expectAt(t, twin, mgl32.Vec3{30, 2, 0})
	expect.Panic(t, func() { facade.NewScene().Instantiate(prefab, facade.Placement{}) }, "another scene", "part of the prefab")
}

func TestJointsAreSavedByNameAndWithoutDefaults(t *testing.T) {
	k := newKit(withRigger)
	addMobile(k.Scene)
	text := strings.Join(strings.Fields(saved(t, k.Scene)), " ")
	expect.Mentions(t, text, `{ "Kind": "Distance", "Other": "Top" }`, `"Limits": [-1, 1]`, `{"object": "Bottom", "joint": 1}`)
	k.Step(frame)
	expectMobile(t, k.reopened(t, withRigger).Find("Top"), mgl32.Vec3{30, 0, 0})

	bottom := k.Find("Bottom")
	bottom.RemoveComponent(jointsOf(bottom)[0])
	r := facade.GetComponent[*rigger](k.reopened(t, withRigger).Find("Bottom"))
	expectJoints(t, r.GetGameObject(), r.Joints[0])
	expect.Same(t, r.Joints[1], nil)

	facade.Data[physics.Joints](bottom).Set(physics.Joints{List: []physics.Joint{physics.FixedJoint(bottom.Entity())}})
	expect.Error(t, k.Save(&strings.Builder{}), "Bottom", "itself")
}

func TestBadJointsInAFileAreRefused(t *testing.T) {
	for joint, want := range map[string]string{
		`{"Kind": "Hinje"}`:                                     "Fixed, Hinge",
		`{"Kind": "Hinge"}`:                                     "give a direction",
		`{"Kind": "Fixed", "Other": "It"}`:                      "itself",
		`{"Kind": "Fixed", "Other": "Nobody"}`:                  "no object has that name",
		`{"Kind": "Fixed", "Other": "It", "OtherIsGone": true}`: "take one of them out",
		`{"Kind": "fixed"}`:                                     "no such component",
	} {
		const object = `{"name": "It", "components": {"Joints": {"List": [%s]}},
			"scripts": [{"type": "Rigger", "fields": {"Any": {"object": "It", "joint": 1}}}]}`
		expect.Error(t, loadObjects(facade.NewScene(withRigger), fmt.Sprintf(object, joint)), want)
	}
}

func TestJointsRollBackAndCostAReusedSnapshotNoAllocation(t *testing.T) {
	s := facade.NewScene()
	hinge := facade.NewHingeJoint(nil, alongX, alongZ)
	spring := facade.NewSpringJoint(nil, mgl32.Vec3{}, up, 5, 0)
	prefab := facade.PrefabOf(addWeight(s, "Template", mgl32.Vec3{9, 0, 0}, hinge, spring))
	o := s.Instantiate(prefab, facade.Placement{})
	s.Step(frame)
	var snapshot ecs.Snapshot
	expect.NoError(t, s.World().Snapshot(&snapshot))
	hash := s.World().Hash()

	before := jointsOf(o)
	facade.Data[physics.Joints](o).Edit().List[1].Stiffness = 50
	o.RemoveComponent(before[0])
	hinge.GetGameObject().AddComponent(before[0])
	added := facade.NewFixedJoint(nil)
	o.AddComponent(added)
	expect.NoError(t, s.World().Restore(&snapshot))
	expect.Equal(t, s.World().Hash(), hash)
	expectJoints(t, o, before...)
	expectJoints(t, s.Find("Template"), hinge, spring)
	expect.Same(t, added.GetGameObject(), nil)

	allocations := func(s *facade.Scene) float64 {
		return testing.AllocsPerRun(50, func() {
			hinge.SetMotor(0, 0)
			s.Step(frame)
			_ = s.World().Snapshot(&snapshot)
		})
	}
	expect.Equal(t, allocations(s), allocations(facade.NewScene()))
}

package facade_test

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
)

var alongX = mgl32.Vec3{1, 0, 0}

func names(objects []*facade.GameObject) (names []string) {
	for _, o := range objects {
		names = append(names, o.GetName())
	}
	return names
}

func TestQueriesSeeWhatMovedOnTheLineBeforeAlsoInStart(t *testing.T) {
	s := newStage(t)
	target, _ := s.ball("target", 50)
	_, p := s.object("p")
	var distances []float32
	p.on["Start"] = func() {
		for _, x := range []float32{4, 9} {
			target.GetTransform().SetPosition(mgl32.Vec3{x, 0, 0})
			hit, _ := s.Raycast(mgl32.Vec3{}, alongX.Mul(0.01), 20)
			expect.Same(t, hit.Object, target)
			distances = append(distances, hit.Distance)
		}
	}
	s.tick()
	expect.Near(t, distances, []float32{3, 8}, 1e-4)
}

func TestQueryOptions(t *testing.T) {
	s := newStage(t)
	for i, name := range []string{"trigger", "destroyed", "inactive", "child", "layered", "plain"} {
		s.ball(name, 3*float32(i+1))
	}
	parent := s.NewGameObject("parent")
	s.chain(parent, s.Find("child"))
	s.Find("trigger").GetCollider().SetTrigger(true)
	s.Find("inactive").SetActive(false)
	s.Find("layered").SetLayerIndex(5)
	s.Find("destroyed").Destroy()
	for _, c := range []struct {
		options []facade.QueryOption
		want    []string
	}{
		{nil, []string{"child", "layered", "plain"}},
		{[]facade.QueryOption{facade.IncludeTriggers(), facade.ExceptLayers(5)}, []string{"trigger", "child", "plain"}},
		{[]facade.QueryOption{facade.InLayers(5, 6)}, []string{"layered"}},
		{[]facade.QueryOption{facade.Ignoring(parent)}, []string{"layered", "plain"}},
	} {
		var along []*facade.GameObject
		for _, hit := range s.RaycastAll(mgl32.Vec3{}, alongX, 100, c.options...) {
			along = append(along, hit.Object)
		}
		expect.Equal(t, names(along), c.want)
		expect.Equal(t, names(s.OverlapSphere(mgl32.Vec3{}, 100, c.options...)), c.want)
		expect.Equal(t, names(s.OverlapBox(mgl32.Vec3{}, mgl32.Vec3{100, 1, 1}, mgl32.QuatIdent(), c.options...)), c.want)
		hit, _ := s.SphereCast(mgl32.Vec3{0, 1.2, 0}, 0.5, alongX, 100, c.options...)
		expect.Equal(t, hit.Object.GetName(), c.want[0])
	}
	expect.NoAllocations(t, 5, func() { s.Raycast(mgl32.Vec3{}, alongX, 100, facade.Ignoring(parent), facade.InLayers(0)) })
}

func TestBadSizesAndMassesAreRefusedByName(t *testing.T) {
	s := newStage(t)
	o, _ := s.ball("crate", 0, facade.NewRigidbody())
	for _, bad := range []float32{0, -1, float32(math.NaN())} {
		expect.Panic(t, func() { facade.NewSphereCollider(bad) }, "NewSphereCollider", "radius")
		expect.Panic(t, func() { facade.NewBoxCollider(mgl32.Vec3{1, bad, 1}) }, "NewBoxCollider", "size")
		expect.Panic(t, func() { facade.NewCapsuleCollider(1, bad) }, "NewCapsuleCollider", "height")
		expect.Panic(t, func() { o.GetCollider().SetRadius(bad) }, "SetRadius", "crate", "radius")
		expect.Panic(t, func() { o.GetRigidbody().SetMass(bad) }, "SetMass", "crate", "mass")
	}
	expect.Panic(t, func() { o.AddComponent(&facade.Rigidbody{}) }, "New function", "mass")
	expect.Equal(t, [2]float32{o.GetCollider().GetRadius(), o.GetRigidbody().GetMass()}, [2]float32{1, 1})
}

func TestRigidbodyTakesForcesAndImpulses(t *testing.T) {
	s := newStage(t)
	o, _ := s.ball("ball", 0, flying(mgl32.Vec3{}))
	body := o.GetRigidbody()
	body.SetMass(2)
	body.AddForce(mgl32.Vec3{100, 0, 0})
	s.Advance(3 * frame)
	expectVector(t, body.GetVelocity(), mgl32.Vec3{1, 0, 0})
	expectVector(t, o.GetTransform().GetPosition(), mgl32.Vec3{2.5 * float32(frame.Seconds()), 0, 0})
	body.AddImpulseAtPosition(mgl32.Vec3{0, 4, 0}, body.GetCenterOfMass().Add(alongX))
	expectVector(t, body.GetVelocity(), mgl32.Vec3{1, 2, 0})
	expectVector(t, body.GetAngularVelocity(), mgl32.Vec3{0, 0, 4 / (0.4 * 2)})
	body.SetKinematic(true)
	expectVector(t, body.GetVelocity(), mgl32.Vec3{})
}

func TestBodyIsDrawnBetweenItsLastTwoSteps(t *testing.T) {
	s := newStage(t)
	o, _ := s.ball("ball", 0, flying(mgl32.Vec3{50, 0, 0}))
	s.Step(2*frame + frame/4)
	expectVector(t, o.GetTransform().GetPosition(), mgl32.Vec3{2, 0, 0})
	expectVector(t, o.GetTransform().GetDrawnPosition(), mgl32.Vec3{1.25, 0, 0})
}

func TestCharacterWalksUpAStepAndSlidesAlongAWall(t *testing.T) {
	s := newStage(t)
	box := func(name string, at, size mgl32.Vec3) {
		s.NewGameObject(name, facade.NewTransform(at), facade.NewBoxCollider(size))
	}
	box("floor", mgl32.Vec3{0, -0.5, 0}, mgl32.Vec3{40, 1, 40})
	box("step", mgl32.Vec3{6, 0.1, 0}, mgl32.Vec3{10, 0.2, 40})
	box("wall", mgl32.Vec3{4, 2, 0}, mgl32.Vec3{2, 4, 40})
	walker := facade.NewCharacterController()
	hero := s.NewGameObject("hero", facade.NewTransform(mgl32.Vec3{0, 1.5, 0}), walker)
	expect.Panic(t, func() { walker.Move(alongX) }, `Move([1 0 0]) on "hero"`, "no Collider")
	hero.AddComponent(facade.NewCapsuleCollider(0.5, 2))
	expect.Equal(t, walker.IsGrounded(), false)
	for range 50 {
		walker.Move(mgl32.Vec3{0.1, -0.1, 0.1})
	}
	at := hero.GetTransform().GetPosition()
	expect.Near(t, at[:], []float32{2.5, 1.2, 5}, 0.05)
	ground, _ := walker.GetGround()
	obstacle, _ := walker.GetObstacle()
	expect.Equal(t, names([]*facade.GameObject{ground.Object, obstacle.Object}), []string{"step", "wall"})
}

func TestScreenPointsAndRaysAgree(t *testing.T) {
	s := newStage(t)
	s.Input().ResizeScreen(800, 400)
	camera := facade.NewCamera()
	camera.SetFieldOfView(math.Pi / 2)
	eye := s.NewGameObject("eye", camera, facade.NewTransform(mgl32.Vec3{0, 0, 10}))
	s.Advance(time.Second)
	point, inFront := camera.WorldToScreenPoint(mgl32.Vec3{5, 10, 0})
	expect.Near(t, point[:], []float32{500, 0}, 1e-3)
	expect.Equal(t, inFront, true)
	_, inFront = camera.WorldToScreenPoint(mgl32.Vec3{0, 0, 11})
	expect.Equal(t, inFront, false)

	eye.GetTransform().LookAt(mgl32.Vec3{3, -4, 1})
	target := mgl32.Vec3{1, -2, 3}
	point, _ = camera.WorldToScreenPoint(target)
	origin, direction := camera.ScreenPointToRay(point)
	expectVector(t, direction, target.Sub(origin).Normalize())
}

func TestBodiesKeepTheirPlacesWhileTheirParentIsScaledToNothing(t *testing.T) {
	s := facade.NewScene()
	s.Physics().SetGravity(mgl32.Vec3{})
	group := s.NewGameObject("group").GetTransform()
	ball := s.NewGameObject("ball", facade.NewSphereCollider(0.5), facade.NewRigidbody()).GetTransform()
	ball.SetPosition(mgl32.Vec3{5, 6, 7})
	expect.NoError(t, ball.SetParent(group))
	for _, scale := range []mgl32.Vec3{{}, {1, 0, 1}, {1, 1, 1}} {
		group.SetLocalScale(scale)
		s.Step(frame)
	}
	expectVector(t, ball.GetPosition(), mgl32.Vec3{5, 6, 7})
}

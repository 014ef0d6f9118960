package soak

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// These are about the break forces, in newtons, of a joint that a body's weight can break and of one that nothing can.
const (
	weakForce   = 20
	strongForce = 1e30
)

var up = mgl32.Vec3{0, 1, 0}

// joint is what one of an object's joints should be.
type joint struct {
	proxy      *facade.Joint
	other      ecs.Entity // It is 0 for the world.
	breakForce float32    // It tells the joint from any other.
	broken     bool
	lostSide   bool // It has been counted for that.
}

func (j joint) weak() bool { return j.breakForce <= weakForce }

// markJoint models a joint as it is, and gives it a break force of its own.
func (s *sandbox) markJoint(proxy *facade.Joint) joint {
	j := joint{proxy: proxy, broken: proxy.IsBroken(), breakForce: oneOf[float32](s.round, weakForce, strongForce) * (0.5 + s.Float32()/2)}
	if other := proxy.GetOther(); other != nil {
		j.other = other.Entity()
	}
	proxy.SetBreakForce(j.breakForce)
	return j
}

// otherSide returns an object that a joint may hold on to, or nil for the world.
func (s *sandbox) otherSide(n *node) *facade.GameObject {
	if other := s.pick(); other != nil && other != n && !other.destroyed && !s.oneIn(4) {
		return other.object
	}
	return nil
}

func (s *sandbox) addJoint(n *node) {
	if len(n.joints) >= 4 {
		return
	}
	if n.parts[bodyPart].proxy == nil && s.oneIn(2) {
		s.addPartOf(n, bodyPart)
	}
	other := s.otherSide(n)
	anchor := s.vector(1)
	axis := s.rotation().Rotate(up)
	proxy := oneOf(s.round,
		facade.NewFixedJoint(other),
		facade.NewHingeJoint(other, anchor, axis),
		facade.NewBallJoint(other, anchor, axis),
		facade.NewSliderJoint(other, axis),
		facade.NewDistanceJoint(other, anchor, s.vector(1)),
		facade.NewSpringJoint(other, anchor, s.vector(1), 50, 1),
	)
	proxy.SetCollide(s.oneIn(3))
	n.joints = append(n.joints, s.markJoint(proxy))
	n.object.AddComponent(proxy)
	s.saw("joints added")
}

func (s *sandbox) changeJoint(n *node) {
	if len(n.joints) == 0 {
		return
	}
	i := s.IntN(len(n.joints))
	j := &n.joints[i]
	switch s.IntN(4) {
	case 0:
		s.moveJoint(n, i)
	case 1:
		j.proxy.SetOther(s.otherSide(n))
		*j = s.markJoint(j.proxy)
		s.must(!j.broken, "SetOther mends a joint")
		s.saw("joints given another side")
	case 2:
		if !j.proxy.GetOther().IsDestroyed() {
			j.broken = false
			j.proxy.Reattach()
		}
	case 3:
		s.editJoint(j.proxy)
	}
}

// moveJoint removes a joint, and may give it to another object.
func (s *sandbox) moveJoint(n *node, i int) {
	j := n.joints[i]
	n.joints = slices.Delete(n.joints, i, i+1)
	n.object.RemoveComponent(j.proxy)
	s.must(j.proxy.GetGameObject() == nil && j.proxy.GetBreakForce() == j.breakForce, "a removed joint has no object, and its settings")
	s.saw("joints removed")
	if receiver := s.pick(); receiver != nil && s.oneIn(2) {
		j.proxy.SetOther(s.otherSide(receiver))
		receiver.joints = append(receiver.joints, s.markJoint(j.proxy))
		receiver.object.AddComponent(j.proxy)
	}
}

func (s *sandbox) editJoint(j *facade.Joint) {
	switch j.GetKind() {
	case physics.JointHinge, physics.JointSlider:
		j.SetLimits(-s.Float32(), s.Float32())
		j.SetMotor(s.Float32(), 10*s.Float32())
	case physics.JointBall:
		j.SetCone(0.1 + s.Float32())
		j.SetAnchor(s.vector(1))
	case physics.JointDistance, physics.JointSpring:
		j.SetLength(1 + s.Float32())
	default:
		j.SetCollide(!j.GetCollide())
	}
	s.saw("joints edited")
}

// checkJoints checks what holds in any hook. It learns of the one change that the engine makes, that a weak joint breaks.
func (s *sandbox) checkJoints(n *node) {
	proxies := facade.GetComponents[*facade.Joint](n.object)
	same(s.round, "the number of joints", len(proxies), len(n.joints))
	for i := range n.joints {
		j := &n.joints[i]
		s.must(proxies[i] == j.proxy && j.proxy.GetGameObject() == n.object, "an object has its joints in the order added")
		same(s.round, "a joint's break force", j.proxy.GetBreakForce(), j.breakForce)
		s.must(j.proxy.GetOther() == s.scene.ObjectOf(j.other), "a joint has the other side that it was given")
		// An object that a loop has despawned is there again for its last hooks, so a lost side is not noted as a break.
		lost := j.other != 0 && !s.world.Alive(j.other)
		if lost && !j.lostSide {
			j.lostSide = true
			s.saw("joints that lost a side")
		}
		if !lost && !j.broken && j.weak() && j.proxy.IsBroken() {
			j.broken = true
			s.saw("joints broken by a load")
		}
		same(s.round, "whether a joint is broken", j.proxy.IsBroken(), j.broken || lost)
		load := j.proxy.GetForce().Len() + j.proxy.GetTorque().Len() + j.proxy.GetPosition()
		s.must(load == load, "a joint's load and position are numbers")
	}
}

func (a *actor) OnJointBreak(proxy *facade.Joint) {
	a.hook(func(s *sandbox, l *hookState) {
		a.running(s, l)
		// An earlier script's hook may have moved the joint, or mended it.
		if proxy.GetGameObject() == a.GetGameObject() && proxy.IsBroken() {
			s.checkJoints(s.nodeOf(a.GetGameObject().Entity()))
		}
	})
}

// onlyPhysicsMoves reports whether an object stays where the last fixed step has left it.
func (s *sandbox) onlyPhysicsMoves(n *node) bool {
	return n.parent == nil && n.parts[agentPart].proxy == nil && !ecs.Has[transform.Velocity](s.world, n.object.Entity())
}

// checkSettledJoints checks that physics has the joints that the objects have, after frames in which no hook did anything.
func (s *sandbox) checkSettledJoints() {
	for _, n := range s.nodes {
		body := n.object.GetRigidbody()
		for _, j := range n.joints {
			other := s.byEntity[j.other]
			if !n.active() || j.other != 0 && !other.active() {
				same(s.round, "the position of a joint with an inactive side", j.proxy.GetPosition(), 0)
				continue
			}
			if j.broken || body == nil || body.IsKinematic() || !s.onlyPhysicsMoves(n) || other != nil && !s.onlyPhysicsMoves(other) {
				continue
			}
			if kind := j.proxy.GetKind(); kind == physics.JointDistance || kind == physics.JointSpring {
				s.measureRod(n, other, j.proxy)
			}
			if other != nil && !j.proxy.GetCollide() {
				contact, touches := n.object.GetContact(other.object)
				s.must(!touches || contact.Trigger, "the sides of a joint do not collide")
			}
		}
	}
}

func (s *sandbox) measureRod(n, other *node, rod *facade.Joint) {
	from := mgl32.TransformCoordinate(rod.GetAnchor(), s.worldMatrix(n))
	to := rod.GetOtherAnchor()
	if other != nil {
		to = mgl32.TransformCoordinate(to, s.worldMatrix(other))
	}
	if gap := mgl32.Abs(rod.GetPosition() - from.Sub(to).Len()); !(gap < 0.01+1e-4*from.Len()) {
		s.fail("a rod from %v to %v has the position %v", from, to, rod.GetPosition())
	}
	s.saw("rods measured")
}

// swingPendulum adds a joint whose motion is known, among whatever others the solver has.
func (s *sandbox) swingPendulum() {
	s.count("swing a pendulum")
	s.quieten()
	if len(s.nodes) > s.population+8 {
		return
	}
	const length = 2
	pivot := s.add(s.vector(3))
	arm := mgl32.Vec3{length, 0, 0}
	bob := s.add(pivot.position.Add(arm), facade.NewRigidbody())
	rod := oneOf(s.round,
		facade.NewDistanceJoint(pivot.object, mgl32.Vec3{}, mgl32.Vec3{}),
		facade.NewHingeJoint(pivot.object, arm.Mul(-1), mgl32.Vec3{0, 0, 1}),
		facade.NewBallJoint(pivot.object, arm.Mul(-1), up),
	)
	rod.SetBreakForce(strongForce)
	bob.joints = []joint{{proxy: rod, other: pivot.object.Entity(), breakForce: strongForce}}
	bob.object.AddComponent(rod)
	s.step(15 * fixedStep)
	// It would fall 0.44 m freely, and so be 2.05 m from the pivot.
	arm = bob.transform.GetPosition().Sub(pivot.position)
	if mgl32.Abs(arm.Len()-length) > 0.01 || arm[1] > -0.35 || arm[1] < -0.5 {
		s.fail("a pendulum of %v m has swung from level to %v in 0.3 s", length, arm)
	}
	s.saw("pendulums swung")
}

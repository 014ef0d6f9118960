package physics_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

var (
	alongX = vec{1, 0, 0}
	alongY = vec{0, 1, 0}
	alongZ = vec{0, 0, 1}
)

func joined(joints ...physics.Joint) physics.Joints { return physics.Joints{List: joints} }

func limited(j physics.Joint, lower, upper float32) physics.Joint {
	j.Limited = true
	j.Lower = lower
	j.Upper = upper
	return j
}

func (l *lab) joint(e ecs.Entity) *physics.Joint { return &ecs.Get[physics.Joints](l.world, e).List[0] }

func (l *lab) jointState(e ecs.Entity) physics.JointState {
	l.t.Helper()
	state, holds := l.JointState(physics.JointRef{Entity: e})
	expect.Equal(l.t, holds, true)
	return state
}

func (l *lab) pointOf(e ecs.Entity, own vec) vec {
	pose := l.tree.WorldPose(e)
	return pose.Position.Add(spatial.Rotate(pose.Rotation, own))
}

// period returns the mean time between the moments at which a value rises through 0, over ten seconds.
func (l *lab) period(value func() float32) float32 {
	var crossings []float32
	for step := range 500 {
		before := value()
		l.run(1)
		if after := value(); before < 0 && after >= 0 {
			crossings = append(crossings, dt*(float32(step)+before/(before-after)))
		}
	}
	expect.Greater(l.t, len(crossings), 2)
	return (crossings[len(crossings)-1] - crossings[0]) / float32(len(crossings)-1)
}

func TestAPendulumKeepsTheFormulasPeriod(t *testing.T) {
	const length, radius, angle = 2, 0.1, 0.1
	bob := vec{length * float32(math.Sin(angle)), -length * float32(math.Cos(angle)), 0}
	simple := 2 * math.Pi * math.Sqrt(length/gravity) * (1 + angle*angle/16)
	physical := simple * math.Sqrt(1+0.4*radius*radius/(length*length))
	for name, c := range map[string]struct {
		joint physics.Joint
		want  float64
	}{
		"hinge": {physics.HingeJoint(0, bob.Mul(-1), alongZ), physical},
		"ball":  {physics.BallJoint(0, bob.Mul(-1), alongY), physical},
		"rod":   {physics.DistanceJoint(0, vec{}, vec{}), simple},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t)
			e := l.moving(bob, vec{}, physics.Sphere(radius), joined(c.joint))
			l.about(l.period(func() float32 { return l.at(e)[0] }), c.want, 0.001*c.want)
			l.about(l.at(e).Len(), length, 1e-4)

			widest := float32(0)
			for range 150 {
				l.run(1)
				widest = max(widest, l.at(e)[0])
			}
			expect.Between(t, widest, 0.98*bob[0], 1.001*bob[0])
		})
	}
}

func TestASpringKeepsTheFormulasPeriodAndSag(t *testing.T) {
	l := newLab(t)
	l.SetSleeping(false)
	e := l.moving(vec{0, -1, 0}, vec{}, physics.Sphere(0.1), joined(physics.SpringJoint(0, vec{}, vec{}, 20, 0)))
	l.about(l.period(func() float32 { return l.at(e)[1] + 1 + gravity/20 }), 2*math.Pi/math.Sqrt(20), 0.005)
	l.joint(e).Damping = 5
	l.run(300)
	l.about(l.jointState(e).Position, 1+gravity/20, 0.002)
	l.near(l.jointState(e).Force, vec{0, gravity, 0}, 0.02)
}

// chain is links of 1 kg, in a line from the origin.
type chain struct {
	direction vec
	length    float32 // of a link
	shape     physics.Collider
	hinged    bool
	load      float32
}

// worstStretch returns the most that the gaps at the joints add up to in ten seconds, as a share of the chain's length.
func (c chain) worstStretch(t *testing.T) (worst float32) {
	const links = 20
	l := newLab(t)
	half := c.direction.Mul(c.length / 2)
	var all []ecs.Entity
	var previous ecs.Entity
	for i := range links + 1 {
		joint := physics.BallJoint(previous, half.Mul(-1), c.direction)
		if c.hinged {
			joint = physics.HingeJoint(previous, half.Mul(-1), alongZ)
		}
		previous = l.moving(half.Mul(float32(2*i+1)), vec{}, c.shape, joined(joint))
		all = append(all, previous)
	}
	l.body(previous).Mass = c.load

	for range 500 {
		l.run(1)
		var gaps float32
		var end vec
		for _, e := range all {
			gaps += l.pointOf(e, half.Mul(-1)).Sub(end).Len()
			end = l.pointOf(e, half)
		}
		worst = max(worst, gaps/(links*c.length))
	}
	return worst
}

func TestAChainWithAHeavyLoadStretchesLittle(t *testing.T) {
	down := vec{0, -1, 0}
	for _, c := range []chain{
		{direction: down, length: 0.25, shape: physics.Capsule(0.03, 0.25), load: 10},
		{direction: down, length: 0.5, shape: physics.Sphere(0.05), hinged: true, load: 10},
		{direction: down, length: 0.25, shape: physics.Capsule(0.03, 0.25), load: 100},
		{direction: alongX, length: 0.25, shape: physics.Box(vec{0.25, 0.06, 0.06}), load: 10},
		{direction: alongX, length: 0.1, shape: physics.Box(vec{0.1, 0.02, 0.02}), hinged: true, load: 10},
		{direction: alongX, length: 0.5, shape: physics.Sphere(0.1), hinged: true, load: 10},
	} {
		stretch := c.worstStretch(t)
		t.Logf("stretch: %.2f%%", 100*stretch)
		expect.Between(t, stretch, 1e-7, 0.02)
	}
}

func TestABridgeHoldsACrate(t *testing.T) {
	const planks = 12
	l := newLab(t)
	var previous ecs.Entity
	for i := range planks {
		joints := joined(physics.HingeJoint(previous, vec{-0.25, 0, 0}, alongZ))
		if i == planks-1 {
			joints.List = append(joints.List, physics.HingeJoint(0, vec{0.25, 0, 0}, alongZ))
		}
		previous = l.moving(vec{0.5*float32(i) + 0.25, 0, 0}, vec{}, physics.Box(vec{0.45, 0.1, 2}), joints)
	}
	crate := l.moving(vec{3, 1, 0.2}, vec{}, physics.Box(unit))
	l.body(crate).Mass = 20
	l.run(50)
	for range 300 {
		l.run(1)
		expect.Between(t, l.at(crate)[1], 0.35, 0.55)
	}
}

func door(l *lab, j physics.Joint) ecs.Entity {
	e := l.moving(vec{0.5, 1, 0}, vec{}, physics.Box(vec{1, 2, 0.05}), joined(j))
	l.body(e).Mass = 20
	return e
}

func TestADoorSwingsWithinItsLimits(t *testing.T) {
	for _, limits := range [][2]float32{{-0.5, 1.5}, {-4, 2}} {
		l := newLab(t)
		e := door(l, limited(physics.HingeJoint(0, vec{-0.5, 0, 0}, alongY), limits[0], limits[1]))
		for side, spin := range []float32{-20, 20} {
			l.body(e).AngularVelocity = vec{0, spin, 0}
			for range 100 {
				l.run(1)
				expect.Between(t, l.jointState(e).Position, limits[0]-0.01, limits[1]+0.01)
			}
			angle := float64(limits[side])
			l.near(l.at(e), vec{0.5 * float32(math.Cos(angle)), 1, -0.5 * float32(math.Sin(angle))}, 0.005)
		}
		expect.Equal(t, l.Asleep(e), true)
	}
}

func TestAMotorDrivesWithUpToItsForce(t *testing.T) {
	l := newLab(t)
	hinge := physics.HingeJoint(0, vec{-0.5, 0, 0}, alongY)
	hinge.Motor = physics.Motor{Speed: 2, Force: 5}
	e := door(l, hinge)
	l.run(50)
	const inertia = 20 * (1 + 0.05*0.05/4) / 3
	l.about(l.body(e).AngularVelocity[1], 5/inertia, 0.01)
	l.run(150)
	l.about(l.body(e).AngularVelocity[1], 2, 0.01)

	// One that is very slow is not taken for one at rest.
	l.joint(e).Motor = physics.Motor{Speed: 0.01, Force: 1000}
	l.run(5)
	start := l.jointState(e).Position
	l.run(200)
	l.about(l.jointState(e).Position-start, 0.04, 0.001)
}

func TestASliderLiftsToItsLimitAndThenSleeps(t *testing.T) {
	l := newLab(t)
	slider := limited(physics.SliderJoint(0, vec{0, 3, 4}), 0, 2)
	slider.Motor = physics.Motor{Speed: 1, Force: 100}
	e := l.moving(vec{}, vec{5, 0, 0}, physics.Box(unit), joined(slider))
	l.body(e).AngularVelocity = unit
	l.run(50)
	l.near(l.at(e), vec{0, 0.6, 0.8}, 0.01)
	l.run(150)
	l.near(l.pointOf(e, unit), vec{1, 2.2, 2.6}, 0.005)
	expect.Equal(t, l.Asleep(e), true)
}

func TestABallJointKeepsToItsConeAndTwist(t *testing.T) {
	l := newLab(t)
	ball := limited(physics.BallJoint(0, vec{-0.5, 0, 0}, alongX), -0.2, 0.4)
	ball.Cone = 0.6
	e := l.moving(vec{0.5, 0, 0}, vec{0, 3, 4}, physics.Box(vec{1, 0.3, 0.3}), joined(ball))
	l.body(e).AngularVelocity = vec{15, 0, 0}
	l.body(e).AngularDrag = 4
	var widest, mostTwist float32
	for range 400 {
		l.run(1)
		widest = max(widest, float32(math.Acos(float64(l.at(e).Normalize()[0]))))
		mostTwist = max(mostTwist, l.jointState(e).Position)
	}
	l.about(widest, 0.6, 0.02)
	l.about(mostTwist, 0.4, 0.02)
	l.near(l.at(e), vec{0.5 * float32(math.Cos(0.6)), -0.5 * float32(math.Sin(0.6)), 0}, 0.02)
}

func TestARopeIsSlackUntilItsLimit(t *testing.T) {
	l := newLab(t)
	e := l.moving(vec{0, -1, 0}, vec{}, physics.Sphere(0.1), joined(limited(physics.DistanceJoint(0, vec{}, vec{}), 0, 3)))
	l.run(25)
	l.about(l.at(e)[1], -1-gravity/8, 0.02)
	l.run(50)
	l.about(l.at(e)[1], -3, 0.002)
}

func TestFixedBodiesMoveAsOneAndKeepTheirMomentum(t *testing.T) {
	l := weightless(t)
	a := l.moving(vec{}, vec{0, 2, 0}, physics.Box(unit), turned(1, unit))
	b := l.moving(vec{0.8, 0, 0}, vec{}, physics.Box(unit), joined(physics.FixedJoint(a)))
	inA := spatial.Rotate(mgl32.Quat(turned(-1, unit)), vec{0.8, 1, 0})
	l.run(100)
	l.near(l.pointOf(b, alongY), l.pointOf(a, inA), 0.002)
	l.near(l.velocity(a).Add(l.velocity(b)), vec{0, 2, 0}, 1e-3)
	l.saw(0, 0)

	l.joint(b).Collide = true
	l.run(1)
	l.saw(1, 0)
}

func TestAJointBreaksUnderItsLoadAndCanBeMended(t *testing.T) {
	l := newLab(t)
	rod := physics.DistanceJoint(0, vec{}, vec{})
	rod.BreakForce = 15
	shared := joined(rod)
	e := l.moving(vec{0, -1, 0}, vec{}, physics.Sphere(0.1), shared)
	l.run(50)
	expect.Equal(t, l.joint(e).Broken, false)

	l.body(e).Mass = 2
	l.run(1)
	expect.Equal(t, l.BrokenJoints(), []physics.JointRef{{Entity: e}})
	l.run(10)
	expect.Equal(t, len(l.BrokenJoints()), 0)
	expect.Equal(t, shared.List[0], rod)
	l.about(l.velocity(e)[1], -gravity*10*dt, 0.01)

	l.joint(e).Broken = false
	l.joint(e).BreakForce = 0
	l.run(50)
	l.about(l.at(e)[1], -1, 0.002)
}

func TestASleeperFollowsWhatItHangsFromAndFallsWhenThatGoes(t *testing.T) {
	supports := map[string]func(*lab) ecs.Entity{
		"bare":      func(l *lab) ecs.Entity { return l.fixed(vec{}) },
		"collider":  func(l *lab) ecs.Entity { return l.fixed(vec{}, physics.Box(unit.Mul(3))) },
		"kinematic": func(l *lab) ecs.Entity { return l.kinematic(vec{}, vec{}) },
		"on a body": func(l *lab) ecs.Entity {
			e := l.fixed(vec{})
			expect.NoError(l.t, l.tree.SetParent(e, l.kinematic(vec{5, 0, 0}, vec{}, turned(1, unit))))
			return e
		},
	}
	endings := map[string]func(l *lab, support, e ecs.Entity){
		"despawned":     func(l *lab, support, _ ecs.Entity) { l.world.Despawn(support) },
		"deactivated":   func(l *lab, support, _ ecs.Entity) { l.tree.SetActive(support, false) },
		"joint removed": func(l *lab, _, e ecs.Entity) { ecs.Remove[physics.Joints](l.world, e) },
	}
	for kind, addSupport := range supports {
		for ending, end := range endings {
			t.Run(kind+"/"+ending, func(t *testing.T) {
				l := newLab(t)
				support := addSupport(l)
				e := l.moving(vec{0, -1, 0}, vec{}, physics.Sphere(0.1), joined(physics.FixedJoint(support)))
				l.run(50)
				expect.Equal(t, l.Asleep(e), true)
				ecs.Set(l.world, support, transform.Position(l.tree.LocalPoint(support, vec{1, 0, 0})))
				l.run(60)
				l.near(l.at(e), vec{1, -1, 0}, 0.002)
				expect.Equal(t, l.Asleep(e), true)

				end(l, support, e)
				l.run(10)
				l.about(l.velocity(e)[1], -gravity*10*dt, 0.01)
			})
		}
	}
}

func TestAMovingKinematicBodyWakesAndTowsItsLoad(t *testing.T) {
	l := newLab(t)
	crane := l.kinematic(vec{}, vec{})
	e := l.moving(vec{0, -1, 0}, vec{}, physics.Box(unit), joined(physics.FixedJoint(crane)))
	l.run(50)
	l.body(crane).Velocity = vec{0.01, 0, 0}
	l.run(200)
	l.near(l.at(e), vec{0.04, -1, 0}, 1e-3)
}

func TestJointsThatCannotServeAreRefusedWithTheFix(t *testing.T) {
	expect.Panic(t, func() { physics.HingeJoint(0, vec{}, vec{}) }, "axis", "give a direction")
	expect.Error(t, new(limited(physics.HingeJoint(0, vec{}, alongY), -90, 90)).Check(), "radians")
	expect.Error(t, new(limited(physics.HingeJoint(0, vec{}, alongY), -math.Pi, math.Pi)).Check(), "6.2 apart", "no limits")
	expect.Error(t, new(limited(physics.SliderJoint(0, alongY), 1, 0)).Check(), "the lower first")
	expect.Error(t, new(limited(physics.FixedJoint(0), 0, 1)).Check(), "use a hinge")

	l := newLab(t)
	e := l.moving(vec{}, vec{}, physics.Sphere(1))
	ecs.Set(l.world, e, joined(physics.FixedJoint(e)))
	expect.Panic(t, func() { l.run(1) }, "joint to itself")
	l.joint(e).Other = 0
	l.run(1)
	held := l.at(e)
	l.run(20)
	l.near(l.at(e), held, 1e-3)
}

func TestAWeldedOrSlidingBoomStandsStill(t *testing.T) {
	for name, join := range map[string]func(ecs.Entity) physics.Joint{
		"welded":  physics.FixedJoint,
		"sliding": func(other ecs.Entity) physics.Joint { return limited(physics.SliderJoint(other, alongX), -0.1, 0) },
		"hinged":  func(other ecs.Entity) physics.Joint { return physics.HingeJoint(other, vec{-0.25, 0, 0}, alongY) },
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t)
			var tip ecs.Entity
			for i := range 8 {
				tip = l.moving(vec{0.5 * float32(i), 0, 0}, vec{}, physics.Box(vec{0.4, 0.1, 0.1}), joined(join(tip)))
			}
			l.run(100)
			l.near(l.at(tip), vec{3.5, 0, 0}, 0.02)
			expect.Equal(t, l.Asleep(tip), true)
		})
	}
}

func TestRopesGainNoEnergy(t *testing.T) {
	l := newLab(t)
	var load ecs.Entity
	for i := range 10 {
		rope := limited(physics.DistanceJoint(load, vec{}, vec{}), 0, 0.5)
		load = l.moving(vec{0.5 * float32(i+1), 0, 0}, vec{}, physics.Sphere(0.05), joined(rope))
	}
	l.body(load).Mass = 30
	for range 750 {
		l.run(1)
		expect.Between(t, l.at(load)[1], -6, 0)
	}
}

func TestABrakeHolds(t *testing.T) {
	l := newLab(t)
	l.SetSleeping(false)
	hinge := physics.HingeJoint(0, vec{-0.5, 0, 0}, alongZ)
	hinge.Motor.Force = 100
	lever := l.moving(vec{}, vec{}, physics.Box(vec{1, 0.1, 0.1}), joined(hinge))
	l.run(1000)
	l.about(l.jointState(lever).Position, 0, 0.002)
}

func TestAMirroredJointMovesAsItsMirrorImage(t *testing.T) {
	for _, j := range []physics.Joint{physics.HingeJoint(0, vec{-0.5, 0, 0}, alongY), physics.SliderJoint(0, vec{1, 0, 1})} {
		j = limited(j, 0, 1.5)
		j.Motor = physics.Motor{Speed: 1, Force: 100}
		l := newLab(t)
		plain := l.moving(vec{3, 0, 0}, vec{}, physics.Box(vec{1, 2, 0.1}), joined(j))
		mirrored := l.moving(vec{-3, 0, 0}, vec{}, physics.Box(vec{1, 2, 0.1}), joined(j), transform.Scale{-1, 1, 1})
		l.run(150)
		l.about(l.jointState(mirrored).Position, 1.5, 0.01)
		want := l.at(plain)
		want[0] = -want[0]
		l.near(l.at(mirrored), want, 0.005)
	}
}

func TestJointsThatCannotHoldFlingNothingOutOfRange(t *testing.T) {
	for seed := range uint64(20) {
		p := newPlayground(t, seed)
		jointed := slices.Collect(p.world.Query(ecs.With[physics.Joints](p.world)).Entities())
		p.run(1)
		p.put(jointed[p.IntN(len(jointed))], p.vec(1e8))
		p.run(20)
		for _, e := range jointed {
			expect.Equal(t, p.at(e).Len() < 2e8, true)
			expect.NoError(t, p.body(e).Check())
		}
	}
}

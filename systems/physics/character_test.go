package physics_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/physics"
)

// walkerOf returns a character whose origin is at its feet.
func (l *lab) walkerOf(c physics.Collider) ecs.Entity {
	c.Offset[1] = max(c.Height, c.Size[1], 2*c.Radius) / 2
	return l.fixed(vec{}, c, physics.NewCharacter())
}

func (l *lab) walker() ecs.Entity { return l.walkerOf(physics.Capsule(0.4, 1.8)) }

func (l *lab) character(e ecs.Entity) *physics.Character {
	return ecs.Get[physics.Character](l.world, e)
}

// walk goes a way in strides, pulled down a little, and reports whether it was on the ground after each.
func (l *lab) walk(e ecs.Entity, way vec, stride float32) (grounded bool) {
	grounded = true
	for range int(way.Len()/stride + 0.5) {
		l.Move(e, way.Normalize().Mul(stride).Add(vec{0, -0.02, 0}))
		grounded = grounded && l.character(e).Grounded()
	}
	return grounded
}

var strides = []float32{0.005, 0.02, 0.1, 0.5}

func TestCharacterFallsLandsAndJumps(t *testing.T) {
	l := newLab(t)
	floor := l.floor()
	e := l.walker()
	l.fixed(vec{0, 4.5, 0}, physics.Box(vec{5, 1, 5}))
	l.fixed(vec{0, 1, 0}, trigger(physics.Box(unit)))
	expect.NoError(t, l.tree.SetParentLocal(l.fixed(vec{0, 1, 0}, physics.Box(unit)), e))
	l.near(l.Move(e, vec{0, 0.05, 0}), vec{0, 0.05, 0}, 0.011)
	expect.Equal(t, l.character(e).Grounded(), false)
	l.Move(e, vec{0, 100, 0})
	l.near(l.at(e), vec{0, 2.2, 0}, 0.011)
	l.near(l.character(e).Obstacle.Normal, down, 1e-6)
	l.Move(e, vec{0, -100, 0})
	l.near(l.at(e), vec{}, 0.011)
	l.Move(e, vec{})
	expect.Equal(t, l.character(e).Ground.Entity, floor)
}

func TestCharacterSlidesAlongWallsAndStopsInCorners(t *testing.T) {
	for _, stride := range append(strides, float32(math.Sqrt(200))) {
		l := newLab(t)
		l.floor()
		e := l.walker()
		for z := range 40 {
			l.fixed(vec{1.05, 1, float32(z) - 20}, physics.Box(vec{0.1, 2, 1}))
		}
		expect.Equal(t, l.walk(e, vec{10, 0, 10}, stride), true)
		l.near(l.at(e), vec{0.59, 0.01, 10}, 0.12)
		l.near(l.character(e).Obstacle.Normal, vec{-1, 0, 0}, 0.01)
		l.fixed(vec{0, 1, 12.05}, physics.Box(vec{20, 2, 0.1}))
		l.walk(e, vec{10, 0, 10}, stride)
		l.near(l.at(e), vec{0.59, 0.01, 11.59}, 0.01)
	}
}

func TestCharacterClimbsStairsButNotLedges(t *testing.T) {
	for _, body := range []physics.Collider{
		physics.Capsule(0.4, 1.8), physics.Capsule(0.2, 1), physics.Capsule(0.5, 2), physics.Box(vec{0.6, 1.8, 0.6}),
	} {
		for _, stride := range strides {
			for _, rise := range []float32{0.1, 0.2, 0.3, 0.35, 0.6} {
				l := newLab(t)
				l.floor()
				e := l.walkerOf(body)
				for i := range 6 {
					l.fixed(vec{7 + 0.3*float32(i), rise * (float32(i) + 0.5), 0}, physics.Box(vec{10, rise, 4}))
				}
				grounded := l.walk(e, vec{6, 0, 0}, stride)
				want := vec{6, 6 * rise, 0}
				if rise > 0.3 {
					want = vec{1.65, 0, 0}
				}
				at := l.at(e)
				if !grounded || math.Abs(float64(at[0]-want[0])) > 0.2 || math.Abs(float64(at[1]-want[1])) > 0.02 {
					t.Errorf("%v by %v up steps of %v: at %v, grounded %v", body, stride, rise, at, grounded)
				}

				grounded = l.walk(e, vec{-6, 0, 0}, stride)
				want = vec{at[0] - 6, 0.01, 0}
				if !grounded || l.at(e).Sub(want).Len() > 0.011 {
					t.Errorf("%v by %v down steps of %v: at %v, grounded %v", body, stride, rise, l.at(e), grounded)
				}
			}
		}
	}
}

func TestCharacterClimbsSlopesUpToItsLimit(t *testing.T) {
	for _, stride := range strides {
		for _, degrees := range []float32{10, 30, 45, 50, 80} {
			l := newLab(t)
			l.floor()
			e := l.walker()
			angle := float64(mgl32.DegToRad(degrees))
			ramp := physics.Box(vec{40, 2, 4})
			ramp.Offset = vec{0, -1, 0}
			l.fixed(vec{2, 0, 0}, ramp, turned(angle, vec{0, 0, 1}))
			grounded := l.walk(e, vec{6, 0, 0}, stride)
			at := l.at(e)
			onRamp := vec{6, float32(4*math.Tan(angle) + 0.41/math.Cos(angle) - 0.4), 0}
			arrived := at.Sub(onRamp).Len() <= 0.02
			if degrees > 45 {
				arrived = at[0] > 1.5 && at[0] < 2 && at[1] >= 0 && at[1] <= 0.02 // It stops at the foot of the ramp.
			}
			if !grounded || !arrived {
				t.Errorf("by %v up %v degrees: at %v, grounded %v", stride, degrees, at, grounded)
			}

			if degrees > 45 {
				l.put(e, vec{2.2, 9, 0})
			}
			for range 300 {
				l.Move(e, vec{0, -0.2, 0})
			}
			if degrees <= 45 {
				l.near(l.at(e), at, 1e-4)
			}
			expect.Equal(t, l.walk(e, vec{-6, 0, 0}, stride), true)
			l.about(l.at(e)[1], 0.01, 0.006)
		}
	}
}

func TestCharacterWalksOffACliffIntoTheAir(t *testing.T) {
	l := newLab(t)
	l.fixed(vec{0, -0.5, 0}, physics.Box(vec{2, 1, 2}))
	e := l.walker()
	expect.Equal(t, l.walk(e, vec{1, 0, 0}, 0.1), true)
	l.walk(e, vec{1, 0, 0}, 0.1)
	expect.Equal(t, l.character(e).Grounded(), false)
	l.about(l.at(e)[0], 2, 0.1)
	expect.Between(t, l.at(e)[1], -0.5, -0.05)
}

func TestCharacterNeverEndsInsideRubble(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	spread := func(reach float32) vec {
		return vec{random.Float32()*2 - 1, random.Float32()*2 - 1, random.Float32()*2 - 1}.Mul(reach)
	}
	for range 20 {
		l := newLab(t)
		l.floor()
		e := l.walker()
		l.put(e, vec{0, 6, 0})
		for i := range 60 {
			size := unit.Add(spread(0.9))
			at := spread(5)
			shape := []physics.Collider{physics.Box(size), physics.Sphere(size[0] / 2), physics.Capsule(size[0]/4, 3)}[i%3]
			l.fixed(vec{at[0], at[1]/4 + 0.5, at[2]}, shape, turned(float64(i), spread(1)))
		}
		for range 300 {
			offset := spread(0.7).Sub(l.at(e).Mul(0.05)).Sub(vec{0, 0.3, 0})
			moved := l.Move(e, offset)
			for _, y := range []float32{0.4, 0.9, 1.4} {
				inside := l.OverlapSphere(l.at(e).Add(vec{0, y, 0}), 0.4, physics.Filter{})
				if !slices.Equal(inside, []ecs.Entity{e}) || moved.Len() > 3*offset.Len()+0.7 {
					t.Fatalf("after going %v of %v it overlaps %v", moved, offset, inside)
				}
			}
		}
		expect.Between(t, l.at(e)[1], 0, 4) // It has come down from 6 metres, and not through the floor.
	}
}

func TestMoveNeedsACharacterAndAFiniteOffset(t *testing.T) {
	l := newLab(t)
	expect.Panic(t, func() { l.Move(l.floor(), down) }, "NewCharacter")
	expect.Panic(t, func() { l.Move(l.walker(), vec{nan, 0, 0}) }, "offset")
}

func TestCharacterWalksOverLowRoundThingsAtAnyPace(t *testing.T) {
	for _, stride := range strides {
		for radius, passes := range map[float32]bool{0.1: true, 0.14: true, 0.25: false} {
			l := newLab(t)
			l.floor()
			l.fixed(vec{2, radius, 0}, physics.Capsule(radius, 10), turned(math.Pi/2, vec{1, 0, 0}))
			e := l.walker()
			l.walk(e, vec{4, 0, 0}, stride)
			if passes {
				l.near(l.at(e), vec{4, 0.01, 0}, 0.2)
			} else {
				l.near(l.at(e), vec{1.36, 0.01, 0}, 0.02)
			}
		}
	}
}

func TestCharacterIsNotShovedByWhatLeansOnIt(t *testing.T) {
	l := newLab(t)
	l.floor()
	e := l.walker()
	plank := l.moving(vec{-0.8, 1, 0}, vec{}, physics.Box(vec{0.1, 2, 1}), turned(-0.2, vec{0, 0, 1}))
	for range 200 {
		l.Move(e, vec{0, -0.1, 0})
		l.run(1)
	}
	l.near(l.at(e), vec{0, 0.01, 0}, 0.01)
	expect.Greater(t, count(l.entered, e, plank), 0)
	expect.Between(t, l.at(plank)[1], 0.9, 0.995)
}

func TestCharacterWedgedBetweenSteepSlopesIsGrounded(t *testing.T) {
	l := newLab(t)
	for _, side := range []float64{-1, 1} {
		l.fixed(vec{0, -2, 0}, physics.Box(vec{20, 0.1, 20}), turned(side, vec{0, 0, 1}))
	}
	e := l.walker()
	for range 40 {
		l.Move(e, vec{0, -0.1, 0})
	}
	expect.Equal(t, l.character(e).Grounded(), true)
	l.about(l.at(e)[1], -2+0.46/math.Cos(1)-0.4, 0.02)
}

func TestNothingPushesACharacterThroughAWallOrAFloor(t *testing.T) {
	l := newLab(t)
	l.fixed(vec{0, -0.05, 0}, physics.Box(vec{20, 0.1, 20}))
	l.fixed(vec{0.46, 1, 0}, physics.Box(vec{0.1, 4, 20}))
	e := l.walker()
	crowder := l.walker()
	l.put(crowder, vec{-0.1, 0, 0})
	l.Move(e, vec{})
	l.near(l.at(e), vec{}, 0.02)

	l.world.Despawn(crowder)
	ceiling := l.kinematic(vec{0, 3.5, 0}, vec{0, -1, 0}, physics.Box(vec{5, 3, 5}))
	for range 75 {
		l.run(1)
		l.Move(e, vec{0, -0.02, 0})
	}
	l.near(l.at(ceiling), vec{0, 2, 0}, 1e-4)
	l.near(l.at(e), vec{}, 0.02)
}

func TestABoxWalksAlongTheSeamsOfAWall(t *testing.T) {
	for _, stride := range strides {
		l := newLab(t)
		l.floor()
		for x := range 8 {
			l.fixed(vec{float32(x), 1, 1}, physics.Box(vec{1, 4, 1}))
		}
		e := l.walkerOf(physics.Box(vec{0.8, 1.8, 0.8}))
		l.walk(e, vec{3, 0, 4}, stride)
		l.near(l.at(e), vec{3, 0.01, 0.09}, 0.006)
	}
}

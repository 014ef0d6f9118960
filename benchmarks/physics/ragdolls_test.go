package physics

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"
)

// ragdolls drops figures on a floor from 1.5 to 3 m, each turned at random. They are 2.5 m apart, so few touch.
func ragdolls(n int) scene {
	random := rand.New(rand.NewPCG(9, 10))
	side := int(math.Ceil(math.Sqrt(float64(n))))
	s := scene{gravity: gravity, things: []thing{floor(400)}}
	doll := ragdoll()
	for i := range n {
		place := mgl32.Vec3{float32(i%side) * 2.5, randomBetween(random, 1.5, 3), float32(i/side) * 2.5}
		rotation := randomRotation(random)
		for _, j := range doll.joints {
			j.parent += len(s.things)
			j.child += len(s.things)
			s.joints = append(s.joints, j)
		}
		for _, part := range doll.things {
			part.position = place.Add(rotation.Rotate(part.position))
			part.rotation = rotation
			s.things = append(s.things, part)
		}
	}
	return s
}

// ragdoll is a figure of 11 parts and 70 kg. It stands with its pelvis at the origin and its arms down, and faces +Z.
func ragdoll() (doll scene) {
	const pelvis = 0
	doll.things = []thing{{mass: 12, size: mgl32.Vec3{0.34, 0.2, 0.2}}}
	// The anchor is at the end of the part that its axis points away from. For a hinge that is the top.
	attach := func(parent int, part thing, j joint) int {
		j.parent = parent
		j.child = len(doll.things)
		j.anchor = up.Mul(part.size.Y() / 2)
		if j.axis == up {
			j.anchor = j.anchor.Mul(-1)
		}
		doll.things = append(doll.things, part)
		doll.joints = append(doll.joints, j)
		return j.child
	}
	torso := thing{mass: 21, size: mgl32.Vec3{0.4, 0.44, 0.22}, position: mgl32.Vec3{0, 0.32, 0}}
	chest := attach(pelvis, torso, ballJoint(up, 0.5, 0.4))
	attach(chest, limb(5, 0.2, 0.28, mgl32.Vec3{0, 0.68, 0}), ballJoint(up, 0.7, 0.8))
	for _, side := range []float32{-1, 1} {
		upperArm := attach(chest, limb(2.5, 0.1, 0.3, mgl32.Vec3{0.28 * side, 0.37, 0}), ballJoint(down, 1.4, 0.8))
		attach(upperArm, limb(2, 0.09, 0.38, mgl32.Vec3{0.28 * side, 0.03, 0}), hingeJoint(-2.3, 0))
		thigh := attach(pelvis, limb(7.5, 0.15, 0.44, mgl32.Vec3{0.11 * side, -0.32, 0}), ballJoint(down, 1, 0.5))
		attach(thigh, limb(4, 0.12, 0.46, mgl32.Vec3{0.11 * side, -0.77, 0}), hingeJoint(0, 2.3))
	}
	return doll
}

func limb(mass, width, length float32, position mgl32.Vec3) thing {
	return thing{form: formCapsule, mass: mass, size: mgl32.Vec3{width, length, width}, position: position}
}

func ballJoint(axis mgl32.Vec3, cone, twist float32) joint {
	return joint{axis: axis, cone: cone, lower: -twist, upper: twist}
}

func hingeJoint(lower, upper float32) joint {
	return joint{hinge: true, axis: mgl32.Vec3{1, 0, 0}, lower: lower, upper: upper}
}

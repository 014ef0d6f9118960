package main

import (
	"github.com/facet/facet/cmd/game/internal/rig"
	"github.com/facet/facet/cmd/game/internal/shape"
)

// The heights of the joints of a body that is 1.8 m high.
const (
	kneeY     = 0.46
	hipY      = 0.84
	waistY    = 0.98
	wristY    = 0.82
	elbowY    = 1.07
	shoulderY = 1.33
	neckY     = 1.42
)

// A body has a shape for each bone. Its limbs are the right ones, modelled at their heights but on the Y axis.
type body struct {
	scale                           float32
	shoulderX, hipX                 float32
	hips, chest, head, cape         shape.Shape
	arm, forearm, hand, thigh, shin shape.Shape
	// The weapon stands on the XY plane with its grip at the origin. The shield is centred there, and faces -Z.
	weapon, shield shape.Shape
}

// rigged gives every character the same bones, so that one layer mask serves them all.
func (b body) rigged(clips []rig.Clip) *rig.Model {
	m := &rig.Model{Clips: clips}
	add := func(name, parent string, pivot vec, s shape.Shape) {
		m.Add(name, parent, pivot.Mul(b.scale), s.Scale(b.scale, b.scale, b.scale))
	}
	addPair := func(name, parent string, x, y float32, limb shape.Shape) {
		m.AddPair(name, parent, vec{x, y}.Mul(b.scale), limb.At(x, 0, 0).Scale(b.scale, b.scale, b.scale))
	}
	add("Hips", "", vec{0, hipY + 0.04}, b.hips)
	add("Chest", "Hips", vec{0, waistY}, b.chest)
	add("Head", "Chest", vec{0, neckY}, b.head)
	add("Cape", "Chest", vec{0, neckY, 0.15}, b.cape)
	addPair("Arm.R", "Chest", b.shoulderX, shoulderY, b.arm)
	addPair("Forearm.R", "Arm.R", b.shoulderX, elbowY, b.forearm)
	addPair("Hand.R", "Forearm.R", b.shoulderX, wristY, b.hand)
	addPair("Thigh.R", "Hips", b.hipX, hipY, b.thigh)
	addPair("Shin.R", "Thigh.R", b.hipX, kneeY, b.shin)

	// Both lie so that they are upright once the elbow is bent.
	weapon := b.weapon.Rotate(0, 90, 0).Forward().At(b.shoulderX, wristY-0.05, 0)
	shield := b.shield.Rotate(0, 90, 0).Forward().At(-b.shoulderX-0.09, wristY+0.07, 0)
	m.Attach("Hand.R", weapon.Scale(b.scale, b.scale, b.scale))
	m.Attach("Forearm.L", shield.Scale(b.scale, b.scale, b.scale))
	m.Loosen("Hand.R", "Forearm.L", "Cape")
	m.Unskin("Cape")
	return m
}

// cloak hangs from the shoulders in folds. Its hem has a point for each fold's edge, from the middle to the right.
func cloak(c rgb, hem ...vec) shape.Shape {
	collar := func(i int) vec { return vec{0.19 * float32(i) / float32(len(hem)-1), neckY, 0.15} }
	blades := func(i int) vec { return vec{1.3 * collar(i)[0], 1.24, 0.22 + 0.015*float32(i%2)} }
	var s shape.Shape
	for i := range len(hem) - 1 {
		fold := c.Times(1 - 0.12*float32(i%2))
		s = shape.Join(s,
			shape.Fan(fold, collar(i), blades(i), blades(i+1), collar(i+1)),
			shape.Fan(fold, blades(i), hem[i], hem[i+1], blades(i+1)))
	}
	return s.Pair().TwoSided()
}

// swordBlade begins just above a grip at the origin.
func swordBlade(c rgb, halfWidth, length float32) shape.Shape {
	return shape.Tube(c, 4, ring{0.1, 0.6 * halfWidth, 0.6 * halfWidth}, ring{0.8 * length, 0.7 * halfWidth, 0.7 * halfWidth}, ring{length}).
		Rotate(0, 45, 0).Scale(1, 1, 0.35)
}

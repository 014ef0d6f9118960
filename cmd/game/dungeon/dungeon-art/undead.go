package main

import (
	"github.com/facet/facet/cmd/game/internal/rig"
	"github.com/facet/facet/cmd/game/internal/shape"
)

func skeleton() *rig.Model {
	b := body{
		scale:     1,
		shoulderX: 0.25,
		hipX:      0.105,
		hips: shape.Join(
			shape.Solid(bone, 6, ring{0.8, 0.08, 0.06}, ring{0.95, 0.16, 0.1}),
			shape.Solid(leather, 6, ring{0.88, 0.16, 0.11}, ring{0.93, 0.175, 0.115}),
			backToBack(loincloth(rag))),
		chest:   shape.Join(spine(), ribs().At(0, 1.07, 0), shape.Box(oldBone, 0.5, 0.045, 0.06).At(0, 1.36, 0)),
		head:    shape.Join(skull(), eyes(ember)).At(0, neckY+0.01, -0.01),
		cape:    cloak(rag, vec{0, 0.98, 0.23}, vec{0.08, 1.14, 0.25}, vec{0.16, 1.02, 0.22}, vec{0.26, 1.17, 0.23}).At(0, -0.03, -0.05),
		arm:     longBone(elbowY, shoulderY+0.05, 0.03),
		forearm: longBone(wristY, elbowY, 0.027),
		hand:    shape.Box(bone, 0.07, 0.11, 0.1).At(0, wristY-0.05, 0),
		thigh:   longBone(kneeY, hipY+0.02, 0.036),
		shin: shape.Join(longBone(0.05, kneeY, 0.032),
			shape.Solid(bone, 4, ring{0, 0.06, 0.12}, ring{0.07, 0.04, 0.06}).At(0, 0, -0.05)),
		weapon: shape.Join(
			shape.Blade(rust, 0.04, vec{0.01, 0.5}, vec{-0.035, 0.09}, vec{0.035, 0.09}, vec{0.06, 0.38}, vec{0.035, 0.42},
				vec{0.07, 0.46}, vec{0.095, 0.68}, vec{-0.04, 0.86}),
			shape.Box(iron, 0.18, 0.04, 0.05).At(0, 0.08, 0),
			shape.Solid(darkOak, 4, ring{-0.12, 0.022, 0.022}, ring{0.07, 0.02, 0.02})),
		shield: shape.Join(
			shape.Solid(iron, 8, ring{-0.04, 0.21, 0.21}, ring{-0.015, 0.21, 0.21}),
			shape.Solid(oak, 8, ring{-0.045, 0.18, 0.18}, ring{-0.005, 0.18, 0.18}),
			shape.Spike(iron, 6, 0.06, 0.06).At(0, -0.005, 0)).Forward(),
	}
	return b.rigged(skeletonClips())
}

// warden is a crowned skeleton in dark plate, with an axe.
func warden() *rig.Model {
	horn := shape.Spike(bone, 4, 0.03, 0.17).Rotate(0, 0, -35)
	b := body{
		scale:     1.45,
		shoulderX: 0.33,
		hipX:      0.13,
		hips: shape.Join(
			shape.Solid(iron, 6, ring{0.72, 0.26, 0.195}, ring{0.94, 0.18, 0.13}),
			shape.Solid(gold, 6, ring{0.92, 0.195, 0.145}, ring{0.98, 0.19, 0.14}),
			loincloth(violet).Scale(1.2, 1.4, 1.7).At(0, -0.36, 0)),
		chest: shape.Join(spine(),
			shape.Tube(bone, 6, ring{1.02, 0.13, 0.1}, ring{1.06, 0.15, 0.11}).TwoSided(),
			shape.Solid(iron, 6, ring{1.09, 0.17, 0.13}, ring{1.26, 0.27, 0.195}, ring{1.38, 0.25, 0.16}, ring{1.42, 0.12, 0.1}),
			shape.Blade(gold, 0.06, vec{}, vec{0, -0.12}, vec{0.09}, vec{0, 0.09}, vec{-0.09}).At(0, 1.26, -0.19),
			shape.Spike(spirit, 4, 0.032, 0.04).Rotate(0, 45, 0).Forward().At(0, 1.255, -0.21).Glowing()),
		head: shape.Join(skull(), eyes(spirit), crown()).At(0, neckY+0.01, -0.02),
		cape: cloak(violet, vec{0, 0.36, 0.3}, vec{0.1, 0.52, 0.34}, vec{0.19, 0.38, 0.29}, vec{0.29, 0.55, 0.33}, vec{0.39, 0.42, 0.28}),
		arm: shape.Join(longBone(elbowY, shoulderY, 0.042),
			pauldron(iron, gold).At(0, -shoulderY, 0).Scale(1.2, 1.2, 1.2).At(0, shoulderY, 0),
			horn.At(0.04, shoulderY+0.07, -0.05), horn.At(0.04, shoulderY+0.07, 0.05)),
		forearm: vambrace(iron),
		hand:    shape.Box(bone, 0.1, 0.13, 0.125).At(0, wristY-0.05, 0),
		thigh:   longBone(kneeY, hipY-0.04, 0.042),
		shin:    greave(iron, iron.Times(0.75)),
		weapon:  axe(),
	}
	return b.rigged(wardenClips())
}

// skull stands on its jaw at the origin.
func skull() shape.Shape {
	const face = -0.142
	socket := shape.Fan(shadow, vec{0.018, 0.135}, vec{0.018, 0.18}, vec{0.095, 0.21}, vec{0.1, 0.15}, vec{0.07, 0.125})
	return shape.Join(
		shape.Solid(bone, 4, ring{0.1, 0.105, 0.14}, ring{0.22, 0.125, 0.14}, ring{0.28, 0.11, 0.12}, ring{0.315, 0.06, 0.07}),
		shape.Solid(bone, 6, ring{0.1, 0.1, 0.07}, ring{0.19, 0.135, 0.12}, ring{0.28, 0.11, 0.09}).At(0, 0, 0.07),
		shape.Box(shadow, 0.13, 0.07, 0.15).At(0, 0.07, -0.05),
		shape.Solid(bone, 4, ring{0, 0.06, 0.08}, ring{0.04, 0.085, 0.095}).At(0, 0, -0.045),
		shape.Join(socket.At(0, 0, face), tooth(0.018), tooth(0.054)).Pair(),
		shape.Fan(shadow, vec{0.018, 0.105}, vec{-0.018, 0.105}, vec{0, 0.138}).At(0, 0, face))
}

func tooth(x float32) shape.Shape { return shape.Plate(bone, 0.028, 0.045).At(x, 0.078, -0.138) }

func eyes(c rgb) shape.Shape {
	return shape.Plate(c, 0.034, 0.03).At(0.058, 0.162, -0.146).Pair().Glowing()
}

func crown() shape.Shape {
	s := shape.Tube(gold, 8, ring{0.235, 0.145, 0.16}, ring{0.29, 0.155, 0.17}).TwoSided()
	corners := ring{0.29, 0.155, 0.17}.Corners(8)
	for i, from := range corners {
		to := corners[(i+1)%len(corners)]
		tip := shape.Lerp(from, to, 0.5)
		s = shape.Join(s, shape.Fan(gold, from, to, vec{1.15 * tip[0], 0.38 + 0.05*float32(i%2), 1.15 * tip[2]}).TwoSided())
	}
	return s
}

// ribs stand on the origin.
func ribs() shape.Shape {
	s := shape.Box(bone, 0.04, 0.2, 0.025).At(0, 0.18, -0.125)
	for i, halfWidth := range []float32{0.13, 0.165, 0.18, 0.16} {
		y := 0.075 * float32(i)
		depth := 0.06 + 0.36*halfWidth
		s = shape.Join(s, shape.Tube(bone, 8, ring{y, halfWidth, depth}, ring{y + 0.04, halfWidth, depth}).TwoSided())
	}
	return s
}

func spine() shape.Shape {
	return shape.Tube(oldBone, 4, ring{0.93, 0.032, 0.032}, ring{1.5, 0.028, 0.028}).At(0, 0, 0.05)
}

// longBone is upright, with a knob at each end.
func longBone(bottom, top, radius float32) shape.Shape {
	at := func(y, width float32) ring { return ring{y, width * radius, width * radius} }
	return shape.Tube(bone, 4, ring{bottom - radius}, at(bottom+0.6*radius, 1.45), at(bottom+2.2*radius, 0.8),
		at(top-2.2*radius, 0.85), at(top-0.6*radius, 1.55), ring{top + radius})
}

func loincloth(c rgb) shape.Shape {
	return shape.Fan(c, vec{-0.085, 0.89, -0.115}, vec{0.085, 0.89, -0.115}, vec{0.07, 0.62, -0.13}, vec{0.01, 0.69, -0.13},
		vec{-0.06, 0.58, -0.13}).TwoSided()
}

func axe() shape.Shape {
	bit := shape.Blade(steel, 0.06, vec{0.08, 0.86},
		vec{0.02, 0.79}, vec{0.14, 0.76}, vec{0.22, 0.62}, vec{0.31, 0.77}, vec{0.31, 0.95}, vec{0.22, 1.1}, vec{0.14, 0.96}, vec{0.02, 0.93})
	return shape.Join(bit.Pair(),
		shape.Solid(darkOak, 6, ring{-0.25, 0.024, 0.024}, ring{0.78, 0.024, 0.024}),
		shape.Solid(gold, 6, ring{0.75, 0.04, 0.04}, ring{0.97, 0.04, 0.04}, ring{1.12}))
}

package main

import (
	"github.com/facet/facet/cmd/game/internal/rig"
	"github.com/facet/facet/cmd/game/internal/shape"
)

func chest() *rig.Model {
	const rim = 0.5
	vault := func(c rgb, width, radius float32) shape.Shape {
		var outline []vec
		for i := range 6 {
			turns := float32(i) / 10
			outline = append(outline, vec{radius * shape.Cos(turns), 0.88 * radius * shape.Sin(turns)})
		}
		return shape.Prism(c, width, outline...).Warp(faceRight)
	}
	m := &rig.Model{}
	m.Add("Base", "", vec{},
		shape.Solid(oak.Times(0.86), 4, ring{0, 0.5, 0.3}, ring{0.22, 0.51, 0.31}),
		shape.Tube(oak, 4, ring{0.22, 0.51, 0.31}, ring{rim, 0.52, 0.32}),
		shape.Box(iron, 0.12, 0.44, 0.68).At(0.36, 0.22, 0).Pair(),
		shape.Box(iron, 1.1, 0.07, 0.7).At(0, rim-0.035, 0),
		shape.Tube(gold, 8, ring{rim, 0.46, 0.27}, ring{rim + 0.08, 0.25, 0.14}, ring{rim + 0.1}).Jitter(1, 0.015))
	m.Add("Lid", "Base", vec{0, rim, 0.35},
		vault(oak, 1.04, 0.33).At(0, rim+0.004, 0), vault(iron, 0.12, 0.355).At(0.36, rim+0.002, 0).Pair(),
		shape.Box(gold, 0.17, 0.22, 0.06).At(0, rim, -0.35), shape.Plate(shadow, 0.04, 0.09).At(0, rim-0.02, -0.385))
	m.Clips = []rig.Clip{rig.Sequence("Open", nil,
		rig.Key(0.4, rig.EaseInOut, 0, pose{"Lid": {118}}),
		rig.Key(0.6, rig.EaseInOut, 0, pose{"Lid": {102}}),
	)}
	return m
}

func key() shape.Shape {
	return shape.Join(
		shape.Hoop(gold, 6, 0.105, 0.032).Forward().At(0, 0.463, 0),
		shape.Solid(gold, 6, ring{0, 0.026, 0.026}, ring{0.35, 0.026, 0.026}),
		shape.Box(gold, 0.1, 0.035, 0.07).At(0, 0.29, 0),
		shape.Box(gold, 0.13, 0.045, 0.035).At(0.07, 0.04, 0),
		shape.Box(gold, 0.1, 0.045, 0.035).At(0.055, 0.125, 0),
		shape.Blade(elixir, 0.07, vec{0, 0.463}, vec{0, 0.39}, vec{0.05, 0.463}, vec{0, 0.536}, vec{-0.05, 0.463}).Glowing())
}

func potion() shape.Shape {
	const glass = 0xc9e2ea
	level := ring{0.22, 0.125, 0.125}
	return shape.Join(
		shape.Solid(elixir, 8, ring{0, 0.08, 0.08}, ring{0.06, 0.135, 0.135}, ring{0.15, 0.15, 0.15}, level),
		shape.Tube(glass, 8, level, ring{0.28, 0.05, 0.05}, ring{0.36, 0.045, 0.045}),
		shape.Solid(glass, 8, ring{0.36, 0.065, 0.065}, ring{0.39, 0.065, 0.065}),
		shape.Solid(cork, 6, ring{0.39, 0.038, 0.038}, ring{0.45, 0.046, 0.046}))
}

// relic is a chalice that holds a crystal.
func relic() shape.Shape {
	round := func(y, radius float32) ring { return ring{y, radius, radius} }
	return shape.Join(
		shape.Solid(gold, 8, round(0, 0.15), round(0.03, 0.15), round(0.09, 0.04), round(0.14, 0.035), round(0.17, 0.06),
			round(0.2, 0.035), round(0.27, 0.14), round(0.4, 0.18), round(0.42, 0.2)),
		shape.Hoop(gold, 6, 0.07, 0.016).Forward().At(0.2, 0.3, 0).Pair(),
		backToBack(shape.Spike(crimson, 4, 0.03, 0.04).Rotate(-107, 0, 0).At(0, 0.335, -0.155)),
		shape.Tube(spirit, 6, round(0.42, 0.05), round(0.54, 0.11), ring{0.7}).Glowing())
}

func barrel() shape.Shape {
	const staves = 10
	round := func(y, radius float32) ring { return ring{y, radius, radius} }
	profile := []ring{round(0, 0.32), round(0.36, 0.4), round(0.74, 0.4), round(1.1, 0.32), round(1.1, 0.28), round(1.05, 0.28)}
	var s shape.Shape
	for i := range profile[1:] {
		low := profile[i].Corners(staves)
		high := profile[i+1].Corners(staves)
		for j := range staves {
			next := (j + 1) % staves
			s = append(s, shape.Fan(planks[j%len(planks)], low[j], low[next], high[next], high[j])...)
		}
	}
	return shape.Join(s, shape.Fan(darkOak, profile[len(profile)-1].Corners(staves)...),
		shape.Tube(iron, staves, round(0.17, 0.366), round(0.27, 0.39)),
		shape.Tube(iron, staves, round(0.83, 0.39), round(0.93, 0.366)))
}

func crate() shape.Shape {
	var side shape.Shape
	for i, tint := range planks {
		side = shape.Join(side, shape.Plate(tint.Times(0.85), 0.92, 0.23).At(0, 0.23*float32(i)-0.345, -0.46))
	}
	side = shape.Join(side,
		shape.Box(cork.Times(0.8), 0.13, 1.1, 0.05).Rotate(0, 0, 45).At(0, 0, -0.465),
		shape.Box(cork.Times(0.86), 0.76, 0.12, 0.12).At(0, 0.44, -0.44),
		shape.Box(cork.Times(0.86), 0.76, 0.12, 0.12).At(0, -0.44, -0.44),
		shape.Box(cork.Times(0.78), 0.12, 1, 0.12).At(0.44, 0, -0.44))
	var lid shape.Shape
	for i, tint := range planks {
		lid = shape.Join(lid, shape.Plate(tint, 0.92, 0.23).At(0, 0.23*float32(i)-0.345, -0.48).Rotate(90, 0, 0))
	}
	return shape.Join(backToBack(shape.Join(side, side.Warp(faceRight))), lid, lid.Rotate(180, 0, 0)).At(0, 0.5, 0)
}

func bones() shape.Shape {
	long := func(length, yaw float32) shape.Shape { return longBone(-length/2, length/2, 0.026).Rotate(90, yaw, 0) }
	return shape.Join(
		skull().Scale(0.8, 0.8, 0.8).Rotate(14, 25, 10).At(-0.25, 0, -0.25),
		ribs().Scale(0.9, 0.9, 0.9).Rotate(90, -20, 0).At(0.15, 0.03, -0.05),
		long(0.5, 70).At(-0.3, 0.04, 0.2), long(0.44, 15).At(-0.33, 0.07, 0.25),
		long(0.36, -55).At(0.42, 0.04, -0.3), long(0.3, 100).At(0.3, 0.04, 0.52))
}

package main

import (
	"github.com/facet/facet/cmd/game/internal/rig"
	"github.com/facet/facet/cmd/game/internal/shape"
)

func chest() *rig.Model {
	// vault is half of a barrel along X.
	vault := func(c rgb, width, radius float32) shape.Shape {
		return shape.Solid(c, 8, ring{-width / 2, radius, radius}, ring{width / 2, radius, radius}).Rotate(0, 0, 90).
			Warp(func(p vec) vec { return vec{p[0], max(p[1]*0.8, p[1]*0.02), p[2]} })
	}
	m := &rig.Model{}
	m.Add("Base", "", vec{},
		shape.Solid(wood, 4, ring{0, 0.45, 0.29}, ring{0.4, 0.47, 0.31}),
		shape.Box(gold, 0.11, 0.38, 0.66).At(0.32, 0.19, 0).Pair(),
		shape.Box(bark, 1, 0.06, 0.68).At(0, 0.39, 0),
		shape.Tube(gold, 7, ring{0.42, 0.38, 0.24}, ring{0.56}))
	m.Add("Lid", "Base", vec{0, 0.42, 0.33},
		shape.Join(vault(wood, 0.96, 0.32), vault(gold, 0.11, 0.345).At(0.32, 0, 0).Pair()).At(0, 0.425, 0),
		shape.Box(gold, 0.16, 0.2, 0.06).At(0, 0.42, -0.35), shape.Plate(ink, 0.04, 0.08).At(0, 0.4, -0.385))
	m.Clips = []rig.Clip{rig.Sequence("Open", nil,
		rig.Key(0.32, rig.EaseInOut, 0, pose{"Lid": {122}}),
		rig.Key(0.5, rig.EaseInOut, 0, pose{"Lid": {105}}),
	)}
	return m
}

func ore() shape.Shape {
	nugget := func(seed uint64) shape.Shape { return shape.Lump(orange, seed).Scale(0.12, 0.12, 0.12).Sunlit(gold) }
	return shape.Join(shape.Lump(slate, 51).Scale(0.3, 0.24, 0.28).At(0, 0.19, 0).Sunlit(stone),
		nugget(52).At(0.08, 0.37, -0.06), nugget(53).At(-0.18, 0.25, -0.11), nugget(54).At(0.1, 0.24, 0.19))
}

// hide is a pelt, half rolled up.
func hide() shape.Shape {
	pelt := shape.Fan(tan, vec{0, 0.07, -0.05}, vec{0, 0.04, 0.15}, vec{0.25, 0.04, 0.15}, vec{0.18, 0.04, -0.06}, vec{0.32, 0.02, -0.2},
		vec{0.24, 0.02, -0.28}, vec{0.1, 0.04, -0.21}, vec{0, 0.03, -0.35}).Pair()
	roll := shape.Join(
		shape.Tube(wood, 6, ring{-0.27, 0.12, 0.12}, ring{0.27, 0.12, 0.12}),
		shape.Solid(tan, 6, ring{-0.29, 0.085, 0.085}, ring{-0.27, 0.12, 0.12}),
		shape.Solid(tan, 6, ring{0.27, 0.12, 0.12}, ring{0.29, 0.085, 0.085}),
		shape.Tube(ivory, 6, ring{-0.17, 0.128, 0.128}, ring{-0.11, 0.128, 0.128}),
		shape.Tube(ivory, 6, ring{0.11, 0.128, 0.128}, ring{0.17, 0.128, 0.128}))
	return shape.Join(pelt.TwoSided(), roll.Rotate(0, 0, 90).At(0, 0.15, 0.16))
}

func herb() shape.Shape {
	leaf := shape.Fan(mint, vec{0, 0, 0}, vec{0, 0.26, 0.32}, vec{0.1, 0.22, 0.14}).Pair().TwoSided()
	s := shape.Join(shape.Spike(foliage, 3, 0.02, 0.4), shape.Lump(blossoms, 61).Scale(0.09, 0.1, 0.09).At(0, 0.4, 0))
	for i := range 5 {
		s = shape.Join(s, leaf.Rotate(0, 72*float32(i), 0))
	}
	return s
}

func crystal() shape.Shape {
	return shape.Join(shape.Shard(purple, lilac, 0.11, 0.65),
		shape.Shard(purple, lilac, 0.07, 0.42).Rotate(0, 20, -38).At(0.05, 0.02, 0),
		shape.Shard(purple, lilac, 0.07, 0.38).Rotate(0, 40, 42).At(-0.05, 0.02, 0),
		shape.Shard(purple, lilac, 0.05, 0.3).Rotate(-45, 20, 0).At(0, 0.02, -0.05))
}

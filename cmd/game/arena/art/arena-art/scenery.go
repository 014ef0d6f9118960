package main

import "github.com/facet/facet/cmd/game/internal/shape"

func trunk(height float32) shape.Shape {
	return shape.Tube(bark, 5, ring{-0.2, 0.36, 0.36}, ring{0.35, 0.25, 0.25}, ring{height, 0.2, 0.2})
}

func pine() shape.Shape {
	tier := func(c rgb, seed uint64, y, radius, height float32) shape.Shape {
		return shape.Solid(c, 7, ring{y, radius, radius}, ring{y + height}).Jitter(seed, 0.07).Rotate(0, float32(seed)*26, 0)
	}
	return shape.Join(
		trunk(1), tier(needles, 1, 0.75, 1.15, 1.5), tier(0x257d4e, 2, 1.4, 0.95, 1.3),
		tier(0x2f8c52, 3, 2, 0.72, 1.1), tier(0x3f9c56, 4, 2.6, 0.46, 0.9))
}

func oak() shape.Shape {
	crown := shape.Join(
		shape.Lump(foliage, 11).Scale(1.25, 1.1, 1.25).At(0, 2.5, 0),
		shape.Lump(foliage, 12).Scale(0.9, 0.75, 0.9).At(0.8, 1.95, 0.35),
		shape.Lump(foliage, 13).Scale(0.9, 0.75, 0.9).At(-0.7, 2.05, -0.45))
	return shape.Join(trunk(1.9), crown.Sunlit(0x9cc23e))
}

func rock() shape.Shape {
	return shape.Join(
		shape.Lump(0x7c7a7e, 21).Scale(0.98, 0.85, 0.92).At(0, 0.3, 0),
		shape.Lump(0x7c7a7e, 22).Scale(0.42, 0.36, 0.42).At(0.55, 0.1, -0.5)).Sunlit(0xb0aba0)
}

func bush() shape.Shape {
	leaves := shape.Join(
		shape.Lump(needles, 31).Scale(0.58, 0.52, 0.58).At(0, 0.32, 0),
		shape.Lump(needles, 32).Scale(0.42, 0.36, 0.42).At(0.45, 0.2, 0.15),
		shape.Lump(needles, 33).Scale(0.38, 0.32, 0.38).At(-0.4, 0.18, -0.2))
	return leaves.Sunlit(0x55a040)
}

func flowers() shape.Shape {
	var s shape.Shape
	for i, c := range []rgb{ivory, gold, blossoms} {
		height := 0.24 + 0.06*float32(i)
		stem := shape.Fan(foliage, vec{-0.02, 0, 0}, vec{0.02, 0, 0}, vec{0, height, 0}).TwoSided()
		head := shape.Join(
			shape.Fan(c, ring{height, 0.075, 0.075}.Corners(5)...).TwoSided(),
			shape.Fan(orange, ring{height + 0.01, 0.02, 0.02}.Corners(3)...))
		blade := shape.Fan(moss, vec{-0.04, 0, 0}, vec{0.04, 0, 0}, vec{0, 0.24, 0.18}).TwoSided()
		flower := shape.Join(stem, head).Rotate(14, 0, 0).At(0, 0, 0.06)
		plant := shape.Join(flower, blade.Rotate(0, 45, 0), blade.Rotate(0, -50, 0))
		s = shape.Join(s, plant.Rotate(0, 120*float32(i), 0))
	}
	return s
}

func pillar() shape.Shape {
	broken := shape.Solid(marble, 8, ring{1.55, 0.41, 0.41}, ring{2.55, 0.39, 0.39}).Warp(func(p vec) vec {
		if p[1] > 2 {
			p[1] += 0.45*p[0] + 0.1*shape.Sin(2.3*p[2])
		}
		return p
	})
	return shape.Join(
		shape.Solid(stone, 4, ring{-0.2, 0.55, 0.55}, ring{0.22, 0.55, 0.55}).Sunlit(0x8fa662),
		shape.Solid(marble, 8, ring{0.22, 0.52, 0.52}, ring{0.36, 0.52, 0.52}, ring{0.46, 0.43, 0.43}),
		shape.Solid(0xc9bda2, 8, ring{0.46, 0.43, 0.43}, ring{1.47, 0.42, 0.42}, ring{1.55, 0.35, 0.35}),
		broken.Rotate(0, 12, 0).At(0.03, 0, 0),
		shape.Lump(foliage, 41).Scale(0.26, 0.24, 0.26).At(0.34, 0.32, -0.34).Sunlit(moss))
}

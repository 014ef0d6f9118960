package main

func trunk(height float32) shape {
	return tube(bark, 5, ring{-0.2, 0.36, 0.36}, ring{0.35, 0.25, 0.25}, ring{height, 0.2, 0.2})
}

func pine() shape {
	tier := func(c rgb, seed uint64, y, radius, height float32) shape {
		return solid(c, 7, ring{y, radius, radius}, ring{y: y + height}).jitter(seed, 0.07).rotate(0, float32(seed)*26, 0)
	}
	return join(
		trunk(1), tier(needles, 1, 0.75, 1.15, 1.5), tier(0x257d4e, 2, 1.4, 0.95, 1.3),
		tier(0x2f8c52, 3, 2, 0.72, 1.1), tier(0x3f9c56, 4, 2.6, 0.46, 0.9))
}

func oak() shape {
	crown := join(
		lump(foliage, 11).scale(1.25, 1.1, 1.25).at(0, 2.5, 0),
		lump(foliage, 12).scale(0.9, 0.75, 0.9).at(0.8, 1.95, 0.35),
		lump(foliage, 13).scale(0.9, 0.75, 0.9).at(-0.7, 2.05, -0.45))
	return join(trunk(1.9), crown.sunlit(0x9cc23e))
}

func rock() shape {
	return join(
		lump(0x7c7a7e, 21).scale(0.98, 0.85, 0.92).at(0, 0.3, 0),
		lump(0x7c7a7e, 22).scale(0.42, 0.36, 0.42).at(0.55, 0.1, -0.5)).sunlit(0xb0aba0)
}

func bush() shape {
	leaves := join(
		lump(needles, 31).scale(0.58, 0.52, 0.58).at(0, 0.32, 0),
		lump(needles, 32).scale(0.42, 0.36, 0.42).at(0.45, 0.2, 0.15),
		lump(needles, 33).scale(0.38, 0.32, 0.38).at(-0.4, 0.18, -0.2))
	return leaves.sunlit(0x55a040)
}

func flowers() shape {
	var s shape
	for i, c := range []rgb{ivory, gold, blossoms} {
		height := 0.24 + 0.06*float32(i)
		stem := fan(foliage, vec{-0.02, 0, 0}, vec{0.02, 0, 0}, vec{0, height, 0}).twoSided()
		head := join(
			fan(c, ring{height, 0.075, 0.075}.corners(5)...).twoSided(),
			fan(orange, ring{height + 0.01, 0.02, 0.02}.corners(3)...))
		blade := fan(moss, vec{-0.04, 0, 0}, vec{0.04, 0, 0}, vec{0, 0.24, 0.18}).twoSided()
		flower := join(stem, head).rotate(14, 0, 0).at(0, 0, 0.06)
		plant := join(flower, blade.rotate(0, 45, 0), blade.rotate(0, -50, 0))
		s = join(s, plant.rotate(0, 120*float32(i), 0))
	}
	return s
}

func pillar() shape {
	broken := solid(marble, 8, ring{1.55, 0.41, 0.41}, ring{2.55, 0.39, 0.39}).warp(func(p vec) vec {
		if p[1] > 2 {
			p[1] += 0.45*p[0] + 0.1*sin(2.3*p[2])
		}
		return p
	})
	return join(
		solid(stone, 4, ring{-0.2, 0.55, 0.55}, ring{0.22, 0.55, 0.55}).sunlit(0x8fa662),
		solid(marble, 8, ring{0.22, 0.52, 0.52}, ring{0.36, 0.52, 0.52}, ring{0.46, 0.43, 0.43}),
		solid(0xc9bda2, 8, ring{0.46, 0.43, 0.43}, ring{1.47, 0.42, 0.42}, ring{1.55, 0.35, 0.35}),
		broken.rotate(0, 12, 0).at(0.03, 0, 0),
		lump(foliage, 41).scale(0.26, 0.24, 0.26).at(0.34, 0.32, -0.34).sunlit(moss))
}

package main

func chest() *model {
	// vault is half of a barrel along X.
	vault := func(c rgb, width, radius float32) shape {
		return solid(c, 8, ring{-width / 2, radius, radius}, ring{width / 2, radius, radius}).rotate(0, 0, 90).
			warp(func(p vec) vec { return vec{p[0], max(p[1]*0.8, p[1]*0.02), p[2]} })
	}
	m := &model{}
	m.add("Base", "", vec{},
		solid(wood, 4, ring{0, 0.45, 0.29}, ring{0.4, 0.47, 0.31}),
		box(gold, 0.11, 0.38, 0.66).at(0.32, 0.19, 0).pair(),
		box(bark, 1, 0.06, 0.68).at(0, 0.39, 0),
		tube(gold, 7, ring{0.42, 0.38, 0.24}, ring{y: 0.56}))
	m.add("Lid", "Base", vec{0, 0.42, 0.33},
		join(vault(wood, 0.96, 0.32), vault(gold, 0.11, 0.345).at(0.32, 0, 0).pair()).at(0, 0.425, 0),
		box(gold, 0.16, 0.2, 0.06).at(0, 0.42, -0.35), plate(ink, 0.04, 0.08).at(0, 0.4, -0.385))
	m.clips = []clip{{"Open", []keyframe{{}, {0.32, easeInOut, 0, pose{"Lid": {122}}}, {0.5, easeInOut, 0, pose{"Lid": {105}}}}}}
	return m
}

func ore() shape {
	nugget := func(seed uint64) shape { return lump(orange, seed).scale(0.12, 0.12, 0.12).sunlit(gold) }
	return join(lump(slate, 51).scale(0.3, 0.24, 0.28).at(0, 0.19, 0).sunlit(stone),
		nugget(52).at(0.08, 0.37, -0.06), nugget(53).at(-0.18, 0.25, -0.11), nugget(54).at(0.1, 0.24, 0.19))
}

// hide is a pelt, half rolled up.
func hide() shape {
	pelt := fan(tan, vec{0, 0.07, -0.05}, vec{0, 0.04, 0.15}, vec{0.25, 0.04, 0.15}, vec{0.18, 0.04, -0.06}, vec{0.32, 0.02, -0.2},
		vec{0.24, 0.02, -0.28}, vec{0.1, 0.04, -0.21}, vec{0, 0.03, -0.35}).pair()
	roll := join(
		tube(wood, 6, ring{-0.27, 0.12, 0.12}, ring{0.27, 0.12, 0.12}),
		solid(tan, 6, ring{-0.29, 0.085, 0.085}, ring{-0.27, 0.12, 0.12}),
		solid(tan, 6, ring{0.27, 0.12, 0.12}, ring{0.29, 0.085, 0.085}),
		tube(ivory, 6, ring{-0.17, 0.128, 0.128}, ring{-0.11, 0.128, 0.128}),
		tube(ivory, 6, ring{0.11, 0.128, 0.128}, ring{0.17, 0.128, 0.128}))
	return join(pelt.twoSided(), roll.rotate(0, 0, 90).at(0, 0.15, 0.16))
}

func herb() shape {
	leaf := fan(mint, vec{0, 0, 0}, vec{0, 0.26, 0.32}, vec{0.1, 0.22, 0.14}).pair().twoSided()
	s := join(spike(foliage, 3, 0.02, 0.4), lump(blossoms, 61).scale(0.09, 0.1, 0.09).at(0, 0.4, 0))
	for i := range 5 {
		s = join(s, leaf.rotate(0, 72*float32(i), 0))
	}
	return s
}

func crystal() shape {
	return join(shard(purple, lilac, 0.11, 0.65),
		shard(purple, lilac, 0.07, 0.42).rotate(0, 20, -38).at(0.05, 0.02, 0),
		shard(purple, lilac, 0.07, 0.38).rotate(0, 40, 42).at(-0.05, 0.02, 0),
		shard(purple, lilac, 0.05, 0.3).rotate(-45, 20, 0).at(0, 0.02, -0.05))
}

package main

func boss() *model {
	boulder := func(seed uint64, x, y, z float32) shape { return lump(basalt, seed).scale(x, y, z).sunlit(pumice) }
	gem := func(radius, height float32) shape { return shard(purple, lilac, radius, height) }
	m := &model{}
	m.add("Hips", "", vec{0, 1.35, 0}, lump(slate, 1).scale(0.75, 0.5, 0.58).at(0, 1.4, 0))
	m.add("Chest", "Hips", vec{0, 1.6, 0},
		solid(basalt, 6, ring{1.55, 0.45, 0.38}, ring{2.2, 0.85, 0.66}, ring{2.8, 0.92, 0.68}, ring{3.15, 0.55, 0.42}).
			jitter(2, 0.06).sunlit(pumice),
		spike(lilac, 4, 0.22, 0.3).rotate(0, 45, 0).forward().scale(1, 1.3, 1).at(0, 2.35, -0.68),
		gem(0.24, 1.25).rotate(20, 0, 0).at(0, 2.83, 0.3),
		join(gem(0.18, 0.95).rotate(32, 0, -28).at(0.35, 2.8, 0.35), gem(0.16, 0.8).rotate(65, 0, -22).at(0.3, 2.35, 0.5)).pair())
	m.add("Head", "Chest", vec{0, 2.95, -0.4},
		solid(slate, 4, ring{2.78, 0.3, 0.3}, ring{3.35, 0.36, 0.3}).at(0, 0, -0.55),
		solid(basalt, 4, ring{3.26, 0.42, 0.35}, ring{3.48, 0.3, 0.25}).jitter(3, 0.03).sunlit(pumice).at(0, 0, -0.54),
		box(basalt, 0.7, 0.2, 0.5).jitter(4, 0.03).at(0, 2.84, -0.7),
		box(lilac, 0.2, 0.12, 0.1).rotate(0, 0, 15).at(0.17, 3.12, -0.85).pair(),
		gem(0.08, 0.36).rotate(-15, 0, 0).at(0, 3.44, -0.62))
	m.addPair("Arm.R", "Chest", vec{1.15, 2.75, 0},
		boulder(5, 0.62, 0.55, 0.6).at(1.22, 2.85, 0),
		lump(slate, 6).scale(0.36, 0.55, 0.36).at(1.35, 2.2, 0),
		gem(0.15, 0.7).rotate(0, 0, -25).at(1.3, 3.15, 0), gem(0.11, 0.5).rotate(15, 0, -60).at(1.55, 3, 0.1))
	m.addPair("Forearm.R", "Arm.R", vec{1.38, 1.9, 0},
		solid(basalt, 5, ring{1.05, 0.36, 0.36}, ring{1.35, 0.42, 0.42}, ring{1.95, 0.26, 0.26}).jitter(7, 0.05).at(1.4, 0, 0),
		boulder(8, 0.52, 0.48, 0.52).at(1.4, 0.8, -0.04),
		gem(0.11, 0.55).rotate(0, 0, -50).at(1.68, 1.35, 0))
	m.addPair("Thigh.R", "Hips", vec{0.48, 1.25, 0}, lump(slate, 9).scale(0.38, 0.5, 0.4).at(0.52, 0.98, 0))
	m.addPair("Shin.R", "Thigh.R", vec{0.54, 0.72, 0},
		solid(basalt, 5, ring{0, 0.38, 0.46}, ring{0.25, 0.36, 0.42}, ring{0.78, 0.25, 0.27}).sunlit(pumice).at(0.56, 0, -0.05))
	m.clips = bossClips()
	return m
}

func bossClips() []clip {
	stand := pose{"Chest": {-6}, "Head": {8}, "Arm": {8, 0, 8}, "Forearm": {20}, "Thigh": {8, 0, 4}, "Shin": {-12}}
	windUp := stand.with(pose{
		"Chest": {12, -38}, "Head": {-5, 30}, "Arm.R": {150, -40, 15}, "Forearm.R": {65},
		"Arm.L": {40, 0, 20}, "Thigh.L": {35, 0, 6}, "Shin.L": {-40},
	})
	blow := stand.with(pose{
		"Chest": {-32, 24}, "Head": {25, -18}, "Arm.R": {80, 0}, "Forearm.R": {5}, "Arm.L": {-15, 0, 20},
		"Thigh.L": {38, 0, 6}, "Shin.L": {-38}, "Thigh.R": {-15, 0, 6},
	})
	crouch := pose{"Chest": {-22}, "Arm": {-10, 0, 20}, "Forearm": {40}, "Thigh": {32, 0, 10}, "Shin": {-50}}
	raised := pose{"Chest": {14}, "Head": {18}, "Arm": {160, 0, 14}, "Forearm": {20}, "Thigh": {0, 0, 8}}
	smash := pose{"Hips": {-15}, "Chest": {-36}, "Head": {35}, "Arm": {91, 16}, "Forearm": {5}, "Thigh": {62, 0, 14}, "Shin": {-62}}
	reel := stand.with(pose{"Chest": {22, 15}, "Head": {28}, "Arm": {30, 0, 55}, "Forearm": {45}})
	kneel := pose{"Chest": {-15}, "Head": {-25}, "Arm": {25, 0, 30}, "Forearm": {35}, "Thigh": {15, 0, 8}, "Shin": {-100}}
	fallen := pose{"Hips": {-84}, "Head": {45, 25}, "Arm.R": {8, 0, 120}, "Arm.L": {8, 0, 35}, "Thigh": {18, 0, 14}, "Shin": {-20}}
	return []clip{
		loop("Idle", 3, func(t float32) (float32, pose) {
			return 0,
				stand.with(pose{
					"Chest":   {-6 + 3*sin(t)},
					"Head":    {8, 10 * cos(t)},
					"Arm":     {8 - 3*sin(t-0.1), 0, 9 + 2*sin(t)},
					"Forearm": {20 + 5*sin(t-0.2)},
				})
		}),
		loop("Run", 1.1, func(t float32) (float32, pose) {
			return 0, stride(t, 30).with(pose{
				"Hips": {-4, 0, 4 * cos(t)}, "Chest": {-10, -12 * sin(t)}, "Head": {14, 10 * sin(t)}, "Forearm": {32},
				"Arm.R": {10 - 28*sin(t), 0, 10}, "Arm.L": {10 + 28*sin(t), 0, 10},
			})
		}),
		{"Attack", []keyframe{
			{pose: stand},
			{0.62, easeInOut, 0, windUp},
			{0.8, easeIn, 0, blow},
			{1, easeOut, 0, blow.with(pose{"Chest": {-38, 34}, "Arm.R": {70, 8}})},
			{1.4, easeInOut, 0, stand},
		}},
		{"Skill", []keyframe{
			{pose: stand},
			{0.3, easeInOut, 0, crouch},
			{0.9, easeInOut, 0, raised},
			{1.22, easeInOut, 0.25, raised.with(pose{"Chest": {22}, "Arm": {172, 0, 4}, "Forearm": {40}})},
			{1.4, easeIn, -0.05, smash},
			{1.6, easeOut, -0.05, smash.with(pose{"Chest": {-41}, "Head": {22}, "Arm": {99, 16}})},
			{2, easeInOut, 0, stand},
		}},
		{"Death", []keyframe{
			{pose: stand},
			{0.35, easeOut, 0, reel},
			{0.9, easeInOut, 0, kneel},
			{1.45, easeIn, -0.25, fallen},
			{1.6, easeOut, -0.1, fallen.with(pose{"Shin": {-50}})},
			{1.8, easeIn, -0.25, fallen},
		}},
	}
}

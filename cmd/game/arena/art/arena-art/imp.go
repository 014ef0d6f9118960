package main

func imp() *model {
	m := &model{}
	m.add("Hips", "", vec{0, 0.3, 0}, solid(wine, 5, ring{0.21, 0.17, 0.14}, ring{0.34, 0.17, 0.15}))
	m.add("Chest", "Hips", vec{0, 0.32, 0}, tube(red, 5, ring{0.3, 0.15, 0.14}, ring{0.55, 0.22, 0.16}, ring{y: 0.68}))
	eye := fan(gold, vec{0.125, 0.765, -0.2}, vec{0.03, 0.755, -0.2}, vec{0.025, 0.785, -0.2}, vec{0.135, 0.845, -0.2})
	m.add("Head", "Chest", vec{0, 0.6, -0.02},
		solid(red, 4, ring{0.58, 0.14, 0.15}, ring{0.68, 0.2, 0.17}, ring{0.85, 0.2, 0.17}, ring{0.93, 0.13, 0.11}).
			at(0, 0, -0.025),
		plate(ink, 0.22, 0.05).at(0, 0.705, -0.2),
		join(eye, fan(ivory, vec{0.1, 0.68, -0.205}, vec{0.05, 0.68, -0.205}, vec{0.08, 0.745, -0.205}),
			strut(ivory, 3, vec{0.12, 0.85, -0.04}, vec{0.27, 0.97, -0.05}, 0.045, 0.035),
			strut(ivory, 3, vec{0.255, 0.94, -0.05}, vec{0.24, 1.13, -0.09}, 0.036, 0),
			fan(orange, vec{0.19, 0.7, -0.05}, vec{0.36, 0.82, 0.06}, vec{0.19, 0.81, 0}).twoSided()).pair())
	m.addPair("Arm.R", "Chest", vec{0.22, 0.55, 0},
		tube(red, 4, ring{0.37, 0.045, 0.045}, ring{0.56, 0.065, 0.065}, ring{y: 0.61}).at(0.26, 0, 0))
	m.addPair("Forearm.R", "Arm.R", vec{0.26, 0.4, 0},
		solid(wine, 4, ring{0.17, 0.07, 0.07}, ring{0.25, 0.1, 0.1}, ring{y: 0.46}).at(0.26, 0, 0))
	m.addPair("Thigh.R", "Hips", vec{0.1, 0.27, 0},
		tube(red, 4, ring{0.05, 0.045, 0.045}, ring{0.27, 0.07, 0.07}).at(0.11, 0, 0),
		solid(ink, 4, ring{0, 0.075, 0.11}, ring{y: 0.14}).at(0.11, 0, -0.02))
	m.add("Tail", "Hips", vec{0, 0.28, 0.12},
		strut(red, 3, vec{0, 0.28, 0.1}, vec{0, 0.4, 0.42}, 0.03, 0.012),
		strut(wine, 3, vec{0, 0.38, 0.38}, vec{0, 0.5, 0.55}, 0.045, 0).twoSided())
	m.loosen("Tail")
	m.clips = impClips()
	return m
}

func impClips() []clip {
	stand := pose{"Chest": {-8}, "Head": {14}, "Arm": {15, 0, 28}, "Forearm": {65}, "Thigh": {0, 0, 8}}
	windUp := stand.with(pose{
		"Chest": {18, -50}, "Head": {-5, 40}, "Arm.R": {-60, 0, 75}, "Forearm.R": {90}, "Arm.L": {70, 0, 15},
		"Thigh.L": {35, 0, 8}, "Tail": {-30},
	})
	punch := stand.with(pose{
		"Hips": {-14}, "Chest": {-12, 35}, "Head": {22, -30}, "Arm.R": {115, -22}, "Forearm.R": {0},
		"Arm.L": {-40, 0, 35}, "Thigh.R": {45}, "Thigh.L": {-22},
	})
	squat := stand.with(pose{"Chest": {-30}, "Head": {0}, "Arm": {40, 0, 5}, "Forearm": {100}, "Thigh": {10, 0, 35}})
	taunt := pose{"Chest": {15}, "Head": {22}, "Arm": {0, 0, 130}, "Forearm": {30}, "Thigh": {-15, 0, 25}, "Tail": {-35}}
	reel := pose{"Hips": {40}, "Chest": {15}, "Head": {20}, "Arm": {70, 0, 45}, "Thigh": {20, 0, 15}}
	fallen := pose{"Hips": {88}, "Head": {0, 30}, "Arm": {-12, 0, 80}, "Forearm": {10}, "Thigh": {-5, 0, 22}, "Tail": {85}}
	return []clip{
		loop("Idle", 1.2, func(t float32) (float32, pose) {
			return 0.012 + 0.012*sin(2*t), stand.with(pose{
				"Chest":   {-8, 8 * sin(t), 3 * cos(t)},
				"Head":    {14, -6 * sin(t-0.1)},
				"Forearm": {65 + 12*sin(2*t-0.2)},
				"Tail":    {0, 30 * sin(t-0.2)},
			})
		}),
		loop("Run", 0.45, func(t float32) (float32, pose) {
			return 0.04 - 0.04*cos(2*t), pose{
				"Hips":    {-10, 0, 5 * sin(t)},
				"Chest":   {-10, -16 * sin(t)},
				"Head":    {22, 12 * sin(t)},
				"Forearm": {65},
				"Tail":    {0, 25 * cos(t)},
				"Arm.R":   {10 - 55*sin(t), 0, 28},
				"Arm.L":   {10 + 55*sin(t), 0, 28},
				"Thigh.R": {10 + 55*sin(t)},
				"Thigh.L": {10 - 55*sin(t)},
			}
		}),
		{"Attack", []keyframe{
			{pose: stand},
			{0.38, easeOut, 0, windUp},
			{0.5, easeIn, 0.04, punch},
			{0.62, easeOut, 0, punch.with(pose{"Chest": {-22, 52}, "Arm.R": {105, -10}})},
			{0.9, easeInOut, 0, stand},
		}},
		{"Skill", []keyframe{
			{pose: stand},
			{0.25, easeInOut, 0, squat},
			{0.5, easeOut, 0.35, taunt},
			{0.68, easeIn, 0, squat},
			{0.9, easeInOut, 0, stand},
		}},
		{"Death", []keyframe{
			{pose: stand},
			{0.2, easeOut, 0.25, reel},
			{0.45, easeIn, 0, fallen},
			{0.6, easeOut, 0.06, fallen.with(pose{"Thigh": {55, 0, 22}, "Arm": {25, 0, 80}})},
			{0.8, easeIn, -0.02, fallen},
		}},
	}
}

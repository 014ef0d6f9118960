package main

func wolf() *model {
	m := &model{}
	m.add("Hips", "", vec{0, 0.5, 0.1},
		solid(fur, 6, ring{-0.44, 0.09, 0.09}, ring{-0.3, 0.15, 0.14}, ring{0.05, 0.13, 0.12}).forward().at(0, 0.5, 0))
	m.add("Chest", "Hips", vec{0, 0.52, 0},
		solid(darkFur, 6, ring{y: -0.16}, ring{0.08, 0.22, 0.21}, ring{0.34, 0.16, 0.17}).forward().at(0, 0.54, 0),
		spike(purple, 3, 0.045, 0.2).rotate(40, 0, 0).at(0, 0.71, -0.19),
		spike(purple, 3, 0.045, 0.2).rotate(50, 0, 0).at(0, 0.69, -0.05),
		spike(purple, 3, 0.04, 0.18).rotate(55, 0, 0).at(0, 0.61, 0.08))
	m.add("Head", "Chest", vec{0, 0.62, -0.3},
		solid(fur, 4, ring{0.27, 0.1, 0.1}, ring{0.39, 0.17, 0.125}, ring{0.54, 0.09, 0.075}).forward().at(0, 0.66, 0),
		solid(paleFur, 4, ring{0.52, 0.075, 0.05}, ring{0.72, 0.05, 0.035}).forward().at(0, 0.645, 0),
		box(ink, 0.07, 0.055, 0.05).at(0, 0.67, -0.72),
		join(spike(darkFur, 3, 0.04, 0.17).rotate(0, 0, -15).at(0.1, 0.75, -0.37),
			fan(red, vec{0.025, 0.745, -0.53}, vec{0.05, 0.768, -0.46}, vec{0.125, 0.776, -0.44}, vec{0.095, 0.749, -0.52}),
			spike(white, 3, 0.012, 0.07).rotate(180, 0, 0).at(0.04, 0.61, -0.67)).pair())
	m.add("Jaw", "Head", vec{0, 0.58, -0.46},
		solid(paleFur, 4, ring{0.44, 0.07, 0.03}, ring{0.68, 0.035, 0.018}).forward().at(0, 0.57, 0),
		plate(red, 0.07, 0.17).rotate(93, 0, 0).rotate(-6, 0, 0).at(0, 0.6, -0.57))
	m.add("Tail", "Hips", vec{0, 0.55, 0.4},
		join(
			tube(darkFur, 4, ring{0, 0.03, 0.03}, ring{0.22, 0.075, 0.075}),
			tube(paleFur, 4, ring{0.22, 0.075, 0.075}, ring{y: 0.42})).rotate(68, 0, 0).at(0, 0.54, 0.38))
	for _, leg := range []struct {
		upper, lower, parent string
		z                    float32
	}{{"Arm.R", "Forearm.R", "Chest", -0.2}, {"Thigh.R", "Shin.R", "Hips", 0.3}} {
		m.addPair(leg.upper, leg.parent, vec{0.12, 0.48, leg.z},
			tube(fur, 4, ring{0.22, 0.04, 0.045}, ring{0.47, 0.06, 0.095}, ring{y: 0.58}).at(0.125, 0, leg.z))
		m.addPair(leg.lower, leg.upper, vec{0.125, 0.25, leg.z},
			solid(darkFur, 4, ring{0, 0.055, 0.07}, ring{0.27, 0.035, 0.035}).at(0.125, 0, leg.z-0.005))
	}
	m.loosen("Tail")
	m.clips = wolfClips()
	return m
}

func wolfClips() []clip {
	stand := pose{"Thigh": {10}, "Shin": {-20}}
	crouch := pose{
		"Hips": {-8}, "Head": {-5}, "Jaw": {-15}, "Arm": {-35}, "Forearm": {105}, "Thigh": {55},
		"Shin": {-85}, "Tail": {-35},
	}
	pounce := pose{
		"Hips": {18}, "Head": {10}, "Jaw": {-50}, "Arm": {70}, "Forearm": {-30}, "Thigh": {-50},
		"Shin": {-10}, "Tail": {10},
	}
	bite := pose{"Hips": {-6}, "Head": {-14}, "Arm": {40}, "Thigh": {-35}, "Shin": {-15}, "Tail": {-25}}
	howl := pose{"Hips": {22}, "Chest": {8}, "Head": {35}, "Jaw": {-32}, "Arm": {-28}, "Thigh": {40}, "Shin": {-115}, "Tail": {-15}}
	fallen := pose{
		"Hips": {0, 0, 86}, "Head": {-15}, "Jaw": {-22}, "Arm.R": {28, 0, -22}, "Forearm": {-25},
		"Thigh.R": {-25, 0, -22}, "Shin": {-20}, "Tail": {40},
	}
	return []clip{
		loop("Idle", 1.6, func(t float32) (float32, pose) {
			return 0,
				stand.with(pose{
					"Chest": {1.5 * sin(2*t)}, "Head": {3 * sin(2*t-0.2), 12 * sin(t)}, "Jaw": {-10 - 6*sin(2*t)},
					"Tail": {5, 22 * sin(t-0.2)},
				})
		}),
		loop("Run", 0.45, func(t float32) (float32, pose) {
			return 0.05 + 0.05*sin(t), pose{
				"Hips": {8 * cos(t)}, "Chest": {5 * sin(t)}, "Head": {-6 - 8*cos(t)}, "Jaw": {-15}, "Tail": {12 + 18*sin(t-0.2)},
				"Arm.R": {10 + 52*sin(t)}, "Arm.L": {10 + 52*sin(t-0.1)}, "Forearm": {-35 - 35*cos(t)},
				"Thigh.R": {-50 * sin(t)}, "Thigh.L": {-50 * sin(t-0.1)}, "Shin": {-30 + 28*cos(t)},
			}
		}),
		{"Attack", []keyframe{
			{pose: stand},
			{0.28, easeOut, 0, crouch},
			{0.42, easeInOut, 0.14, pounce},
			{0.5, easeIn, 0.02, bite},
			{0.64, easeOut, 0, bite.with(pose{"Head": {-22, 22, 25}, "Arm": {20}, "Thigh": {-10}})},
			{0.9, easeInOut, 0, stand},
		}},
		{"Skill", []keyframe{
			{pose: stand},
			{0.2, easeInOut, 0, crouch},
			{0.5, easeOut, 0, howl},
			{0.9, easeInOut, 0, howl.with(pose{"Head": {45}})},
			{1.2, easeInOut, 0, stand},
		}},
		{"Death", []keyframe{
			{pose: stand},
			{0.18, easeOut, 0.12, pounce.with(pose{"Hips": {20, 0, 20}})},
			{0.46, easeIn, -0.03, fallen},
			{0.6, easeOut, 0.03, fallen.with(pose{"Hips": {0, 0, 105}})},
			{0.8, easeInOut, -0.05, fallen},
		}},
	}
}

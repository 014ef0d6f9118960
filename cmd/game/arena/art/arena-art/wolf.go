package main

import (
	"github.com/facet/facet/cmd/game/internal/rig"
	"github.com/facet/facet/cmd/game/internal/shape"
)

func wolf() *rig.Model {
	m := &rig.Model{}
	m.Add("Hips", "", vec{0, 0.5, 0.1},
		shape.Solid(fur, 6, ring{-0.44, 0.09, 0.09}, ring{-0.3, 0.15, 0.14}, ring{0.05, 0.13, 0.12}).Forward().At(0, 0.5, 0))
	m.Add("Chest", "Hips", vec{0, 0.52, 0},
		shape.Solid(darkFur, 6, ring{-0.16}, ring{0.08, 0.22, 0.21}, ring{0.34, 0.16, 0.17}).Forward().At(0, 0.54, 0),
		shape.Spike(purple, 3, 0.045, 0.2).Rotate(40, 0, 0).At(0, 0.71, -0.19),
		shape.Spike(purple, 3, 0.045, 0.2).Rotate(50, 0, 0).At(0, 0.69, -0.05),
		shape.Spike(purple, 3, 0.04, 0.18).Rotate(55, 0, 0).At(0, 0.61, 0.08))
	m.Add("Head", "Chest", vec{0, 0.62, -0.3},
		shape.Solid(fur, 4, ring{0.27, 0.1, 0.1}, ring{0.39, 0.17, 0.125}, ring{0.54, 0.09, 0.075}).Forward().At(0, 0.66, 0),
		shape.Solid(paleFur, 4, ring{0.52, 0.075, 0.05}, ring{0.72, 0.05, 0.035}).Forward().At(0, 0.645, 0),
		shape.Box(ink, 0.07, 0.055, 0.05).At(0, 0.67, -0.72),
		shape.Join(shape.Spike(darkFur, 3, 0.04, 0.17).Rotate(0, 0, -15).At(0.1, 0.75, -0.37),
			shape.Fan(red, vec{0.025, 0.745, -0.53}, vec{0.05, 0.768, -0.46}, vec{0.125, 0.776, -0.44}, vec{0.095, 0.749, -0.52}),
			shape.Spike(white, 3, 0.012, 0.07).Rotate(180, 0, 0).At(0.04, 0.61, -0.67)).Pair())
	m.Add("Jaw", "Head", vec{0, 0.58, -0.46},
		shape.Solid(paleFur, 4, ring{0.44, 0.07, 0.03}, ring{0.68, 0.035, 0.018}).Forward().At(0, 0.57, 0),
		shape.Plate(red, 0.07, 0.17).Rotate(93, 0, 0).Rotate(-6, 0, 0).At(0, 0.6, -0.57))
	m.Add("Tail", "Hips", vec{0, 0.55, 0.4},
		shape.Join(
			shape.Tube(darkFur, 4, ring{0, 0.03, 0.03}, ring{0.22, 0.075, 0.075}),
			shape.Tube(paleFur, 4, ring{0.22, 0.075, 0.075}, ring{0.42})).Rotate(68, 0, 0).At(0, 0.54, 0.38))
	for _, leg := range []struct {
		upper, lower, parent string
		z                    float32
	}{{"Arm.R", "Forearm.R", "Chest", -0.2}, {"Thigh.R", "Shin.R", "Hips", 0.3}} {
		m.AddPair(leg.upper, leg.parent, vec{0.12, 0.48, leg.z},
			shape.Tube(fur, 4, ring{0.22, 0.04, 0.045}, ring{0.47, 0.06, 0.095}, ring{0.58}).At(0.125, 0, leg.z))
		m.AddPair(leg.lower, leg.upper, vec{0.125, 0.25, leg.z},
			shape.Solid(darkFur, 4, ring{0, 0.055, 0.07}, ring{0.27, 0.035, 0.035}).At(0.125, 0, leg.z-0.005))
	}
	m.Loosen("Tail")
	m.Clips = wolfClips()
	return m
}

func wolfClips() []rig.Clip {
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
	return []rig.Clip{
		rig.Loop("Idle", 1.6, func(t float32) (float32, pose) {
			return 0,
				stand.With(pose{
					"Chest": {1.5 * shape.Sin(2*t)}, "Head": {3 * shape.Sin(2*t-0.2), 12 * shape.Sin(t)}, "Jaw": {-10 - 6*shape.Sin(2*t)},
					"Tail": {5, 22 * shape.Sin(t-0.2)},
				})
		}),
		rig.Loop("Run", 0.45, func(t float32) (float32, pose) {
			return 0.05 + 0.05*shape.Sin(t), pose{
				"Hips": {8 * shape.Cos(t)}, "Chest": {5 * shape.Sin(t)},
				"Head": {-6 - 8*shape.Cos(t)}, "Jaw": {-15}, "Tail": {12 + 18*shape.Sin(t-0.2)},
				"Arm.R": {10 + 52*shape.Sin(t)}, "Arm.L": {10 + 52*shape.Sin(t-0.1)}, "Forearm": {-35 - 35*shape.Cos(t)},
				"Thigh.R": {-50 * shape.Sin(t)}, "Thigh.L": {-50 * shape.Sin(t-0.1)}, "Shin": {-30 + 28*shape.Cos(t)},
			}
		}),
		rig.Sequence("Attack", stand,
			rig.Key(0.28, rig.EaseOut, 0, crouch),
			rig.Key(0.42, rig.EaseInOut, 0.14, pounce),
			rig.Key(0.5, rig.EaseIn, 0.02, bite),
			rig.Key(0.64, rig.EaseOut, 0, bite.With(pose{"Head": {-22, 22, 25}, "Arm": {20}, "Thigh": {-10}})),
			rig.Key(0.9, rig.EaseInOut, 0, stand),
		),
		rig.Sequence("Skill", stand,
			rig.Key(0.2, rig.EaseInOut, 0, crouch),
			rig.Key(0.5, rig.EaseOut, 0, howl),
			rig.Key(0.9, rig.EaseInOut, 0, howl.With(pose{"Head": {45}})),
			rig.Key(1.2, rig.EaseInOut, 0, stand),
		),
		rig.Sequence("Death", stand,
			rig.Key(0.18, rig.EaseOut, 0.12, pounce.With(pose{"Hips": {20, 0, 20}})),
			rig.Key(0.46, rig.EaseIn, -0.03, fallen),
			rig.Key(0.6, rig.EaseOut, 0.03, fallen.With(pose{"Hips": {0, 0, 105}})),
			rig.Key(0.8, rig.EaseInOut, -0.05, fallen),
		),
	}
}

package main

import (
	"github.com/facet/facet/cmd/game/internal/rig"
	"github.com/facet/facet/cmd/game/internal/shape"
)

func heroClips() []rig.Clip {
	stand := pose{
		"Arm": {0, 0, 14}, "Forearm": {25}, "Arm.R": {8, -18, 16}, "Forearm.R": {35}, "Hand.R": {-15},
		"Thigh": {6, 0, 6}, "Shin": {-10}, "Cape": {-4},
	}
	lunge := stand.With(pose{
		"Thigh.R": {48, 0, 6}, "Shin.R": {-45}, "Thigh.L": {-28, 0, 6}, "Shin.L": {-15}, "Cape": {-30},
		"Hem": {-20},
	})
	coil := stand.With(pose{"Thigh": {28, 0, 12}, "Shin": {-45}})

	idle := rig.Loop("Idle", 2, func(t float32) (float32, pose) {
		return 0, stand.With(pose{
			"Chest": {2.5 * shape.Sin(t)}, "Head": {-3 * shape.Sin(t-0.1)},
			"Arm.L": {0, 0, 14 + 3*shape.Sin(t)}, "Forearm.R": {35 + 5*shape.Sin(t-0.15)},
			"Thigh": {10 - 6*shape.Sin(t), 0, 6}, "Shin": {-18 + 12*shape.Sin(t)},
			"Cape": {-7 + 3*shape.Sin(t-0.2)}, "Hem": {-5 + 6*shape.Sin(t-0.4)},
		})
	})
	run := rig.Loop("Run", 0.6, func(t float32) (float32, pose) {
		return 0.05 - 0.05*shape.Cos(2*t), rig.Stride(t, 50).With(pose{
			"Hips": {-8}, "Chest": {-8, -14 * shape.Sin(t)}, "Head": {12, 11 * shape.Sin(t)},
			"Arm.R":     {-15 - 28*shape.Sin(t), -15, 22},
			"Forearm.R": {65},
			"Hand.R":    {-20},
			"Arm.L":     {50 * shape.Sin(t), 0, 14},
			"Forearm.L": {70},
			"Cape":      {-34 + 8*shape.Sin(2*t)}, "Hem": {-16 + 18*shape.Sin(2*t-0.25)},
		})
	})

	drawn := coil.With(pose{
		"Chest": {8, -50}, "Head": {0, 40}, "Arm.R": {115, -70}, "Forearm.R": {40}, "Hand.R": {-35},
		"Arm.L": {55, 0, 20},
	})
	cut := lunge.With(pose{
		"Chest": {-14, 12}, "Head": {8, -10}, "Arm.R": {92, 0}, "Forearm.R": {5}, "Hand.R": {-80},
		"Arm.L": {-25, 0, 30},
	})
	through := cut.With(pose{"Chest": {-18, 48}, "Head": {10, -35}, "Arm.R": {72, 45}, "Arm.L": {-45, 0, 35}, "Cape": {-42}})

	gather := coil.With(pose{
		"Chest": {10, 40}, "Head": {-6, -35}, "Arm.L": {-45, 0, 30}, "Forearm.L": {120},
		"Arm.R": {30, -20, 25},
	})
	cast := lunge.With(pose{
		"Chest": {-12, -35}, "Head": {10, 30}, "Arm.L": {100, -35}, "Forearm.L": {0}, "Hand.L": {50}, "Arm.R": {-35, 0, 35},
		"Thigh.L": {48, 0, 6}, "Shin.L": {-45}, "Thigh.R": {-28, 0, 6}, "Shin.R": {-15},
	})
	recoil := cast.With(pose{"Chest": {-4, -42}, "Arm.L": {108, -40}, "Forearm.L": {12}, "Cape": {-55}, "Hem": {-30}})

	crouch := pose{"Chest": {-25}, "Head": {18}, "Arm": {-35, 0, 20}, "Forearm": {30}, "Thigh": {60, 0, 12}, "Shin": {-95}}
	leap := pose{
		"Chest": {16}, "Head": {-12}, "Arm": {165, 12}, "Forearm": {30}, "Hand.R": {-60}, "Thigh.R": {60},
		"Shin": {-80}, "Thigh.L": {-10}, "Cape": {-35},
	}
	land := pose{
		"Chest": {-38}, "Head": {25}, "Arm": {88, 25}, "Forearm": {5}, "Hand.R": {-78},
		"Thigh.R": {85, 0, 10}, "Shin.R": {-95}, "Thigh.L": {-15, 0, 10}, "Shin.L": {-75}, "Cape": {-65}, "Hem": {-35},
	}

	reel := pose{
		"Hips": {8}, "Chest": {22}, "Head": {22}, "Arm": {35, 0, 55}, "Forearm": {30}, "Thigh.R": {20},
		"Shin": {-25}, "Cape": {-25},
	}
	kneel := pose{
		"Chest": {-16}, "Head": {-25}, "Arm": {15, 0, 16}, "Hand.R": {-15}, "Thigh": {12, 0, 6},
		"Shin": {-105}, "Cape": {-5}, "Hem": {-20},
	}
	fallen := pose{
		"Hips": {-88}, "Head": {8, 55}, "Arm.R": {0, 0, 125}, "Arm.L": {5, 0, 35}, "Hand.R": {-88},
		"Thigh": {12, 0, 12}, "Shin": {-18}, "Cape": {9}, "Hem": {10},
	}

	return []rig.Clip{idle, run,
		rig.Sequence("Attack", stand,
			rig.Key(0.13, rig.EaseOut, 0, drawn),
			rig.Key(0.22, rig.EaseIn, 0, cut),
			rig.Key(0.32, rig.EaseOut, 0, through),
			rig.Key(0.5, rig.EaseInOut, 0, stand),
		),
		rig.Sequence("Skill", stand,
			rig.Key(0.12, rig.EaseOut, 0, gather),
			rig.Key(0.2, rig.EaseIn, 0, cast),
			rig.Key(0.32, rig.EaseOut, 0, recoil),
			rig.Key(0.5, rig.EaseInOut, 0, stand),
		),
		rig.Sequence("Slam", stand,
			rig.Key(0.1, rig.EaseOut, 0, crouch),
			rig.Key(0.3, rig.EaseOut, 0.9, leap),
			rig.Key(0.42, rig.EaseIn, 0, land),
			rig.Key(0.52, rig.EaseOut, 0, land.With(pose{"Chest": {-44}, "Arm": {94, 25}, "Cape": {-15}})),
			rig.Key(0.7, rig.EaseInOut, 0, stand),
		),
		rig.Sequence("Death", stand,
			rig.Key(0.16, rig.EaseOut, 0, reel),
			rig.Key(0.46, rig.EaseInOut, 0, kneel),
			rig.Key(0.76, rig.EaseIn, -0.03, fallen.With(pose{"Cape": {-30}, "Hem": {-25}})),
			rig.Key(0.86, rig.EaseOut, 0.03, fallen.With(pose{"Shin": {-55}})),
			rig.Key(1, rig.EaseInOut, -0.04, fallen),
		),
	}
}

package main

import (
	"github.com/facet/facet/cmd/game/internal/rig"
	"github.com/facet/facet/cmd/game/internal/shape"
)

func imp() *rig.Model {
	m := &rig.Model{}
	m.Add("Hips", "", vec{0, 0.3, 0}, shape.Solid(wine, 5, ring{0.21, 0.17, 0.14}, ring{0.34, 0.17, 0.15}))
	m.Add("Chest", "Hips", vec{0, 0.32, 0}, shape.Tube(red, 5, ring{0.3, 0.15, 0.14}, ring{0.55, 0.22, 0.16}, ring{0.68}))
	eye := shape.Fan(gold, vec{0.125, 0.765, -0.2}, vec{0.03, 0.755, -0.2}, vec{0.025, 0.785, -0.2}, vec{0.135, 0.845, -0.2})
	m.Add("Head", "Chest", vec{0, 0.6, -0.02},
		shape.Solid(red, 4, ring{0.58, 0.14, 0.15}, ring{0.68, 0.2, 0.17}, ring{0.85, 0.2, 0.17}, ring{0.93, 0.13, 0.11}).
			At(0, 0, -0.025),
		shape.Plate(ink, 0.22, 0.05).At(0, 0.705, -0.2),
		shape.Join(eye, shape.Fan(ivory, vec{0.1, 0.68, -0.205}, vec{0.05, 0.68, -0.205}, vec{0.08, 0.745, -0.205}),
			shape.Strut(ivory, 3, vec{0.12, 0.85, -0.04}, vec{0.27, 0.97, -0.05}, 0.045, 0.035),
			shape.Strut(ivory, 3, vec{0.255, 0.94, -0.05}, vec{0.24, 1.13, -0.09}, 0.036, 0),
			shape.Fan(orange, vec{0.19, 0.7, -0.05}, vec{0.36, 0.82, 0.06}, vec{0.19, 0.81, 0}).TwoSided()).Pair())
	m.AddPair("Arm.R", "Chest", vec{0.22, 0.55, 0},
		shape.Tube(red, 4, ring{0.37, 0.045, 0.045}, ring{0.56, 0.065, 0.065}, ring{0.61}).At(0.26, 0, 0))
	m.AddPair("Forearm.R", "Arm.R", vec{0.26, 0.4, 0},
		shape.Solid(wine, 4, ring{0.17, 0.07, 0.07}, ring{0.25, 0.1, 0.1}, ring{0.46}).At(0.26, 0, 0))
	m.AddPair("Thigh.R", "Hips", vec{0.1, 0.27, 0},
		shape.Tube(red, 4, ring{0.05, 0.045, 0.045}, ring{0.27, 0.07, 0.07}).At(0.11, 0, 0),
		shape.Solid(ink, 4, ring{0, 0.075, 0.11}, ring{0.14}).At(0.11, 0, -0.02))
	m.Add("Tail", "Hips", vec{0, 0.28, 0.12},
		shape.Strut(red, 3, vec{0, 0.28, 0.1}, vec{0, 0.4, 0.42}, 0.03, 0.012),
		shape.Strut(wine, 3, vec{0, 0.38, 0.38}, vec{0, 0.5, 0.55}, 0.045, 0).TwoSided())
	m.Loosen("Tail")
	m.Clips = impClips()
	return m
}

func impClips() []rig.Clip {
	stand := pose{"Chest": {-8}, "Head": {14}, "Arm": {15, 0, 28}, "Forearm": {65}, "Thigh": {0, 0, 8}}
	windUp := stand.With(pose{
		"Chest": {18, -50}, "Head": {-5, 40}, "Arm.R": {-60, 0, 75}, "Forearm.R": {90}, "Arm.L": {70, 0, 15},
		"Thigh.L": {35, 0, 8}, "Tail": {-30},
	})
	punch := stand.With(pose{
		"Hips": {-14}, "Chest": {-12, 35}, "Head": {22, -30}, "Arm.R": {115, -22}, "Forearm.R": {0},
		"Arm.L": {-40, 0, 35}, "Thigh.R": {45}, "Thigh.L": {-22},
	})
	squat := stand.With(pose{"Chest": {-30}, "Head": {0}, "Arm": {40, 0, 5}, "Forearm": {100}, "Thigh": {10, 0, 35}})
	taunt := pose{"Chest": {15}, "Head": {22}, "Arm": {0, 0, 130}, "Forearm": {30}, "Thigh": {-15, 0, 25}, "Tail": {-35}}
	reel := pose{"Hips": {40}, "Chest": {15}, "Head": {20}, "Arm": {70, 0, 45}, "Thigh": {20, 0, 15}}
	fallen := pose{"Hips": {88}, "Head": {0, 30}, "Arm": {-12, 0, 80}, "Forearm": {10}, "Thigh": {-5, 0, 22}, "Tail": {85}}
	return []rig.Clip{
		rig.Loop("Idle", 1.2, func(t float32) (float32, pose) {
			return 0.012 + 0.012*shape.Sin(2*t), stand.With(pose{
				"Chest":   {-8, 8 * shape.Sin(t), 3 * shape.Cos(t)},
				"Head":    {14, -6 * shape.Sin(t-0.1)},
				"Forearm": {65 + 12*shape.Sin(2*t-0.2)},
				"Tail":    {0, 30 * shape.Sin(t-0.2)},
			})
		}),
		rig.Loop("Run", 0.45, func(t float32) (float32, pose) {
			return 0.04 - 0.04*shape.Cos(2*t), pose{
				"Hips":    {-10, 0, 5 * shape.Sin(t)},
				"Chest":   {-10, -16 * shape.Sin(t)},
				"Head":    {22, 12 * shape.Sin(t)},
				"Forearm": {65},
				"Tail":    {0, 25 * shape.Cos(t)},
				"Arm.R":   {10 - 55*shape.Sin(t), 0, 28},
				"Arm.L":   {10 + 55*shape.Sin(t), 0, 28},
				"Thigh.R": {10 + 55*shape.Sin(t)},
				"Thigh.L": {10 - 55*shape.Sin(t)},
			}
		}),
		rig.Sequence("Attack", stand,
			rig.Key(0.38, rig.EaseOut, 0, windUp),
			rig.Key(0.5, rig.EaseIn, 0.04, punch),
			rig.Key(0.62, rig.EaseOut, 0, punch.With(pose{"Chest": {-22, 52}, "Arm.R": {105, -10}})),
			rig.Key(0.9, rig.EaseInOut, 0, stand),
		),
		rig.Sequence("Skill", stand,
			rig.Key(0.25, rig.EaseInOut, 0, squat),
			rig.Key(0.5, rig.EaseOut, 0.35, taunt),
			rig.Key(0.68, rig.EaseIn, 0, squat),
			rig.Key(0.9, rig.EaseInOut, 0, stand),
		),
		rig.Sequence("Death", stand,
			rig.Key(0.2, rig.EaseOut, 0.25, reel),
			rig.Key(0.45, rig.EaseIn, 0, fallen),
			rig.Key(0.6, rig.EaseOut, 0.06, fallen.With(pose{"Thigh": {55, 0, 22}, "Arm": {25, 0, 80}})),
			rig.Key(0.8, rig.EaseIn, -0.02, fallen),
		),
	}
}

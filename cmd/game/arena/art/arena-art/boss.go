package main

import (
	"github.com/facet/facet/cmd/game/internal/rig"
	"github.com/facet/facet/cmd/game/internal/shape"
)

func boss() *rig.Model {
	boulder := func(seed uint64, x, y, z float32) shape.Shape {
		return shape.Lump(basalt, seed).Scale(x, y, z).Sunlit(pumice)
	}
	gem := func(radius, height float32) shape.Shape { return shape.Shard(purple, lilac, radius, height) }
	m := &rig.Model{}
	m.Add("Hips", "", vec{0, 1.35, 0}, shape.Lump(slate, 1).Scale(0.75, 0.5, 0.58).At(0, 1.4, 0))
	m.Add("Chest", "Hips", vec{0, 1.6, 0},
		shape.Solid(basalt, 6, ring{1.55, 0.45, 0.38}, ring{2.2, 0.85, 0.66}, ring{2.8, 0.92, 0.68}, ring{3.15, 0.55, 0.42}).
			Jitter(2, 0.06).Sunlit(pumice),
		shape.Spike(lilac, 4, 0.22, 0.3).Rotate(0, 45, 0).Forward().Scale(1, 1.3, 1).At(0, 2.35, -0.68),
		gem(0.24, 1.25).Rotate(20, 0, 0).At(0, 2.83, 0.3),
		shape.Join(gem(0.18, 0.95).Rotate(32, 0, -28).At(0.35, 2.8, 0.35), gem(0.16, 0.8).Rotate(65, 0, -22).At(0.3, 2.35, 0.5)).Pair())
	m.Add("Head", "Chest", vec{0, 2.95, -0.4},
		shape.Solid(slate, 4, ring{2.78, 0.3, 0.3}, ring{3.35, 0.36, 0.3}).At(0, 0, -0.55),
		shape.Solid(basalt, 4, ring{3.26, 0.42, 0.35}, ring{3.48, 0.3, 0.25}).Jitter(3, 0.03).Sunlit(pumice).At(0, 0, -0.54),
		shape.Box(basalt, 0.7, 0.2, 0.5).Jitter(4, 0.03).At(0, 2.84, -0.7),
		shape.Box(lilac, 0.2, 0.12, 0.1).Rotate(0, 0, 15).At(0.17, 3.12, -0.85).Pair(),
		gem(0.08, 0.36).Rotate(-15, 0, 0).At(0, 3.44, -0.62))
	m.AddPair("Arm.R", "Chest", vec{1.15, 2.75, 0},
		boulder(5, 0.62, 0.55, 0.6).At(1.22, 2.85, 0),
		shape.Lump(slate, 6).Scale(0.36, 0.55, 0.36).At(1.35, 2.2, 0),
		gem(0.15, 0.7).Rotate(0, 0, -25).At(1.3, 3.15, 0), gem(0.11, 0.5).Rotate(15, 0, -60).At(1.55, 3, 0.1))
	m.AddPair("Forearm.R", "Arm.R", vec{1.38, 1.9, 0},
		shape.Solid(basalt, 5, ring{1.05, 0.36, 0.36}, ring{1.35, 0.42, 0.42}, ring{1.95, 0.26, 0.26}).Jitter(7, 0.05).At(1.4, 0, 0),
		boulder(8, 0.52, 0.48, 0.52).At(1.4, 0.8, -0.04),
		gem(0.11, 0.55).Rotate(0, 0, -50).At(1.68, 1.35, 0))
	m.AddPair("Thigh.R", "Hips", vec{0.48, 1.25, 0}, shape.Lump(slate, 9).Scale(0.38, 0.5, 0.4).At(0.52, 0.98, 0))
	m.AddPair("Shin.R", "Thigh.R", vec{0.54, 0.72, 0},
		shape.Solid(basalt, 5, ring{0, 0.38, 0.46}, ring{0.25, 0.36, 0.42}, ring{0.78, 0.25, 0.27}).Sunlit(pumice).At(0.56, 0, -0.05))
	m.Clips = bossClips()
	return m
}

func bossClips() []rig.Clip {
	stand := pose{"Chest": {-6}, "Head": {8}, "Arm": {8, 0, 8}, "Forearm": {20}, "Thigh": {8, 0, 4}, "Shin": {-12}}
	windUp := stand.With(pose{
		"Chest": {12, -38}, "Head": {-5, 30}, "Arm.R": {150, -40, 15}, "Forearm.R": {65},
		"Arm.L": {40, 0, 20}, "Thigh.L": {35, 0, 6}, "Shin.L": {-40},
	})
	blow := stand.With(pose{
		"Chest": {-32, 24}, "Head": {25, -18}, "Arm.R": {80, 0}, "Forearm.R": {5}, "Arm.L": {-15, 0, 20},
		"Thigh.L": {38, 0, 6}, "Shin.L": {-38}, "Thigh.R": {-15, 0, 6},
	})
	crouch := pose{"Chest": {-22}, "Arm": {-10, 0, 20}, "Forearm": {40}, "Thigh": {32, 0, 10}, "Shin": {-50}}
	raised := pose{"Chest": {14}, "Head": {18}, "Arm": {160, 0, 14}, "Forearm": {20}, "Thigh": {0, 0, 8}}
	smash := pose{"Hips": {-15}, "Chest": {-36}, "Head": {35}, "Arm": {91, 16}, "Forearm": {5}, "Thigh": {62, 0, 14}, "Shin": {-62}}
	reel := stand.With(pose{"Chest": {22, 15}, "Head": {28}, "Arm": {30, 0, 55}, "Forearm": {45}})
	kneel := pose{"Chest": {-15}, "Head": {-25}, "Arm": {25, 0, 30}, "Forearm": {35}, "Thigh": {15, 0, 8}, "Shin": {-100}}
	fallen := pose{"Hips": {-84}, "Head": {45, 25}, "Arm.R": {8, 0, 120}, "Arm.L": {8, 0, 35}, "Thigh": {18, 0, 14}, "Shin": {-20}}
	return []rig.Clip{
		rig.Loop("Idle", 3, func(t float32) (float32, pose) {
			return 0,
				stand.With(pose{
					"Chest":   {-6 + 3*shape.Sin(t)},
					"Head":    {8, 10 * shape.Cos(t)},
					"Arm":     {8 - 3*shape.Sin(t-0.1), 0, 9 + 2*shape.Sin(t)},
					"Forearm": {20 + 5*shape.Sin(t-0.2)},
				})
		}),
		rig.Loop("Run", 1.1, func(t float32) (float32, pose) {
			return 0, rig.Stride(t, 30).With(pose{
				"Hips": {-4, 0, 4 * shape.Cos(t)}, "Chest": {-10, -12 * shape.Sin(t)}, "Head": {14, 10 * shape.Sin(t)}, "Forearm": {32},
				"Arm.R": {10 - 28*shape.Sin(t), 0, 10}, "Arm.L": {10 + 28*shape.Sin(t), 0, 10},
			})
		}),
		rig.Sequence("Attack", stand,
			rig.Key(0.62, rig.EaseInOut, 0, windUp),
			rig.Key(0.8, rig.EaseIn, 0, blow),
			rig.Key(1, rig.EaseOut, 0, blow.With(pose{"Chest": {-38, 34}, "Arm.R": {70, 8}})),
			rig.Key(1.4, rig.EaseInOut, 0, stand),
		),
		rig.Sequence("Skill", stand,
			rig.Key(0.3, rig.EaseInOut, 0, crouch),
			rig.Key(0.9, rig.EaseInOut, 0, raised),
			rig.Key(1.22, rig.EaseInOut, 0.25, raised.With(pose{"Chest": {22}, "Arm": {172, 0, 4}, "Forearm": {40}})),
			rig.Key(1.4, rig.EaseIn, -0.05, smash),
			rig.Key(1.6, rig.EaseOut, -0.05, smash.With(pose{"Chest": {-41}, "Head": {22}, "Arm": {99, 16}})),
			rig.Key(2, rig.EaseInOut, 0, stand),
		),
		rig.Sequence("Death", stand,
			rig.Key(0.35, rig.EaseOut, 0, reel),
			rig.Key(0.9, rig.EaseInOut, 0, kneel),
			rig.Key(1.45, rig.EaseIn, -0.25, fallen),
			rig.Key(1.6, rig.EaseOut, -0.1, fallen.With(pose{"Shin": {-50}})),
			rig.Key(1.8, rig.EaseIn, -0.25, fallen),
		),
	}
}

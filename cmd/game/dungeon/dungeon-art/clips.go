package main

import (
	"github.com/facet/facet/cmd/game/internal/rig"
	"github.com/facet/facet/cmd/game/internal/shape"
)

// No Attack or Hit turns the hips, so that each looks right on the upper body alone, over a run.

var (
	guard = pose{
		"Arm.R": {5, -12, 14}, "Forearm.R": {55}, "Hand.R": {-20}, "Arm.L": {12, 38, 16}, "Forearm.L": {72},
		"Thigh": {9, -6, 5}, "Shin": {-16}, "Cape": {-3},
	}
	slouch = guard.With(pose{"Chest": {-10}, "Head": {8, 0, 6}, "Thigh": {16, -8, 6}, "Shin": {-28}, "Cape": {4}})
	loom   = guard.With(pose{"Chest": {-5}, "Arm.L": {4, 0, 16}, "Forearm.L": {28}, "Thigh": {10, -10, 8}, "Cape": {2}})

	braced = pose{"Thigh.R": {-8, -10, 10}, "Shin.R": {-30}, "Thigh.L": {30, 0, 8}, "Shin.L": {-35}}
	lunge  = pose{"Thigh.R": {44, 0, 6}, "Shin.R": {-42}, "Thigh.L": {-24, 0, 6}, "Shin.L": {-16}}
)

func heroClips() []rig.Clip {
	drawn := guard.With(braced).With(pose{
		"Chest": {6, -48}, "Head": {-4, 40}, "Arm.R": {118, -62}, "Forearm.R": {45}, "Hand.R": {-35}, "Arm.L": {35, 30, 16},
	})
	cut := guard.With(lunge).With(pose{
		"Chest": {-12, 10}, "Head": {8, -8}, "Arm.R": {92, -10}, "Forearm.R": {5}, "Hand.R": {-80},
		"Arm.L": {-15, 0, 25}, "Cape": {-18},
	})
	through := cut.With(pose{"Chest": {-16, 46}, "Head": {10, -36}, "Arm.R": {72, 42}, "Arm.L": {-35, 0, 30}, "Cape": {-30}})
	attack := rig.Sequence("Attack", guard,
		rig.Key(0.13, rig.EaseOut, 0, drawn),
		rig.Key(0.22, rig.EaseIn, 0, cut),
		rig.Key(0.33, rig.EaseOut, 0, through),
		rig.Key(0.55, rig.EaseInOut, 0, guard),
	)
	return []rig.Clip{idle(guard, 2), walk(guard, 1), run(guard, 0.6, 40, 0.07), attack, hit(guard), die(guard, 1)}
}

func skeletonClips() []rig.Clip {
	return []rig.Clip{idle(slouch, 2), walk(slouch, 1), run(slouch, 0.7, 31, 0.04), chop(slouch, 0.55, 1), hit(slouch), die(slouch, 1)}
}

func wardenClips() []rig.Clip {
	return []rig.Clip{idle(loom, 2.4), walk(loom, 1.45), run(loom, 1, 25, 0), chop(loom, 0.85, 1.5), hit(loom), die(loom, 1.5)}
}

// plus adds angles to those of a pose, which must name its bones in the same way.
func plus(p, changes pose) pose {
	p = p.With(nil)
	for bone, angles := range changes {
		p[bone] = p[bone].Add(angles)
	}
	return p
}

func idle(stand pose, seconds float32) rig.Clip {
	return rig.Loop("Idle", seconds, func(t float32) (float32, pose) {
		breath := shape.Sin(t)
		return 0, plus(stand, pose{
			"Chest": {2 * breath}, "Head": {-2.5 * shape.Sin(t-0.1), 5 * shape.Cos(t)}, "Cape": {-3 + 2*shape.Sin(t-0.25)},
			"Arm.L": {0, 0, 2 * breath}, "Forearm.R": {4 * shape.Sin(t-0.15)}, "Thigh": {-4 * breath}, "Shin": {8 * breath},
		})
	})
}

func walk(stand pose, seconds float32) rig.Clip {
	// A knee bends only while its leg comes forward.
	knee := func(t float32) vec { return vec{-8 - 48*max(shape.Cos(t+0.06), 0)} }
	return rig.Loop("Walk", seconds, func(t float32) (float32, pose) {
		step := shape.Sin(t)
		return 0, plus(stand, pose{
			"Chest": {0, -6 * step}, "Head": {0, 5 * step}, "Cape": {-6 + 2*shape.Sin(2*t-0.2)},
			"Arm.R": {-12 * step}, "Arm.L": {10 * step},
		}).With(pose{"Thigh.R": {10 + 21*step}, "Shin.R": knee(t), "Thigh.L": {10 - 21*step}, "Shin.L": knee(t + 0.5)})
	})
}

// run swings the legs by some degrees each way, and leaves the ground by bounce metres between steps.
func run(stand pose, seconds, swing, bounce float32) rig.Clip {
	return rig.Loop("Run", seconds, func(t float32) (float32, pose) {
		step := shape.Sin(t)
		return bounce * step * step, plus(stand, pose{
			"Hips": {-6}, "Chest": {-5, -10 * step}, "Head": {9, 8 * step}, "Cape": {-0.55*swing + 6*shape.Sin(2*t-0.2)},
			"Arm.R": {-8 - 0.6*swing*step, 0, 4}, "Forearm.R": {15}, "Arm.L": {0.4 * swing * step, -12},
		}).With(rig.Stride(t, swing))
	})
}

// chop holds the weapon overhead for a while, so that the player has time to step away.
func chop(stand pose, blow, seconds float32) rig.Clip {
	raised := stand.With(braced).With(pose{
		"Chest": {12, -24}, "Head": {-10, 20}, "Arm.R": {155, -20, 10}, "Forearm.R": {45}, "Hand.R": {-25},
		"Arm.L": {35, 10, 25}, "Cape": {-14},
	})
	struck := stand.With(lunge).With(pose{
		"Chest": {-22, 16}, "Head": {18, -14}, "Arm.R": {88, -4}, "Forearm.R": {6}, "Hand.R": {-66},
		"Arm.L": {-20, 0, 28}, "Cape": {-8},
	})
	return rig.Sequence("Attack", stand,
		rig.Key(0.55*blow, rig.EaseOut, 0, raised),
		rig.Key(0.8*blow, rig.EaseInOut, 0, plus(raised, pose{"Chest": {4, -6}, "Arm.R": {8}})),
		rig.Key(blow, rig.EaseIn, 0, struck),
		rig.Key(1.22*blow, rig.EaseOut, 0, plus(struck, pose{"Chest": {-6, 6}, "Arm.R": {-12}})),
		rig.Key(seconds, rig.EaseInOut, 0, stand),
	)
}

func flinch(stand pose) pose {
	return plus(stand, pose{"Chest": {20, 12}, "Head": {16}, "Arm.R": {10, 0, 24}, "Arm.L": {18, 0, 14}, "Cape": {-24}})
}

func hit(stand pose) rig.Clip {
	return rig.Sequence("Hit", stand, rig.Key(0.08, rig.EaseOut, 0, flinch(stand)), rig.Key(0.3, rig.EaseInOut, 0, stand))
}

func die(stand pose, seconds float32) rig.Clip {
	kneel := pose{"Chest": {-14}, "Head": {-25}, "Arm": {12, 0, 16}, "Forearm": {15}, "Thigh": {12, 0, 6}, "Shin": {-104}}
	fallen := pose{
		"Hips": {-88}, "Head": {6, 60}, "Arm.R": {4, 0, 120}, "Hand.R": {0, -90}, "Arm.L": {8, 0, 30}, "Forearm.L": {0, -85},
		"Thigh": {10, 0, 10}, "Shin": {-14}, "Cape": {8},
	}
	return rig.Sequence("Die", stand,
		rig.Key(0.16*seconds, rig.EaseOut, 0, flinch(stand)),
		rig.Key(0.46*seconds, rig.EaseInOut, 0, kneel),
		rig.Key(0.76*seconds, rig.EaseIn, -0.02, fallen.With(pose{"Cape": {-25}})),
		rig.Key(0.86*seconds, rig.EaseOut, 0.02, fallen.With(pose{"Shin": {-45}})),
		rig.Key(seconds, rig.EaseInOut, -0.03, fallen),
	)
}

package main

import (
	"maps"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

// A pose gives bones their pitch, yaw and roll in degrees. Pitch swings a hanging limb forward and leans a spine back,
// yaw turns left, and roll lifts a right arm. Left bones are mirrored, and "Arm" stands for "Arm.L" and "Arm.R".
type pose map[string]vec

func (p pose) with(changes pose) pose {
	p = maps.Clone(p)
	maps.Copy(p, changes)
	return p
}

func (p pose) angles(bone string) vec {
	both, side, _ := strings.Cut(bone, ".")
	angles, given := p[bone]
	if !given {
		angles = p[both]
	}
	if side == "L" {
		return vec{angles[0], -angles[1], -angles[2]}
	}
	return angles
}

// An easing maps the share of time between two keys to the share of the movement.
type easing func(float32) float32

func smooth(t float32) float32 { return t * t * (3 - 2*t) }
func strike(t float32) float32 { return t * t }
func settle(t float32) float32 { return t * (2 - t) }

// A key is a pose, and the way into it. The body's lowest point is at lift, so feet stay on the ground as knees bend.
type key struct {
	time float32
	ease easing // nil for a straight line
	lift float32
	pose pose
}

type clip struct {
	name string
	keys []key
}

// loop samples a movement that repeats as phase goes from 0 to 1.
func loop(name string, seconds float32, at func(phase float32) (lift float32, p pose)) clip {
	const steps = 12
	c := clip{name: name}
	for i := range steps + 1 {
		lift, p := at(float32(i%steps) / steps)
		c.keys = append(c.keys, key{seconds * float32(i) / steps, nil, lift, p})
	}
	return c
}

// A baked clip has samples to be joined by straight lines.
type baked struct {
	times []float32
	roots [][3]float32
	turns [][][4]float32 // by bone, then by time
}

func (m *model) bake(c clip) baked {
	const easedSteps = 4
	b := baked{turns: make([][][4]float32, len(m.bones))}
	sample := func(time float32, from, to key, share float32) {
		turns := make([]mgl32.Quat, len(m.bones))
		for i, bone := range m.bones {
			turns[i] = rotation(mix(from.pose.angles(bone.name), to.pose.angles(bone.name), share))
			b.turns[i] = append(b.turns[i], turns[i].V.Vec4(turns[i].W))
		}
		rise := from.lift + (to.lift-from.lift)*share - m.lowest(turns)
		b.times, b.roots = append(b.times, time), append(b.roots, m.bones[0].pivot.Add(vec{0, rise, 0}))
	}
	for i, to := range c.keys {
		for step := 1; to.ease != nil && step < easedSteps; step++ {
			from := c.keys[i-1]
			t := float32(step) / easedSteps
			sample(from.time+(to.time-from.time)*t, from, to, to.ease(t))
		}
		sample(to.time, to, to, 0)
	}
	return b
}

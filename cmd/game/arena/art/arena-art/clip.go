package main

import (
	"maps"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

// A pose gives bones their pitch, yaw and roll in degrees. Pitch swings a hanging limb forward and leans a spine back,
// yaw rotations left, and roll lifts a right arm. Left bones are mirrored, and "Arm" stands for "Arm.L" and "Arm.R".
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

func easeInOut(t float32) float32 { return t * t * (3 - 2*t) }
func easeIn(t float32) float32    { return t * t }
func easeOut(t float32) float32   { return t * (2 - t) }

// A keyframe is a pose, and the easing that leads into it. The body's lowest point is put at the height lift,
// so that feet stay on the ground as knees bend.
type keyframe struct {
	time float32
	ease easing // nil for a straight line
	lift float32
	pose pose
}

type clip struct {
	name string
	keys []keyframe
}

// loop samples a movement that repeats as phase goes from 0 to 1.
func loop(name string, seconds float32, at func(phase float32) (lift float32, p pose)) clip {
	const steps = 12
	c := clip{name: name}
	for i := range steps + 1 {
		lift, p := at(float32(i%steps) / steps)
		c.keys = append(c.keys, keyframe{time: seconds * float32(i) / steps, lift: lift, pose: p})
	}
	return c
}

// A bakedClip has the easing worked into its samples, since glTF joins them by straight lines.
type bakedClip struct {
	times     []float32
	roots     [][3]float32
	rotations [][][4]float32 // by bone, then by time
}

func (m *model) bake(c clip) bakedClip {
	const easedSteps = 4
	b := bakedClip{rotations: make([][][4]float32, len(m.bones))}
	sample := func(time float32, from, to keyframe, share float32) {
		rotations := make([]mgl32.Quat, len(m.bones))
		for i, bone := range m.bones {
			rotations[i] = rotation(lerp(from.pose.angles(bone.name), to.pose.angles(bone.name), share))
			b.rotations[i] = append(b.rotations[i], rotations[i].V.Vec4(rotations[i].W))
		}
		rise := from.lift + (to.lift-from.lift)*share - m.lowest(rotations)
		b.times = append(b.times, time)
		b.roots = append(b.roots, m.bones[0].pivot.Add(vec{0, rise, 0}))
	}
	for i, to := range c.keys {
		if to.ease != nil {
			from := c.keys[i-1]
			for step := 1; step < easedSteps; step++ {
				t := float32(step) / easedSteps
				sample(from.time+(to.time-from.time)*t, from, to, to.ease(t))
			}
		}
		sample(to.time, to, to, 0)
	}
	return b
}

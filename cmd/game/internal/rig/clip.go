package rig

import (
	"maps"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/cmd/game/internal/shape"
)

// A Pose gives bones their pitch, yaw and roll in degrees. Pitch swings a hanging limb forward and leans a spine back,
// yaw turns left, and roll lifts a right arm. Left bones are mirrored, and "Arm" stands for "Arm.L" and "Arm.R".
type Pose map[string]vec

func (p Pose) With(changes Pose) Pose {
	p = maps.Clone(p)
	maps.Copy(p, changes)
	return p
}

func (p Pose) angles(bone string) vec {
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

// An Easing maps the share of time between two keys to the share of the movement.
type Easing func(float32) float32

func EaseInOut(t float32) float32 { return t * t * (3 - 2*t) }
func EaseIn(t float32) float32    { return t * t }
func EaseOut(t float32) float32   { return t * (2 - t) }

// A Keyframe is a pose, and the easing that leads into it. The body's lowest point is put at the height lift,
// so that feet stay on the ground as knees bend.
type Keyframe struct {
	time float32
	ease Easing // nil for a straight line
	lift float32
	pose Pose
}

// Key reaches a pose at a time, in seconds from the clip's start.
func Key(time float32, ease Easing, lift float32, p Pose) Keyframe {
	return Keyframe{time: time, ease: ease, lift: lift, pose: p}
}

type Clip struct {
	name string
	keys []Keyframe
}

// Sequence goes from a pose through some keys.
func Sequence(name string, first Pose, keys ...Keyframe) Clip {
	return Clip{name: name, keys: append([]Keyframe{{pose: first}}, keys...)}
}

// Loop samples a movement that repeats as phase goes from 0 to 1.
func Loop(name string, seconds float32, at func(phase float32) (lift float32, p Pose)) Clip {
	const steps = 12
	c := Clip{name: name}
	for i := range steps + 1 {
		lift, p := at(float32(i%steps) / steps)
		c.keys = append(c.keys, Keyframe{time: seconds * float32(i) / steps, lift: lift, pose: p})
	}
	return c
}

// A bakedClip has the easing worked into its samples, since glTF joins them by straight lines.
type bakedClip struct {
	times     []float32
	roots     [][3]float32
	rotations [][][4]float32 // by bone, then by time
}

func (m *Model) bake(c Clip) bakedClip {
	const easedSteps = 4
	b := bakedClip{rotations: make([][][4]float32, len(m.bones))}
	sample := func(time float32, from, to Keyframe, share float32) {
		rotations := make([]mgl32.Quat, len(m.bones))
		for i, bone := range m.bones {
			rotations[i] = shape.Rotation(shape.Lerp(from.pose.angles(bone.name), to.pose.angles(bone.name), share))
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

// Stride is the legs of a runner, whose knee folds as the leg comes forward.
func Stride(t, swing float32) Pose {
	return Pose{
		"Thigh.R": {15 + swing*shape.Sin(t)}, "Shin.R": {-swing * (1 + 0.85*shape.Cos(t+0.08))},
		"Thigh.L": {15 - swing*shape.Sin(t)}, "Shin.L": {-swing * (1 - 0.85*shape.Cos(t+0.08))},
	}
}

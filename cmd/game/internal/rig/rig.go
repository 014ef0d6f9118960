// Package rig hangs shapes on bones, animates them, and writes them as glTF.
package rig

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/cmd/game/internal/shape"
)

type vec = mgl32.Vec3

// A bone carries a rigid shape. Its pivot and its shape are in the model's space.
type bone struct {
	name   string
	parent int
	pivot  vec
	shape  shape.Shape
	// A loose bone, such as a cape or a weapon, is left out when the body's lowest point is put on the ground.
	loose bool
	// An unskinned bone has a mesh of its own, to which a ragdoll fits no limb.
	unskinned bool
}

// A Model's first bone is its root, and each other follows its parent. With no clips it has no skin.
type Model struct {
	bones []bone
	Clips []Clip
	// Generator is what the file says has made it.
	Generator string
}

func Prop(s shape.Shape) *Model { return &Model{bones: []bone{{shape: s}}} }

func (m *Model) find(name string) int {
	i := slices.IndexFunc(m.bones, func(b bone) bool { return b.name == name })
	if i < 0 && name != "" {
		panic("no bone is named " + name)
	}
	return i
}

func (m *Model) Add(name, parent string, pivot vec, shapes ...shape.Shape) {
	m.bones = append(m.bones, bone{name: name, parent: m.find(parent), pivot: pivot, shape: shape.Join(shapes...)})
}

// AddPair adds a bone whose name ends in ".R", and its mirror image.
func (m *Model) AddPair(name, parent string, pivot vec, shapes ...shape.Shape) {
	m.Add(name, parent, pivot, shapes...)
	m.Add(left(name), left(parent), vec{-pivot[0], pivot[1], pivot[2]}, shape.Join(shapes...).Mirror())
}

// Attach gives a bone more to carry.
func (m *Model) Attach(name string, s shape.Shape) {
	b := &m.bones[m.find(name)]
	b.shape = shape.Join(b.shape, s)
}

func left(name string) string { return strings.Replace(name, ".R", ".L", 1) }

func (m *Model) Loosen(names ...string) {
	for _, name := range names {
		m.bones[m.find(name)].loose = true
	}
}

// Unskin keeps a bone's shape out of the skin. That is for cloth, which as a stiff limb would prop a ragdoll up.
func (m *Model) Unskin(name string) { m.bones[m.find(name)].unskinned = true }

// offset is where a bone rests in its parent's space.
func (m *Model) offset(b bone) vec {
	if b.parent < 0 {
		return b.pivot
	}
	return b.pivot.Sub(m.bones[b.parent].pivot)
}

// lowest returns the height of the body's lowest point when each bone has the given local rotation.
func (m *Model) lowest(rotations []mgl32.Quat) float32 {
	worldPositions := make([]vec, len(rotations))
	worldRotations := slices.Clone(rotations)
	lowest := mgl32.InfPos
	for i, b := range m.bones {
		worldPositions[i] = m.offset(b)
		if b.parent >= 0 {
			worldPositions[i] = worldPositions[b.parent].Add(worldRotations[b.parent].Rotate(worldPositions[i]))
			worldRotations[i] = worldRotations[b.parent].Mul(rotations[i])
		}
		if b.loose {
			continue
		}
		for _, t := range b.shape {
			for _, corner := range t.Corners {
				lowest = min(lowest, worldPositions[i][1]+worldRotations[i].Rotate(corner.Sub(b.pivot))[1])
			}
		}
	}
	return lowest
}

package main

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

// A bone carries a rigid shape. Its pivot and its shape are in the model's space.
type bone struct {
	name   string
	parent int
	pivot  vec
	shape  shape
	// loose is for a cape or a weapon, which must not prop the body up.
	loose bool
}

// A model's first bone is its root, and each other follows its parent. With no clips it has no skin.
type model struct {
	bones []bone
	clips []clip
}

func prop(s shape) *model { return &model{bones: []bone{{shape: s}}} }

func (m *model) find(name string) int {
	i := slices.IndexFunc(m.bones, func(b bone) bool { return b.name == name })
	if i < 0 && name != "" {
		panic("no bone is named " + name)
	}
	return i
}

func (m *model) add(name, parent string, pivot vec, shapes ...shape) {
	m.bones = append(m.bones, bone{name: name, parent: m.find(parent), pivot: pivot, shape: join(shapes...)})
}

// addPair adds a bone whose name ends in ".R", and its mirror image.
func (m *model) addPair(name, parent string, pivot vec, shapes ...shape) {
	m.add(name, parent, pivot, shapes...)
	m.add(left(name), left(parent), vec{-pivot[0], pivot[1], pivot[2]}, join(shapes...).mirror())
}

func left(name string) string { return strings.Replace(name, ".R", ".L", 1) }

func (m *model) loosen(names ...string) {
	for _, name := range names {
		m.bones[m.find(name)].loose = true
	}
}

// offset is where a bone rests in its parent's space.
func (m *model) offset(b bone) vec {
	if b.parent < 0 {
		return b.pivot
	}
	return b.pivot.Sub(m.bones[b.parent].pivot)
}

// lowest is the height of the body's lowest point with each bone so turned.
func (m *model) lowest(turns []mgl32.Quat) float32 {
	places := make([]vec, len(turns))
	facings := slices.Clone(turns)
	lowest := mgl32.InfPos
	for i, b := range m.bones {
		places[i] = m.offset(b)
		if b.parent >= 0 {
			places[i] = places[b.parent].Add(facings[b.parent].Rotate(places[i]))
			facings[i] = facings[b.parent].Mul(turns[i])
		}
		if b.loose {
			continue
		}
		for _, t := range b.shape {
			for _, corner := range t.corners {
				lowest = min(lowest, places[i][1]+facings[i].Rotate(corner.Sub(b.pivot))[1])
			}
		}
	}
	return lowest
}

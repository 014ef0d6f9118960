package asset

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"
	"github.com/facet/facet/asset/internal/document"
)

// weightNoise is how far below zero an exporter's rounding may leave a joint's weight.
const weightNoise = 1e-4

func (l *loader) readSkins() error {
	for i := range l.file.Skins {
		skin, err := l.readSkin(&l.file.Skins[i])
		if err != nil {
			return within(label("skin", i, l.file.Skins[i].Name), err)
		}
		l.model.Skins = append(l.model.Skins, skin)
	}
	return nil
}

func (l *loader) readSkin(source *gltf.Skin) (skin Skin, err error) {
	count := len(source.Joints)
	if count == 0 {
		return skin, errors.New("it has no joints")
	}
	if count > maxJoints {
		return skin, fmt.Errorf("its %d joints pass the limit of %d", count, maxJoints)
	}
	binds := slices.Repeat([]mgl32.Mat4{mgl32.Ident4()}, count)
	if source.InverseBindMatrices != nil {
		numbers, err := l.file.Floats(source.InverseBindMatrices, document.Mat4, math.MaxInt)
		binds = vectors[mgl32.Mat4](numbers)
		if err == nil && len(binds) < count {
			err = fmt.Errorf("accessor %d has %d for %d joints", *source.InverseBindMatrices, len(binds), count)
		}
		if err != nil {
			return skin, within("inverse bind matrices", err)
		}
	}
	skin = Skin{make([]int, count), make([]mgl32.Mat3x4, count)}
	for i, node := range source.Joints {
		skin.Joints[i], err = l.place(node)
		if err == nil {
			skin.InverseBinds[i], err = affine(&binds[i])
		}
		if err != nil {
			return skin, fmt.Errorf("joint %d: %w", i, err)
		}
	}
	return skin, nil
}

func (l *loader) readInfluences(from document.Attributes, vertices int) (kept [2][]Influence, err error) {
	for set := 0; ; set++ {
		jointsName := "JOINTS_" + strconv.Itoa(set)
		weightsName := "WEIGHTS_" + strconv.Itoa(set)
		if from[jointsName] == nil && from[weightsName] == nil {
			return kept, l.settleInfluences(kept)
		}
		joints, jointsErr := l.file.Integers(from[jointsName], document.Vec4, maxVertices)
		weights, weightsErr := l.file.Floats(from[weightsName], document.Vec4, maxVertices)
		if err := cmp.Or(within(jointsName, jointsErr), within(weightsName, weightsErr)); err != nil {
			return kept, err
		}
		if len(joints) != 4*vertices || len(weights) != 4*vertices {
			return kept, fmt.Errorf("%s and %s have %d and %d elements for %d vertices", jointsName, weightsName, len(joints)/4, len(weights)/4, vertices)
		}
		if set < len(kept) {
			kept[set] = make([]Influence, vertices)
		}
		for i, weight := range weights {
			if weight < -weightNoise {
				return kept, fmt.Errorf("%s: vertex %d has the negative weight %v", weightsName, i/4, weight)
			}
			influence, slot := slotFor(&kept, set, i)
			if set < len(kept) || weight > influence.Weights[slot] {
				influence.Joints[slot] = uint16(min(joints[i], math.MaxUint16))
				influence.Weights[slot] = max(weight, 0)
			}
		}
	}
}

// slotFor returns where a set's i'th weight goes: its own slot or, past the kept sets, the vertex's lightest.
func slotFor(kept *[2][]Influence, set, i int) (influence *Influence, slot int) {
	if set < len(kept) {
		return &kept[set][i/4], i % 4
	}
	influence = &kept[0][i/4]
	for _, list := range kept {
		for j, weight := range list[i/4].Weights {
			if weight < influence.Weights[slot] {
				influence = &list[i/4]
				slot = j
			}
		}
	}
	return influence, slot
}

// settleInfluences makes each vertex's weights add up to 1, and clears the joints that have none.
func (l *loader) settleInfluences(kept [2][]Influence) error {
	sets := kept[:]
	highest := uint16(0)
	if kept[1] == nil {
		sets = kept[:1]
	}
	for vertex := range kept[0] {
		var sum float64
		for _, set := range sets {
			for _, weight := range set[vertex].Weights {
				sum += float64(weight)
			}
		}
		if sum == 0 {
			kept[0][vertex].Weights[0] = 1
			sum = 1
		}
		for _, set := range sets {
			influence := &set[vertex]
			for j, weight := range influence.Weights {
				influence.Weights[j] = float32(float64(weight) / sum)
				if influence.Weights[j] == 0 {
					influence.Joints[j] = 0
				}
				highest = max(highest, influence.Joints[j])
			}
		}
	}
	if highest >= maxJoints {
		return fmt.Errorf("it uses joint %d, past the limit of %d joints", highest, maxJoints)
	}
	return l.budget.Spend(int(highest), int(unsafe.Sizeof(extent{}))) // the mesh's bounds take one for every joint up to it
}

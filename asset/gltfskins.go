package asset

import (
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
			return wrapError(label("skin", i, l.file.Skins[i].Name), err)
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
	binds, err := l.readInverseBinds(source.InverseBindMatrices, count)
	if err != nil {
		return skin, wrapError("inverse bind matrices", err)
	}

	skin = Skin{Joints: make([]int, count), InverseBinds: make([]mgl32.Mat3x4, count)}
	for i, node := range source.Joints {
		skin.Joints[i], err = l.nodeIndex(node)
		if err != nil {
			return skin, fmt.Errorf("joint %d: %w", i, err)
		}
		skin.InverseBinds[i], err = affine(&binds[i])
		if err != nil {
			return skin, fmt.Errorf("joint %d: %w", i, err)
		}
	}
	return skin, nil
}

// readInverseBinds returns a matrix for each joint. With no accessor they are all the identity.
func (l *loader) readInverseBinds(accessor *int, joints int) ([]mgl32.Mat4, error) {
	if accessor == nil {
		return slices.Repeat([]mgl32.Mat4{mgl32.Ident4()}, joints), nil
	}
	numbers, err := l.file.Floats(accessor, document.Mat4, math.MaxInt)
	if err != nil {
		return nil, err
	}
	binds := asVectors[mgl32.Mat4](numbers)
	if len(binds) < joints {
		return nil, fmt.Errorf("accessor %d has %d for %d joints", *accessor, len(binds), joints)
	}
	return binds, nil
}

// readInfluences reads every set of joints and weights that a primitive has, and keeps each vertex's eight heaviest.
func (l *loader) readInfluences(from document.Attributes, vertices int) (kept [2][]Influence, err error) {
	for set := 0; ; set++ {
		jointsName := "JOINTS_" + strconv.Itoa(set)
		weightsName := "WEIGHTS_" + strconv.Itoa(set)
		if from[jointsName] == nil && from[weightsName] == nil {
			return kept, l.normalizeInfluences(kept)
		}

		joints, err := l.file.Integers(from[jointsName], document.Vec4, maxVertices)
		if err != nil {
			return kept, wrapError(jointsName, err)
		}
		weights, err := l.file.Floats(from[weightsName], document.Vec4, maxVertices)
		if err != nil {
			return kept, wrapError(weightsName, err)
		}
		if len(joints) != 4*vertices || len(weights) != 4*vertices {
			return kept, fmt.Errorf("%s and %s have %d and %d elements for %d vertices",
				jointsName, weightsName, len(joints)/4, len(weights)/4, vertices)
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

// slotFor returns where a set's i'th weight goes. In a kept set that is its own slot.
// For a later set it is the vertex's lightest slot, which the weight takes only if it is heavier.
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

// normalizeInfluences makes each vertex's weights add up to 1, and clears the joints that have none.
func (l *loader) normalizeInfluences(kept [2][]Influence) error {
	sets := kept[:]
	if kept[1] == nil {
		sets = kept[:1]
	}

	var highest uint16
	for vertex := range kept[0] {
		var sum float64
		for _, set := range sets {
			for _, weight := range set[vertex].Weights {
				sum += float64(weight)
			}
		}
		if sum == 0 {
			// A vertex with no weights follows its first joint.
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
	// Finding the mesh's bounds takes a boundsBuilder for every joint up to the highest.
	return l.budget.Charge(int(highest), int(unsafe.Sizeof(boundsBuilder{})))
}

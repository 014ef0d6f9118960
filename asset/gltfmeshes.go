package asset

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset/internal/document"
)

// meshParts is one of the file's meshes, before a node shows it.
type meshParts struct {
	parts      []Part
	weights    []float32
	morphNames []string
}

// These are glTF's primitive modes.
const (
	pointList = iota
	lineList
	lineLoop
	lineStrip
	triangleList
	triangleStrip
	triangleFan
)

var modeTopologies = [...]Topology{
	pointList:     Points,
	lineList:      Lines,
	lineLoop:      Lines,
	lineStrip:     Lines,
	triangleList:  Triangles,
	triangleStrip: Triangles,
	triangleFan:   Triangles,
}

func (l *loader) readMesh(source *document.Mesh) (*meshParts, error) {
	morphs, err := countMorphTargets(source)
	if err != nil {
		return nil, err
	}
	mesh := &meshParts{weights: make([]float32, morphs), morphNames: make([]string, morphs)}
	for i := range source.Primitives {
		primitive := &source.Primitives[i]
		if primitive.Attributes["POSITION"] == nil {
			continue
		}
		part, err := l.readPrimitive(primitive)
		if err != nil {
			return nil, fmt.Errorf("primitive %d: %w", i, err)
		}
		mesh.parts = append(mesh.parts, part)
	}

	if morphs == 0 {
		return mesh, nil
	}
	copy(mesh.morphNames, source.TargetNames())
	return mesh, copyIfGiven(mesh.weights, "list of morph weights", source.Weights)
}

// countMorphTargets returns the number that a mesh's primitives have. Those that have any must agree.
func countMorphTargets(source *document.Mesh) (int, error) {
	morphs := 0
	for i, primitive := range source.Primitives {
		count := len(primitive.Targets)
		if count > MaxMorphs {
			return 0, fmt.Errorf("the %d morph targets of primitive %d pass the limit of %d", count, i, MaxMorphs)
		}
		if count != 0 && morphs != 0 && count != morphs {
			return 0, fmt.Errorf("primitive %d has %d morph targets, and an earlier one has %d", i, count, morphs)
		}
		morphs = max(morphs, count)
	}
	return morphs, nil
}

func (l *loader) readPrimitive(source *document.Primitive) (Part, error) {
	data, err := l.readVertices(source)
	if err != nil {
		return Part{}, err
	}
	if err := l.readIndices(source, &data); err != nil {
		return Part{}, err
	}
	if err := data.check(); err != nil {
		return Part{}, err
	}
	material, err := l.material(source.Material)
	mesh := checkedMesh(data)
	mesh.origin = l.model.origin
	return Part{Mesh: mesh, Material: material}, err
}

// vertexReader reads a primitive's attributes, and stops at the first error.
type vertexReader struct {
	// count is 0 until the positions are read.
	count int
	err   error
}

type accessorFunc func(index *int, shape document.Shape, limit int) ([]float32, error)

var vectorShapes = [...]document.Shape{2: document.Vec2, 3: document.Vec3, 4: document.Vec4}

// readAttribute returns an attribute's values, or nil if it is absent or the reader has failed.
func readAttribute[V vertexVector](r *vertexReader, from document.Attributes, name string, read accessorFunc) []V {
	accessor := from[name]
	if r.err != nil || accessor == nil {
		return nil
	}
	var v V
	numbers, err := read(accessor, vectorShapes[len(v)], maxVertices)
	if err != nil {
		r.err = wrapError(name, err)
		return nil
	}

	values := asVectors[V](numbers)
	if r.count == 0 {
		r.count = len(values)
	}
	if len(values) != r.count {
		r.err = fmt.Errorf("%s: accessor %d has %d elements for %d vertices", name, *accessor, len(values), r.count)
		return nil
	}
	return values
}

func (l *loader) readVertices(source *document.Primitive) (d MeshData, err error) {
	r := new(vertexReader)
	from := source.Attributes
	floats := l.file.Floats
	normalized := l.file.NormalizedFloats

	d.Positions = readAttribute[mgl32.Vec3](r, from, "POSITION", floats)
	d.Normals = readAttribute[mgl32.Vec3](r, from, "NORMAL", normalized)
	if d.Normals != nil { // glTF ignores tangents without normals
		// Each W is made exactly 1 or -1. That is done in a copy, since an accessor's numbers are shared.
		d.Tangents = slices.Clone(readAttribute[mgl32.Vec4](r, from, "TANGENT", normalized))
		for i := range d.Tangents {
			d.Tangents[i][3] = float32(math.Copysign(1, float64(d.Tangents[i][3])))
		}
	}
	d.UVs[0] = readAttribute[mgl32.Vec2](r, from, "TEXCOORD_0", floats)
	d.UVs[1] = readAttribute[mgl32.Vec2](r, from, "TEXCOORD_1", floats)
	if l.file.Shape(from["COLOR_0"]) == document.Vec3 {
		opaque := readAttribute[mgl32.Vec3](r, from, "COLOR_0", normalized)
		d.Colors = make([]mgl32.Vec4, len(opaque))
		for i, color := range opaque {
			d.Colors[i] = color.Vec4(1)
		}
	} else {
		d.Colors = readAttribute[mgl32.Vec4](r, from, "COLOR_0", normalized)
	}
	if r.err != nil {
		return d, r.err
	}

	for i, target := range source.Targets {
		morph := Morph{Positions: readAttribute[mgl32.Vec3](r, target, "POSITION", floats)}
		if d.Normals != nil {
			morph.Normals = readAttribute[mgl32.Vec3](r, target, "NORMAL", normalized)
		}
		if r.err != nil {
			return d, fmt.Errorf("morph target %d: %w", i, r.err)
		}
		d.Morphs = append(d.Morphs, morph)
	}

	d.Influences, err = l.readInfluences(from, r.count)
	return d, err
}

// readIndices sets the topology and the indices. A strip, a loop or a fan becomes a plain list.
func (l *loader) readIndices(source *document.Primitive, d *MeshData) (err error) {
	if source.Indices != nil {
		d.Indices, err = l.file.Integers(source.Indices, document.Scalar, maxIndices)
		if err != nil {
			return wrapError("indices", err)
		}
	}
	mode := valueOr(source.Mode, triangleList)
	if mode < pointList || mode > triangleFan {
		return fmt.Errorf("there is no primitive mode %d", mode)
	}
	d.Topology = modeTopologies[mode]
	if mode == pointList || mode == lineList || mode == triangleList {
		return nil
	}

	corners := d.corners()
	cornersEach := d.Topology.corners()
	if corners < cornersEach {
		return fmt.Errorf("%d corners are too few for a strip, a loop or a fan", corners)
	}
	count := corners - cornersEach + 1 // of lines or triangles
	if mode == lineLoop {
		count++
	}
	indices := count * cornersEach
	if indices > maxIndices {
		return fmt.Errorf("%d indices pass the limit of %d", indices, maxIndices)
	}
	if err := l.budget.Charge(indices, 4); err != nil {
		return err
	}
	d.Indices = expandIndices(d, mode, count)
	return nil
}

// expandIndices lists the corners of each line or triangle in a strip, a loop or a fan.
func expandIndices(d *MeshData, mode, count int) []uint32 {
	corners := uint32(d.corners())
	list := make([]uint32, 0, count*d.Topology.corners())
	for i := range uint32(count) {
		switch mode {
		case triangleStrip:
			list = append(list, i, i+1+i%2, i+2-i%2) // every other triangle swaps two corners, to keep the winding
		case triangleFan:
			list = append(list, i+1, i+2, 0)
		default:
			list = append(list, i, (i+1)%corners)
		}
	}
	if d.Indices != nil {
		for i, corner := range list {
			list[i] = d.Indices[corner]
		}
	}
	return list
}

package asset

import (
	"cmp"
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

// glTF's primitive modes.
const (
	pointList = iota
	lineList
	lineLoop
	lineStrip
	triangleList
	triangleStrip
	triangleFan
)

func (l *loader) readMesh(source *document.Mesh) (*meshParts, error) {
	morphs := 0
	for i, primitive := range source.Primitives {
		count := len(primitive.Targets)
		if count > MaxMorphs {
			return nil, fmt.Errorf("the %d morph targets of primitive %d pass the limit of %d", count, i, MaxMorphs)
		}
		if count != 0 && morphs != 0 && count != morphs {
			return nil, fmt.Errorf("primitive %d has %d morph targets, and an earlier one has %d", i, count, morphs)
		}
		morphs = max(morphs, count)
	}
	mesh := &meshParts{weights: make([]float32, morphs), morphNames: make([]string, morphs)}
	for i := range source.Primitives {
		if primitive := &source.Primitives[i]; primitive.Attributes["POSITION"] != nil {
			part, err := l.readPrimitive(primitive)
			if err != nil {
				return nil, fmt.Errorf("primitive %d: %w", i, err)
			}
			mesh.parts = append(mesh.parts, part)
		}
	}
	if morphs == 0 {
		return mesh, nil
	}
	copy(mesh.morphNames, source.TargetNames())
	return mesh, override(mesh.weights, "list of morph weights", source.Weights)
}

func (l *loader) readPrimitive(source *document.Primitive) (Part, error) {
	data, err := l.readVertices(source)
	if err == nil {
		err = l.readIndices(source, &data)
	}
	if err == nil {
		err = data.check()
	}
	if err != nil {
		return Part{}, err
	}
	material, err := l.material(source.Material)
	return Part{Mesh: checkedMesh(data), Material: material}, err
}

// vertexReader reads a primitive's attributes, and stops at the first error.
type vertexReader struct {
	// count is 0 until the positions are read.
	count int
	err   error
}

type accessorFunc func(index *int, shape document.Shape, limit int) ([]float32, error)

func attribute[V ~[2]float32 | ~[3]float32 | ~[4]float32](r *vertexReader, from document.Attributes, name string, read accessorFunc) []V {
	if r.err != nil || from[name] == nil {
		return nil
	}
	var v V
	numbers, err := read(from[name], [...]document.Shape{2: document.Vec2, document.Vec3, document.Vec4}[len(v)], maxVertices)
	list := vectors[V](numbers)
	r.count = cmp.Or(r.count, len(list))
	if err == nil && len(list) != r.count {
		err = fmt.Errorf("accessor %d has %d elements for %d vertices", *from[name], len(list), r.count)
	}
	r.err = within(name, err)
	if err != nil {
		return nil
	}
	return list
}

func (l *loader) readVertices(source *document.Primitive) (d MeshData, err error) {
	r := new(vertexReader)
	from := source.Attributes
	floats := l.file.Floats
	fractions := l.file.Fractions
	d.Positions = attribute[mgl32.Vec3](r, from, "POSITION", floats)
	d.Normals = attribute[mgl32.Vec3](r, from, "NORMAL", fractions)
	if d.Normals != nil { // glTF ignores tangents without normals
		d.Tangents = slices.Clone(attribute[mgl32.Vec4](r, from, "TANGENT", fractions))
		for i := range d.Tangents {
			d.Tangents[i][3] = float32(math.Copysign(1, float64(d.Tangents[i][3])))
		}
	}
	d.UVs = [2][]mgl32.Vec2{attribute[mgl32.Vec2](r, from, "TEXCOORD_0", floats), attribute[mgl32.Vec2](r, from, "TEXCOORD_1", floats)}
	if l.file.Shape(from["COLOR_0"]) == document.Vec3 {
		opaque := attribute[mgl32.Vec3](r, from, "COLOR_0", fractions)
		d.Colors = make([]mgl32.Vec4, len(opaque))
		for i, color := range opaque {
			d.Colors[i] = color.Vec4(1)
		}
	} else {
		d.Colors = attribute[mgl32.Vec4](r, from, "COLOR_0", fractions)
	}
	if r.err != nil {
		return d, r.err
	}
	for i, target := range source.Targets {
		morph := Morph{Positions: attribute[mgl32.Vec3](r, target, "POSITION", floats)}
		if d.Normals != nil {
			morph.Normals = attribute[mgl32.Vec3](r, target, "NORMAL", fractions)
		}
		if r.err != nil {
			return d, fmt.Errorf("morph target %d: %w", i, r.err)
		}
		d.Morphs = append(d.Morphs, morph)
	}
	d.Influences, err = l.readInfluences(from, r.count)
	return d, err
}

func (l *loader) readIndices(source *document.Primitive, d *MeshData) (err error) {
	if source.Indices != nil {
		d.Indices, err = l.file.Integers(source.Indices, document.Scalar, maxIndices)
		if err != nil {
			return within("indices", err)
		}
	}
	mode := valueOr(source.Mode, triangleList)
	if mode < pointList || mode > triangleFan {
		return fmt.Errorf("there is no primitive mode %d", mode)
	}
	d.Topology = [...]Topology{Points, Lines, Lines, Lines, Triangles, Triangles, Triangles}[mode]
	if mode == pointList || mode == lineList || mode == triangleList {
		return nil
	}
	corners := d.corners()
	each := d.Topology.corners()
	if corners < each {
		return fmt.Errorf("%d corners are too few for a strip, a loop or a fan", corners)
	}
	count := corners - each + 1
	if mode == lineLoop {
		count++
	}
	if count*each > maxIndices {
		return fmt.Errorf("%d indices pass the limit of %d", count*each, maxIndices)
	}
	if err := l.budget.Spend(count*each, 4); err != nil {
		return err
	}
	d.Indices = unroll(d, mode, count)
	return nil
}

// unroll lists the corners of each line or triangle in a strip, a loop or a fan.
func unroll(d *MeshData, mode, count int) []uint32 {
	corners := uint32(d.corners())
	list := make([]uint32, 0, count*d.Topology.corners())
	for i := range uint32(count) {
		switch mode {
		case triangleStrip:
			list = append(list, i, i+1+i%2, i+2-i%2)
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

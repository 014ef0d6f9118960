package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/internal/math/spatial"
)

// castAtItem tests a ray against the triangles of one instance.
func (p *Picker) castAtItem(cache *instanceCache, item int32, origin, direction mgl32.Vec3) (Hit, bool) {
	look := &cache.looks.entries[cache.lookOf[item]].Look
	data := look.Mesh.Data()
	if data.Topology != asset.Triangles {
		return Hit{}, false
	}
	var instance Instance
	cache.copyInstance(&instance, item)
	if look.Facing != Unturned {
		instance.Matrix = facingMatrix(&instance.Matrix, look.Facing, direction)
	}
	// The vertices go to the world, and not the ray to the mesh, as a flattened object's matrix has no inverse.
	p.placeVertices(look, &instance)

	from := geom.VecOf(&origin)
	along := geom.VecOf(&direction)
	corner := func(i int) geom.Vec {
		if len(data.Indices) > 0 {
			i = int(data.Indices[i])
		}
		return geom.VecOf(&p.vertices[i])
	}
	nearest := math.Inf(1)
	var facing geom.Vec
	for triangle := range look.Mesh.Count() {
		a := corner(3 * triangle)
		ab := corner(3*triangle + 1).Sub(a)
		ac := corner(3*triangle + 2).Sub(a)
		distance, hit := rayMeetsTriangle(from.Sub(a), along, ab, ac)
		if !hit || distance >= nearest {
			continue
		}
		normal := ab.Cross(ac)
		clockwise := normal.Dot(along) > 0
		if clockwise != look.Mirrored && !look.Material.DoubleSided {
			continue
		}
		nearest = distance
		facing = normal
		if clockwise {
			facing = ac.Cross(ab)
		}
	}
	if math.IsInf(nearest, 1) {
		return Hit{}, false
	}
	normal, _ := spatial.Direction(facing.Vec3())
	return Hit{Point: from.MulAdd(along, nearest).Vec3(), Normal: normal, Distance: float32(nearest)}, true
}

// rayMeetsTriangle is the Möller-Trumbore test, for a triangle with a corner at zero.
func rayMeetsTriangle(origin, direction, ab, ac geom.Vec) (distance float64, hit bool) {
	const margin = 1e-6 // so that a ray does not slip between two triangles
	across := direction.Cross(ac)
	determinant := ab.Dot(across)
	u := origin.Dot(across) / determinant
	if !(u >= -margin && u <= 1+margin) {
		return 0, false
	}
	up := origin.Cross(ab)
	v := direction.Dot(up) / determinant
	distance = ac.Dot(up) / determinant
	return distance, v >= -margin && u+v <= 1+margin && distance >= 0
}

// placeVertices does what the vertex shader does: it morphs a mesh's vertices, skins them, and takes them to the world.
func (p *Picker) placeVertices(look *Look, instance *Instance) {
	data := look.Mesh.Data()
	p.vertices = append(p.vertices[:0], data.Positions...)
	if look.Morphed {
		for run := look.Poses.Morphs[instance.FirstMorph:]; run[0][1] != 0; run = run[1:] {
			for i, offset := range data.Morphs[int(run[0][0])].Positions {
				p.vertices[i] = p.vertices[i].Add(offset.Mul(run[0][1]))
			}
		}
	}
	for i, vertex := range p.vertices {
		if look.Skinned {
			vertex = skinned(vertex, data, i, look.Poses.Joints[instance.FirstJoint:])
		}
		p.vertices[i] = instance.Matrix.Mul4x1(vertex.Vec4(1))
	}
}

func skinned(vertex mgl32.Vec3, data *asset.MeshData, index int, joints []mgl32.Mat3x4) (sum mgl32.Vec3) {
	for _, set := range data.Influences {
		if len(set) == 0 {
			continue
		}
		for i, weight := range set[index].Weights {
			if weight != 0 {
				sum = sum.Add(joints[set[index].Joints[i]].Mul4x1(vertex.Vec4(1)).Mul(weight))
			}
		}
	}
	return sum
}

// facingMatrix turns a billboard to a camera that looks in a direction, and is not rolled.
func facingMatrix(m *mgl32.Mat3x4, facing Facing, direction mgl32.Vec3) mgl32.Mat3x4 {
	if facing == FacesCameraUpright {
		direction[1] = 0
	}
	rotation := spatial.Facing(direction)
	right := spatial.Rotate(rotation, mgl32.Vec3{m[0], 0, 0})
	up := spatial.Rotate(rotation, mgl32.Vec3{0, m[4], 0})
	return mgl32.Mat3x4FromCols(right, up, mgl32.Vec3{}, m.Col(3))
}

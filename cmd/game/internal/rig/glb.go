package rig

import (
	"bytes"
	"slices"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"
	"github.com/facet/facet/cmd/game/internal/shape"
)

const (
	emissiveStrength = "KHR_materials_emissive_strength"
	// glowStrength is past white, so that bloom shows it.
	glowStrength = 1.5
)

// Encode gives a binary glTF file.
func (m *Model) Encode() ([]byte, error) {
	doc := gltf.NewDocument()
	doc.Asset.Generator = m.Generator
	shapes := make([]shape.Shape, len(m.bones))
	for i, b := range m.bones {
		if !b.unskinned {
			shapes[i] = b.shape
		}
	}
	body := &gltf.Node{Name: "Model", Mesh: gltf.Index(writeMesh(doc, shapes, len(m.Clips) > 0))}
	if len(m.Clips) > 0 {
		m.writeSkin(doc)
		body.Skin = gltf.Index(0)
	}
	doc.Scenes[0].Nodes = append(doc.Scenes[0].Nodes, len(doc.Nodes))
	doc.Nodes = append(doc.Nodes, body)
	for _, c := range m.Clips {
		writeClip(doc, c.name, m.bake(c))
	}
	var out bytes.Buffer
	err := gltf.NewEncoder(&out).Encode(doc)
	return out.Bytes(), err
}

// writeMesh takes a shape for each bone.
func writeMesh(doc *gltf.Document, shapes []shape.Shape, skinned bool) (index int) {
	mesh := &gltf.Mesh{}
	for _, glow := range glows(shape.Join(shapes...)) {
		primitive := writePrimitive(doc, shapes, glow, skinned)
		primitive.Material = gltf.Index(writeMaterial(doc, glow))
		mesh.Primitives = append(mesh.Primitives, primitive)
	}
	doc.Meshes = append(doc.Meshes, mesh)
	return len(doc.Meshes) - 1
}

// glowOf is the light that a triangle gives off.
func glowOf(t shape.Triangle) vec {
	if t.Glows {
		return t.Color
	}
	return vec{}
}

// glows lists each glow once. Each needs a material, since vertex colours do not tint what is emitted.
func glows(s shape.Shape) (all []vec) {
	for _, t := range s {
		if !slices.Contains(all, glowOf(t)) {
			all = append(all, glowOf(t))
		}
	}
	return all
}

func writeMaterial(doc *gltf.Document, glow vec) (index int) {
	material := &gltf.Material{
		Name:                 "Matt",
		PBRMetallicRoughness: &gltf.PBRMetallicRoughness{MetallicFactor: gltf.Float(0), RoughnessFactor: gltf.Float(1)},
	}
	if glow != (vec{}) {
		material.Name = "Glow"
		// A light that is close by, such as a flame's own, would otherwise bleach it.
		material.PBRMetallicRoughness.BaseColorFactor = &[4]float64{0, 0, 0, 1}
		material.EmissiveFactor = [3]float64{float64(glow[0]), float64(glow[1]), float64(glow[2])}
		material.Extensions = gltf.Extensions{emissiveStrength: map[string]float64{"emissiveStrength": glowStrength}}
		doc.ExtensionsUsed = []string{emissiveStrength}
	}
	doc.Materials = append(doc.Materials, material)
	return len(doc.Materials) - 1
}

// writePrimitive writes the triangles of one glow. It leaves normals out: the shading is then flat, and faces can share vertices.
func writePrimitive(doc *gltf.Document, shapes []shape.Shape, glow vec, skinned bool) *gltf.Primitive {
	type vertex struct {
		position, color vec
		bone            int
	}
	var (
		indexOf           = map[vertex]uint16{}
		indices           []uint16
		positions, colors [][3]float32
		joints, weights   [][4]uint8
	)
	for i, s := range shapes {
		for _, t := range s {
			if glowOf(t) != glow {
				continue
			}
			for _, corner := range t.Corners {
				v := vertex{corner, t.Color, i}
				if _, seen := indexOf[v]; !seen {
					indexOf[v] = uint16(len(positions))
					positions = append(positions, corner)
					colors = append(colors, t.Color)
					joints = append(joints, [4]uint8{uint8(i)})
					weights = append(weights, [4]uint8{255})
				}
				indices = append(indices, indexOf[v])
			}
		}
	}
	attributes := gltf.PrimitiveAttributes{
		gltf.POSITION: modeler.WritePosition(doc, positions),
		gltf.COLOR_0:  modeler.WriteColor(doc, colors),
	}
	if skinned {
		attributes[gltf.JOINTS_0] = modeler.WriteJoints(doc, joints)
		attributes[gltf.WEIGHTS_0] = modeler.WriteWeights(doc, weights)
	}
	return &gltf.Primitive{Attributes: attributes, Indices: gltf.Index(modeler.WriteIndices(doc, indices))}
}

// writeSkin writes the first nodes, so that a bone's number is its node's.
func (m *Model) writeSkin(doc *gltf.Document) {
	var joints []int
	var inverseBinds [][4][4]float32
	for i, b := range m.bones {
		offset := m.offset(b)
		translation := [3]float64{float64(offset[0]), float64(offset[1]), float64(offset[2])}
		doc.Nodes = append(doc.Nodes, &gltf.Node{Name: b.name, Translation: translation})
		if b.unskinned {
			local := b.shape.Warp(b.pivot.Mul(-1).Add)
			doc.Nodes[i].Mesh = gltf.Index(writeMesh(doc, []shape.Shape{local}, false))
		}
		if b.parent >= 0 {
			doc.Nodes[b.parent].Children = append(doc.Nodes[b.parent].Children, i)
		}
		joints = append(joints, i)
		inverseBinds = append(inverseBinds, [4][4]float32{
			{1, 0, 0, -b.pivot[0]},
			{0, 1, 0, -b.pivot[1]},
			{0, 0, 1, -b.pivot[2]},
			{0, 0, 0, 1},
		})
	}
	doc.Scenes[0].Nodes = []int{0}
	accessor := modeler.WriteAccessor(doc, gltf.TargetNone, inverseBinds)
	doc.Skins = []*gltf.Skin{{Joints: joints, InverseBindMatrices: gltf.Index(accessor)}}
}

func writeClip(doc *gltf.Document, name string, b bakedClip) {
	times := modeler.WriteAccessor(doc, gltf.TargetNone, b.times)
	doc.Accessors[times].Min = []float64{0}
	doc.Accessors[times].Max = []float64{float64(slices.Max(b.times))}
	animation := &gltf.Animation{Name: name}
	track := func(node int, path gltf.TRSProperty, values any) {
		target := gltf.AnimationChannelTarget{Node: gltf.Index(node), Path: path}
		animation.Channels = append(animation.Channels, &gltf.AnimationChannel{Sampler: len(animation.Samplers), Target: target})
		output := modeler.WriteAccessor(doc, gltf.TargetNone, values)
		animation.Samplers = append(animation.Samplers, &gltf.AnimationSampler{Input: times, Output: output})
	}
	track(0, gltf.TRSTranslation, b.roots)
	for node, rotations := range b.rotations {
		if slices.ContainsFunc(rotations, func(q [4]float32) bool { return q != [4]float32{3: 1} }) {
			track(node, gltf.TRSRotation, rotations)
		}
	}
	doc.Animations = append(doc.Animations, animation)
}

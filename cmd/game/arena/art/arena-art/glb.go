package main

import (
	"bytes"
	"slices"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"
)

func (m *model) encode() ([]byte, error) {
	doc := gltf.NewDocument()
	doc.Asset.Generator = "Facet arena"
	doc.Materials = []*gltf.Material{{
		Name:                 "Matt",
		PBRMetallicRoughness: &gltf.PBRMetallicRoughness{MetallicFactor: gltf.Float(0), RoughnessFactor: gltf.Float(1)},
	}}
	doc.Meshes = []*gltf.Mesh{{Primitives: []*gltf.Primitive{m.writePrimitive(doc)}}}
	body := &gltf.Node{Name: "Model", Mesh: gltf.Index(0)}
	if len(m.clips) > 0 {
		m.writeSkin(doc)
		body.Skin = gltf.Index(0)
	}
	doc.Scenes[0].Nodes = append(doc.Scenes[0].Nodes, len(doc.Nodes))
	doc.Nodes = append(doc.Nodes, body)
	for _, c := range m.clips {
		writeClip(doc, c.name, m.bake(c))
	}
	var out bytes.Buffer
	err := gltf.NewEncoder(&out).Encode(doc)
	return out.Bytes(), err
}

// writePrimitive leaves normals out: the shading is then flat, and faces can share vertices.
func (m *model) writePrimitive(doc *gltf.Document) *gltf.Primitive {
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
	for i, b := range m.bones {
		for _, t := range b.shape {
			for _, corner := range t.corners {
				v := vertex{corner, t.color, i}
				if _, seen := indexOf[v]; !seen {
					indexOf[v] = uint16(len(positions))
					positions = append(positions, corner)
					colors = append(colors, t.color)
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
	if len(m.clips) > 0 {
		attributes[gltf.JOINTS_0] = modeler.WriteJoints(doc, joints)
		attributes[gltf.WEIGHTS_0] = modeler.WriteWeights(doc, weights)
	}
	return &gltf.Primitive{Attributes: attributes, Indices: gltf.Index(modeler.WriteIndices(doc, indices)), Material: gltf.Index(0)}
}

// writeSkin writes the first nodes, so that a bone's number is its node's.
func (m *model) writeSkin(doc *gltf.Document) {
	var joints []int
	var inverseBinds [][4][4]float32
	for i, b := range m.bones {
		offset := m.offset(b)
		translation := [3]float64{float64(offset[0]), float64(offset[1]), float64(offset[2])}
		doc.Nodes = append(doc.Nodes, &gltf.Node{Name: b.name, Translation: translation})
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

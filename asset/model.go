package asset

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/format/naming"
)

// Model is a loaded glTF file, showing one of its scenes. It is shared: read its fields, and write only to its materials.
// To change anything else, copy the Model and give the copy new lists.
type Model struct {
	// Path is the name that it was loaded by.
	Path string
	// Nodes has all of the file's nodes, each after its parent. Other fields refer to them by their index here.
	Nodes []Node
	// Rest is the pose with no clip playing.
	Rest Pose
	// MorphNames goes with Rest.Weights. A name is empty if the file gives none.
	MorphNames []string
	// Parts is what the scene draws.
	Parts   []Part
	Skins   []Skin
	Clips   []Clip
	Cameras []Camera
	Lights  []Light
	// Scenes has a Model for each of the file's scenes, this one included. They differ only in Parts and SceneNodes.
	Scenes []*Model
	// HalfTurn says that the root nodes get half a turn about Y, which the nodes' Rest matrices include. Turned sets it.
	HalfTurn bool

	origin *origin `save:"-"`
	// roots has the file's numbers for the scene's roots, sorted. It is nil if the file has no scenes, and so shows them all.
	roots *[]int `save:"-"`
}

// Node is a place in a model's tree: a bone, a holder of meshes, or just a group.
type Node struct {
	Name string
	// Index is its number in the file.
	Index int
	// Parent is -1 for a root.
	Parent int
	// Rest takes the node's space to the model's, in the rest pose.
	Rest mgl32.Mat3x4
	// Skewed, if set, stands in for the node's position, rotation and scale, which cannot hold the matrix that the file gave.
	Skewed *mgl32.Mat3x4
	// Its meshes' morphs have the weights Pose.Weights[FirstWeight:][:WeightCount].
	FirstWeight, WeightCount int
}

// Pose has each node's transform in its parent's space, and the weights of all morphs.
type Pose struct {
	Positions []mgl32.Vec3
	Rotations []mgl32.Quat
	Scales    []mgl32.Vec3
	Weights   []float32
}

// Part is a mesh at a node. A node's parts are side by side, in the file's order.
type Part struct {
	Node int
	// Skin is -1 for a part that moves with its node. Any other has a mesh with Influences, and only its joints place it.
	Skin     int
	Mesh     *Mesh
	Material *Material
}

// Skin is the nodes that a mesh's joint numbers stand for.
type Skin struct {
	Joints []int
	// InverseBinds takes the mesh's space to each joint's.
	InverseBinds []mgl32.Mat3x4
}

// Clip is one animation.
type Clip struct {
	Name string
	// Duration is the time of the last key, in seconds. A range that was cut from a clip may have a key beyond each end.
	Duration float32
	// Tracks with equal Times share one slice, and are side by side. No two move the same thing.
	Tracks []Track
}

// Track is the keys of one property of one node.
type Track struct {
	Node          int
	Property      Property
	Interpolation Interpolation
	// Times has at least one, and never falls.
	Times []float32
	// Values has 3 numbers for each position or scale, x, y, z and w for each rotation, or the node's WeightCount.
	// A CubicSpline has three such values for each key: the tangent in, the value, and the tangent out.
	Values []float32
}

// Property is what a Track changes.
type Property uint8

// The properties.
const (
	Position Property = iota
	Rotation
	Scale
	Weights
)

// Interpolation is what a Track does between its keys.
type Interpolation uint8

// The interpolations.
const (
	Linear Interpolation = iota
	Step
	CubicSpline
)

// Camera is a view that the file holds. It looks along its node's -Z.
type Camera struct {
	Node int
	// One of these is zero: the vertical angle of a perspective view, or the height of an orthographic one.
	FieldOfView, Height float32
	// Far is zero if the view has no end.
	Near, Far float32
}

// Light is a light that the file holds. It shines along its node's -Z.
type Light struct {
	Node int
	Type LightType
	// Color is sRGB.
	Color mgl32.Vec3
	// Intensity is in the file's units: lux for a directional light, and candela for any other.
	Intensity float32
	// Range is where a point or spot light has faded to nothing. It is zero if the light has no end.
	Range float32
	// Angle is the full width of a spot light's cone, in radians.
	Angle float32
}

// LightType is where a light's rays come from.
type LightType uint8

// The light types.
const (
	DirectionalLight LightType = iota
	PointLight
	SpotLight
)

// SceneNodes returns the indices of the nodes that are in this model's scene, in order. Nodes, Cameras and Lights are for all scenes.
func (m *Model) SceneNodes() []int {
	var indices []int
	inScene := make([]bool, len(m.Nodes))
	for i, node := range m.Nodes {
		switch {
		case node.Parent >= 0:
			inScene[i] = inScene[node.Parent]
		case m.roots == nil:
			inScene[i] = true
		default:
			_, inScene[i] = slices.BinarySearch(*m.roots, node.Index)
		}
		if inScene[i] {
			indices = append(indices, i)
		}
	}
	return indices
}

// OutsideSnapshots says that a snapshot keeps a pointer to the model, and does not copy it.
func (*Model) OutsideSnapshots() {}

// FindClip returns the index in Clips of the first with a name. A name such as "#2" finds one by its index.
// The error lists the clips that there are.
func (m *Model) FindClip(name string) (int, error) {
	return m.find("clip", name, len(m.Clips), func(i int) string { return m.Clips[i].Name })
}

// FindNode is FindClip for nodes. Of several with the name, it takes one that has a mesh.
func (m *Model) FindNode(name string) (int, error) {
	for _, part := range m.Parts {
		if name != "" && m.Nodes[part.Node].Name == name {
			return part.Node, nil
		}
	}
	return m.find("node", name, len(m.Nodes), func(i int) string { return m.Nodes[i].Name })
}

// FindBone is FindNode, but of several with the name it takes a joint of a skin.
func (m *Model) FindBone(name string) (int, error) {
	for _, skin := range m.Skins {
		for _, node := range skin.Joints {
			if name != "" && m.Nodes[node].Name == name {
				return node, nil
			}
		}
	}
	return m.find("bone", name, len(m.Nodes), func(i int) string { return m.Nodes[i].Name })
}

// FindMorph is FindClip for MorphNames.
func (m *Model) FindMorph(name string) (int, error) {
	return m.find("morph", name, len(m.MorphNames), func(i int) string { return m.MorphNames[i] })
}

// find looks through one of the model's lists for a name, or for an index written as "#2".
func (m *Model) find(kind, name string, count int, nameOf func(int) string) (int, error) {
	for i := range count {
		if name != "" && nameOf(i) == name {
			return i, nil
		}
	}
	if digits, numbered := strings.CutPrefix(name, "#"); numbered {
		i, err := strconv.Atoi(digits)
		if err == nil && 0 <= i && i < count {
			return i, nil
		}
	}

	known := make([]string, count)
	for i := range known {
		known[i] = nameOf(i)
		if known[i] == "" {
			known[i] = "#" + strconv.Itoa(i)
		}
	}
	return -1, fmt.Errorf("%s has no %s %q%s", m.Path, kind, name, naming.Choices(name, known))
}

package facade

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/transform"
)

// LevelOptions says what a level's objects get besides their meshes. The zero value asks for nothing more.
type LevelOptions struct {
	// Lights and Cameras give the file's own to the objects of their nodes.
	Lights, Cameras bool
	// WhiteLux is the illuminance, in the file's lux, that becomes a Light's intensity of 1.
	// The default is 683 pi, at which lights are as bright as Blender shows them. Pi suits a file that was made for three.js.
	WhiteLux float32
}

const (
	// blenderWhiteLux is so because Blender exports 683 lumens for a watt, and shows white at pi watts to the square metre.
	blenderWhiteLux = 683 * math.Pi
	// faintestLight is the intensity at which a light ends if its file gives it no range.
	faintestLight = 0.01

	// These are in metres, and stand in for a near plane of 0 and for no far plane, which a Camera cannot have.
	leastNearPlane  = 1e-3
	endlessFarPlane = 1e30
)

// LoadLevel loads a glTF file, and makes objects of it as NewLevelObject does, beneath one that is named after the file.
func (s *Scene) LoadLevel(file string, options LevelOptions) (*GameObject, error) {
	options.check("LoadLevel", file)
	model, err := catalogOf(s).Model(file)
	if err != nil {
		return nil, err
	}
	return s.NewLevelObject(nameOfFile(file), model, options), nil
}

// NewLevelObject makes an object, and beneath it one for each node of the model's scene, with its name and its pose at rest.
// A node's first part is its MeshRenderer. Each other one is a child, named "Door/2" and so on. No clips play.
//
// Parts that are skinned, morphed at rest or skewed are drawn by a ModelRenderer on the object that is returned.
func (s *Scene) NewLevelObject(name string, model *asset.Model, options LevelOptions) *GameObject {
	if model == nil {
		panic(fmt.Sprintf("facade: NewLevelObject(%q): the model is nil; check the error of asset.LoadModel", name))
	}
	options.check("NewLevelObject", name)
	model = newest(s, model)
	level := levelBuilder{model: model, root: s.NewGameObject(name), nodes: make([]levelNode, len(model.Nodes))}
	level.addNodes()
	level.addParts()
	if options.Lights {
		for _, light := range model.Lights {
			level.addComponent(light.Node, &Light{held: convertLight(light, cmp.Or(options.WhiteLux, blenderWhiteLux))})
		}
	}
	if options.Cameras {
		for _, camera := range model.Cameras {
			level.addComponent(camera.Node, &Camera{held: convertCamera(camera)})
		}
	}
	return level.root
}

func (o LevelOptions) check(call, name string) {
	switch {
	case !(o.WhiteLux >= 0 && o.WhiteLux <= math.MaxFloat32):
		panic(fmt.Sprintf("facade: %s(%q): the WhiteLux is %v; give a finite number above 0, or 0 for the default", call, name, o.WhiteLux))
	case o.WhiteLux != 0 && !o.Lights:
		panic(fmt.Sprintf("facade: %s(%q): the WhiteLux is only for lights; set Lights too", call, name))
	}
}

// levelBuilder makes the objects of one model.
type levelBuilder struct {
	model *asset.Model
	root  *GameObject
	nodes []levelNode // They go with the model's Nodes.
}

type levelNode struct {
	object *GameObject // It is nil for a node of another scene.
	parts  int
	// skewed says that the node or an ancestor has a matrix that a Transform cannot hold.
	skewed bool
}

func (b *levelBuilder) addNodes() {
	rest := &b.model.Rest
	for _, i := range b.model.SceneNodes() {
		node := &b.model.Nodes[i]
		pose := transform.Pose{Position: rest.Positions[i], Rotation: rest.Rotations[i], Scale: rest.Scales[i]}
		parent := levelNode{object: b.root}
		if node.Parent >= 0 {
			parent = b.nodes[node.Parent]
		} else if b.model.HalfTurn {
			halfTurn := mgl32.Quat{V: mgl32.Vec3{0, 1, 0}}
			pose.Position = halfTurn.Rotate(pose.Position)
			pose.Rotation = halfTurn.Mul(pose.Rotation)
		}
		object := newChild(parent.object, cmp.Or(node.Name, fmt.Sprint("#", i)))
		treeOf(object.scene).SetLocalPose(object.entity, pose)
		b.nodes[i] = levelNode{object: object, skewed: parent.skewed || node.Skewed != nil}
	}
}

func (b *levelBuilder) addParts() {
	remainder := *b.model
	remainder.Parts = nil
	for _, part := range b.model.Parts {
		node := &b.nodes[part.Node]
		if node.object == nil || node.skewed || b.isDeformed(part) {
			remainder.Parts = append(remainder.Parts, part)
			continue
		}
		node.parts++
		object := node.object
		if node.parts > 1 {
			object = newChild(object, fmt.Sprint(object.name, "/", node.parts))
		}
		object.AddComponent(NewMeshRenderer(part.Mesh, part.Material))
	}
	if len(remainder.Parts) > 0 {
		b.root.AddComponent(NewModelRenderer(&remainder))
	}
}

// isDeformed reports whether a part at rest has another shape than its mesh.
func (b *levelBuilder) isDeformed(part asset.Part) bool {
	node := &b.model.Nodes[part.Node]
	weights := b.model.Rest.Weights[node.FirstWeight:][:node.WeightCount]
	return part.Skin >= 0 || slices.ContainsFunc(weights, func(weight float32) bool { return weight != 0 })
}

// addComponent leaves out a component whose node is of another scene.
func (b *levelBuilder) addComponent(node int, component Component) {
	if object := b.nodes[node].object; object != nil {
		object.AddComponent(component)
	}
}

func newChild(parent *GameObject, name string) *GameObject {
	child := parent.scene.NewGameObject(name)
	_ = child.GetTransform().SetParentLocal(parent.GetTransform()) // A new object cannot make a cycle.
	return child
}

var lightTypes = map[asset.LightType]render.LightType{
	asset.DirectionalLight: render.Directional,
	asset.PointLight:       render.Point,
	asset.SpotLight:        render.Spot,
}

// convertLight treats lux and candela alike, since a candela gives a lux at a metre.
func convertLight(from asset.Light, whiteLux float32) render.Light {
	light := newLight(lightTypes[from.Type]).held
	light.Color = from.Color
	light.Intensity = min(from.Intensity/whiteLux, math.MaxFloat32)
	light.Angle = from.Angle
	if light.Type != render.Directional {
		light.Range = cmp.Or(from.Range, float32(math.Sqrt(float64(light.Intensity)/faintestLight)))
	}
	return light
}

func convertCamera(from asset.Camera) render.Camera {
	near := min(cmp.Or(from.Near, leastNearPlane), endlessFarPlane)
	far := cmp.Or(from.Far, endlessFarPlane)
	if far <= near {
		far = 2 * near
	}
	return render.Camera{FieldOfView: from.FieldOfView, OrthographicHeight: from.Height, Near: near, Far: far}
}

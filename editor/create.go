package editor

import (
	"encoding/json"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/editor/internal/chrome"
	"github.com/facet/facet/editor/internal/folder"
	"github.com/facet/facet/editor/internal/icon"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/transform"
)

// template is a line of the Create menu.
type template struct {
	name, shortcut string
	icon           icon.Icon
	components     string
	// lift is how far above the surface it goes, in metres.
	lift float32
	// pitch and yaw turn it, in degrees.
	pitch, yaw float32
	// scale is 1 if it is zero.
	scale float32
	// atEye puts it where the view looks from.
	atEye bool
}

var empty = template{name: "Empty", shortcut: "Ctrl+Shift+N", icon: icon.Empty}

func primitive(name string, lift float32, collider string) template {
	components := `{"Collider": ` + collider + `, "MeshRenderer": {"Mesh": {"primitive": "` + name + `"}}}`
	return template{name: name, icon: icon.Model, components: components, lift: lift}
}

// templates are in groups, between which the menu has a rule.
var templates = [][]template{
	{empty},
	{
		primitive("Cube", 0.5, `{"Shape": "Box", "Size": [1, 1, 1]}`),
		primitive("Sphere", 0.5, `{"Radius": 0.5}`),
		primitive("Capsule", 1, `{"Shape": "Capsule", "Radius": 0.5, "Height": 2}`),
		primitive("Cylinder", 0.5, `{"Shape": "Cylinder", "Radius": 0.5, "Height": 1}`),
		primitive("Cone", 0.5, `{"Shape": "Convex", "Mesh": {"primitive": "Cone"}}`),
		primitive("Plane", 0, `{"Shape": "Mesh", "Mesh": {"primitive": "Plane"}}`).scaled(10),
	},
	{
		{name: "Sun", icon: icon.Light, components: `{"Light": {"Shadows": true}}`, lift: 5, pitch: -50, yaw: 30},
		{name: "Point light", icon: icon.Light, components: `{"Light": {"Type": "Point", "Range": 10, "Intensity": 3}}`, lift: 2},
		{name: "Spot light", icon: icon.Light, components: `{"Light": {"Type": "Spot", "Range": 10, "Intensity": 6, "Angle": 1}}`, lift: 3, pitch: -90},
	},
	{
		{name: "Camera", icon: icon.Camera, components: `{"Camera": {}}`, atEye: true},
		{name: "Navigation mesh", icon: icon.Empty, components: `{"NavMesh": {}}`},
	},
}

func (t template) scaled(scale float32) template {
	t.scale = scale
	return t
}

func (e *editor) createItems(parentID string) (items []chrome.Item) {
	for i, group := range templates {
		if i > 0 {
			items = append(items, chrome.Item{})
		}
		for _, t := range group {
			item := chrome.Item{Label: t.name, Icon: t.icon, Do: func() { e.create(&t, parentID) }}
			if parentID == "" {
				item.Shortcut = t.shortcut
			}
			items = append(items, item)
		}
	}
	return items
}

func (e *editor) openCreateMenu(button *facade.GameObject) {
	items := e.createItems("")
	if len(e.doc.Selection()) > 0 {
		items = append(items, chrome.Item{}, e.makePrefabItem())
	}
	e.popup.MenuUnder(button, items...)
}

// create puts a root on what the middle of the view shows, and a child at its parent.
func (e *editor) create(t *template, parentID string) {
	pose := transform.IdentityPose()
	pose.Rotation = mgl32.AnglesToQuat(mgl32.DegToRad(t.yaw), mgl32.DegToRad(t.pitch), 0, mgl32.YXZ)
	if t.scale > 0 {
		pose.Scale = pose.Scale.Mul(t.scale)
	}
	eye := render.ToolViewOf(e.game.World())
	switch {
	case parentID != "":
	case t.atEye && eye != nil:
		pose.Position = eye.Pose.Position
		pose.Rotation = eye.Pose.Rotation
	default:
		pose.Position = e.surfaceInMiddle().Add(mgl32.Vec3{0, t.lift, 0})
	}
	_, err := e.doc.Create(t.name, parentID, pose, json.RawMessage(t.components))
	e.report(err)
}

func (e *editor) surfaceInMiddle() mgl32.Vec3 {
	area := e.layout.viewArea()
	twice := area.Min.Add(area.Max)
	return e.view.Surface(mgl32.Vec2{float32(twice.X), float32(twice.Y)}.Mul(0.5))
}

func (e *editor) dropInView(_, widget *facade.GameObject) {
	file := facade.Data[look.Dragged](widget).Get().File
	if file != "" && e.doc != nil {
		e.preview.remove()
		position := e.view.Surface(e.ui.Input().MousePosition())
		_, err := e.place(file, "", position)
		e.report(err)
	}
}

// placeInTree puts a root on what the middle of the view shows, and a child at its parent.
func (e *editor) placeInTree(file, parentID, beforeID string) {
	var position mgl32.Vec3
	if parentID == "" {
		position = e.surfaceInMiddle()
	}
	e.report(e.doc.Group(func() error {
		id, err := e.place(file, parentID, position)
		if err == nil && beforeID != "" {
			err = e.doc.Reparent([]string{id}, parentID, beforeID)
		}
		return err
	}))
}

func (e *editor) place(file, parentID string, position mgl32.Vec3) (id string, err error) {
	pose := transform.IdentityPose()
	pose.Position = position
	if folder.IsModel(file) {
		return e.doc.PlaceModel(file, parentID, pose)
	}
	return e.doc.PlacePrefab(file, parentID, pose)
}

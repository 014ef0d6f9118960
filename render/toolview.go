package render

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/systems/transform"
)

// ToolView is how a tool, such as an editor, looks at a world without changing it. Hashes and snapshots leave it out.
// While a world has one, its camera takes the place of all that draw on the screen, and a window leaves out the world's widgets.
// A world with no light is then lit from over the camera's shoulder.
type ToolView struct {
	// Camera must have no Target.
	Camera Camera
	// Pose is in world space. A zero rotation is none.
	Pose transform.Pose
	// ClearDistance moves the fog back until it begins no nearer than this, in metres.
	ClearDistance float32
	// Outlined entities are drawn with the Outline in place of their own. After a change to either, all that is drawn is read again.
	Outlined []ecs.Entity
	Outline  Outline
	// Lines has two ends for each line. They are drawn after the debug lines, and stay for as long as they are listed.
	Lines []LineEnd
}

// toolViewSlot is the resource that holds a world's ToolView.
type toolViewSlot struct{ view *ToolView }

func (*toolViewSlot) OutsideSnapshots() {}

// SetToolView has a world drawn through a view, which is read again for each frame. With nil the world's own cameras draw again.
func SetToolView(w *ecs.World, view *ToolView) {
	slot := ecs.Resource[toolViewSlot](w)
	if slot == nil {
		slot = ecs.SetResource(w, toolViewSlot{})
	}
	slot.view = view
}

// ToolViewOf returns the view that a world is drawn through, or nil.
func ToolViewOf(w *ecs.World) *ToolView {
	if slot := ecs.Resource[toolViewSlot](w); slot != nil {
		return slot.view
	}
	return nil
}

// appendCamera appends the view's camera, if it has any pixels.
func (t *ToolView) appendCamera(into []activeCamera, width, height int) []activeCamera {
	if t.Camera.Target != nil {
		panic("render: Build: the ToolView's Camera has a Target; give that to a camera of the world")
	}
	c := activeCamera{Camera: t.Camera.WithDefaults()}
	c.viewport = c.Viewport.pixels(width, height)
	if c.viewport.Empty() {
		return into
	}
	return append(into, c)
}

func (t *ToolView) pose() transform.Pose {
	return transform.Pose{Position: t.Pose.Position, Rotation: spatial.Unit(t.Pose.Rotation)}
}

// headlightDirection is in the camera's space. It is slanted so that the three faces of a box that are seen differ.
var headlightDirection = mgl32.Vec3{0.1, -0.5, -1}.Normalize()

// addTo gives a frame the view's lines, its fog and its light.
func (t *ToolView) addTo(list *DrawList, lights *lightExtractor) {
	list.Lines = append(list.Lines, t.Lines[:len(t.Lines)&^1]...)

	fog := &list.Environment.Fog
	if shift := t.ClearDistance - fog.Start; fog.End > 0 && shift > 0 && shift < math.MaxFloat32 {
		fog.Start += shift
		fog.End += shift
	}

	if len(lights.directional)+len(lights.local) == 0 {
		lights.directional = append(lights.directional, PlacedLight{
			Light:     Light{Color: white, Intensity: 0.8}.WithDefaults(),
			Direction: spatial.Rotate(t.pose().Rotation, headlightDirection),
		})
	}
}

// outlinedSet has the entities that a ToolView outlines, as the instance caches have them.
type outlinedSet struct {
	listed  []ecs.Entity
	has     map[ecs.Entity]bool
	outline Outline
	changed bool // The caches have yet to take it in.
}

// update takes the entities of a view, which may be nil.
func (s *outlinedSet) update(tool *ToolView) {
	var listed []ecs.Entity
	var outline Outline
	if tool != nil && len(tool.Outlined) > 0 {
		listed = tool.Outlined
		outline = tool.Outline.drawn()
	}
	if outline == s.outline && slices.Equal(listed, s.listed) {
		return
	}
	s.changed = true
	s.outline = outline
	s.listed = append(s.listed[:0], listed...)
	s.has = make(map[ecs.Entity]bool, len(listed))
	for _, e := range listed {
		s.has[e] = true
	}
}

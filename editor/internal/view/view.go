// Package view is the editor's window on the scene: its camera, selecting by pointer, the gizmos, and the guides.
//
// It adds nothing to the game's scene. That is drawn through a render.ToolView, which also has the lines that
// objects may hide. The markers and the gizmo, which nothing hides, are drawn by an overlay camera of the editor's own scene.
package view

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/editor/internal/document"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// Tool is what the gizmo does.
type Tool uint8

// The tools.
const (
	Move Tool = iota
	Rotate
	Scale
)

// Guides is a set of things that can be shown over the scene.
type Guides uint8

// The guides.
const (
	Colliders Guides = 1 << iota
	Lights
	NavMesh
	Grid
)

var selectionColor = mgl32.Vec3{1, 0.6, 0.15}

// outlineWidth is in points.
const outlineWidth = 2

// View shows a document's scene, and edits it by the pointer.
type View struct {
	ui, game *facade.Scene
	doc      *document.Document
	report   func(error)
	tree     *transform.Tree
	picker   *render.Picker
	reloaded *ecs.Query

	tool     Tool
	local    bool
	snapping bool
	shown    Guides
	playing  bool

	camera     camera
	wantsFocus bool // Framing waits for an area, whose shape it needs.
	area       image.Rectangle
	lens       lens
	gesture    gesture
	drag       drag
	hovered    handle

	content   contentVersion
	selection selection
	markers   markers
	guides    guideLines
	toolView  render.ToolView
	sketch    sketch
	drawn     appearance
}

// contentVersion changes whenever the document's objects may have.
type contentVersion struct {
	file    *facade.File
	version int
	// reloads counts the changes to colliders, which a reloaded model makes with no new version.
	reloads int
}

// appearance is all that the markers, the gizmo and the lines depend on. While it stays the same, they are not made again.
type appearance struct {
	lens      lens
	content   contentVersion
	selection int
	dragSteps int
	gizmo     gizmo
	lit       handle
	marquee   marquee
	shown     Guides
}

// New returns a view that starts by framing the whole scene. It draws in ui, which can have only one view, and reads that scene's input.
func New(ui, game *facade.Scene, doc *document.Document, report func(error)) *View {
	v := &View{
		ui:         ui,
		game:       game,
		doc:        doc,
		report:     report,
		tree:       transform.TreeOf(game.World()),
		picker:     render.NewPicker(game.World()),
		reloaded:   game.World().Query(ecs.Read[physics.Collider](game.World()).Changed(), ecs.NoRewind()),
		snapping:   true,
		shown:      Grid,
		camera:     newCamera(),
		wantsFocus: true,
		sketch:     newSketch(ui.World()),
		guides:     newGuideLines(game.World()),
	}
	v.toolView.Outline.Color = selectionColor
	render.SetToolView(game.World(), &v.toolView)
	return v
}

// Update runs once a frame, after the editor's scene has been stepped. The area is in the window's pixels.
// A gesture begins only if the view has the pointer, and then goes on wherever that is.
func (v *View) Update(area image.Rectangle, hasPointer, hasKeys bool) {
	if v.playing || area.Empty() {
		v.abandonGesture()
		v.sketch.hide()
		v.drawn = appearance{}
		return
	}
	v.followDocument()
	v.area = area
	v.aim()
	if v.wantsFocus {
		v.Focus()
	}
	v.readInput(hasPointer, hasKeys)
	v.followDocument() // A click or a drag may have changed it.
	v.draw()
}

// aim brings the lens up to date with the camera.
func (v *View) aim() {
	v.lens = v.camera.lens(v.area, v.ui.Input().ScreenSize())
}

// followDocument takes in edits and changes of the selection, whoever made them.
func (v *View) followDocument() {
	content := contentVersion{file: v.doc.File(), version: v.doc.Version(), reloads: v.content.reloads}
	if len(v.reloaded.Changes().Changed) > 0 {
		content.reloads++
	}
	edited := content != v.content
	if !edited && v.selection.version == v.doc.SelectionVersion() {
		return
	}
	if v.gesture.kind == dragging {
		v.abandonGesture()
	}
	v.content = content
	if edited {
		v.findMarkers()
	}
	v.readSelection()
}

func (v *View) draw() {
	now := appearance{
		lens:      v.lens,
		content:   v.content,
		selection: v.selection.version,
		dragSteps: v.drag.steps,
		gizmo:     v.gizmo(),
		lit:       v.hovered,
		marquee:   v.marquee(),
		shown:     v.shown,
	}
	guidesChanged := v.updateGuides()
	if now == v.drawn && !guidesChanged {
		return
	}
	v.drawn = now

	view := &v.toolView
	view.Camera = v.lens.camera
	view.Pose = v.lens.pose
	view.ClearDistance = v.camera.distance
	view.Outlined = v.selection.entities
	view.Outline.Width = min(outlineWidth*v.lens.scale, render.MaxOutlineWidth)
	view.Lines = view.Lines[:0]
	if v.shown&Grid != 0 {
		view.Lines = appendGrid(view.Lines, &v.camera)
	}
	view.Lines = v.guides.appendTo(view.Lines)

	v.sketch.begin(&v.lens)
	v.drawMarkers()
	v.drawGizmo(&now.gizmo)
	now.marquee.draw(&v.sketch)
	v.sketch.finish()
}

// Tool returns what the gizmo does.
func (v *View) Tool() Tool { return v.tool }

// SetTool changes what the gizmo does. A drag that is under way keeps its own.
func (v *View) SetTool(tool Tool) { v.tool = tool }

// IsLocal reports what SetLocal has set.
func (v *View) IsLocal() bool { return v.local }

// SetLocal gives the gizmo the object's own axes, in place of the world's. Scaling always has those.
func (v *View) SetLocal(local bool) { v.local = local }

// IsSnapping reports what SetSnapping has set. It is on at first.
func (v *View) IsSnapping() bool { return v.snapping }

// SetSnapping turns snapping on or off. Holding Control does the opposite.
func (v *View) SetSnapping(on bool) { v.snapping = on }

// Shown returns the guides that are shown, which at first is the Grid.
func (v *View) Shown() Guides { return v.shown }

// SetShown shows some guides, and hides the others.
func (v *View) SetShown(shown Guides) { v.shown = shown }

// SetPlaying hands the picture and the pointer to the game, or takes them back.
func (v *View) SetPlaying(playing bool) {
	v.abandonGesture()
	v.playing = playing
	if playing {
		v.gesture = gesture{}
		v.sketch.hide()
		render.SetToolView(v.game.World(), nil)
	} else {
		v.content = contentVersion{} // The game may have moved anything.
		v.drawn = appearance{}
		v.guides.forget()
		render.SetToolView(v.game.World(), &v.toolView)
	}
}

// Busy reports whether a gesture is under way, so that shortcuts should wait.
func (v *View) Busy() bool { return v.gesture.kind != idle }

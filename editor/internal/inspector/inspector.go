// Package inspector is the editor's panel for what is selected. It makes its fields by reflection,
// from components' stored forms and hints and from scripts' exported fields, and edits only through the document.
package inspector

import (
	"reflect"
	"slices"

	"github.com/facet/facet/editor/internal/document"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems/transform"
)

// Inspector shows and edits the selected objects, or with none the scene's settings.
type Inspector struct {
	ui, game *facade.Scene
	doc      *document.Document
	report   func(error)
	pointer  *ui.Pointer
	// ruler measures labels.
	ruler ui.Canvas

	// ids is the selection that is shown. It lags behind the document's until what was typed has been committed.
	ids  []string
	seen versions
	// stale has the next Update show all values again, and forced includes the field that has the focus.
	stale, forced bool
	// watched is the first selected object, and pose is where it was last seen.
	watched *facade.GameObject
	pose    transform.Pose

	view             *facade.GameObject
	object, settings block
	// width is that of a row, in points. The panel may be resized.
	width float32
	types partTypes
	enums map[reflect.Type][]string
	// unfolded has the user's choices by a field's path, so that they outlast a selection.
	unfolded map[string]bool
	typing   typing
	drag     drag
	picker   picker
}

// versions tells whether anything may have changed since the last look.
type versions struct {
	file            *facade.File
	text, selection int
	frame           uint64
}

// objectsPerFrame is how many selected objects of a running game are read in a frame, on average.
const objectsPerFrame = 20

// New builds an inspector under parent, which is a column in the editor's own scene. A refused edit goes to report.
func New(editor *facade.Scene, parent *facade.GameObject, game *facade.Scene, doc *document.Document, report func(error)) *Inspector {
	in := &Inspector{
		ui:       editor,
		game:     game,
		doc:      doc,
		report:   report,
		pointer:  ui.PointerOf(editor.World()),
		stale:    true,
		types:    partTypesOf(game),
		enums:    map[reflect.Type][]string{},
		unfolded: map[string]bool{},
	}
	in.view = widgets.ScrollView().Name("Inspector").Gap(0).BuildIn(parent)
	in.view.GetLayout().SetPadding(ui.Insets{Left: look.Padding, Top: look.Padding, Right: scrollbarWidth, Bottom: look.Padding})
	in.object = newBlock(in.view)
	in.settings = newBlock(in.view)
	in.buildObject(&in.object)
	in.buildSettings(&in.settings)
	return in
}

// Update takes in what the user has done, and shows what has changed. Call it once a frame, after the editor's scene has stepped.
func (in *Inspector) Update() {
	in.stepTyping()
	in.followSelection()
	in.stepDrag()
	in.stepPicker()
	in.followWidth()
	if in.stale || in.hasChanged() {
		in.show()
	}
}

func (in *Inspector) followSelection() {
	if in.doc.SelectionVersion() == in.seen.selection && in.seen.file != nil {
		return
	}
	if !slices.Equal(in.ids, in.doc.Selection()) {
		in.commitTyping()
		in.endDrag()
		in.closePicker()
		in.forced = true
	}
	in.ids = slices.Clone(in.doc.Selection())
	in.seen.selection = in.doc.SelectionVersion()
	in.stale = true
}

func (in *Inspector) followWidth() {
	least, most := in.view.GetWidget().GetScreenRect()
	if width := (most[0]-least[0])/in.pixelsPerPoint() - look.Padding - scrollbarWidth; width != in.width {
		in.width = width
		in.stale = true
	}
}

func (in *Inspector) hasChanged() bool {
	if in.doc.File() != in.seen.file || in.doc.Version() != in.seen.text {
		return true
	}
	if !in.game.IsEditing() && in.game.Clock().Frame()-in.seen.frame > uint64(len(in.ids)/objectsPerFrame) {
		return true
	}
	// A gizmo may move objects before it tells the document.
	return poseOf(in.watched) != in.pose
}

func (in *Inspector) show() {
	in.seen.file = in.doc.File()
	in.seen.text = in.doc.Version()
	in.seen.frame = in.game.Clock().Frame()
	in.watched = nil
	if len(in.ids) > 0 {
		in.watched = in.selected(0)
	}
	in.pose = poseOf(in.watched)
	in.stale = false

	in.object.showIf(len(in.ids) > 0)
	in.settings.showIf(len(in.ids) == 0)
	in.forced = false
}

// selected returns one of the selected objects, or nil if the running game has destroyed it.
func (in *Inspector) selected(target int) *facade.GameObject {
	found, ok := in.doc.Find(in.ids[target])
	if !ok || found.Object.IsDestroyed() {
		return nil
	}
	return found.Object
}

// change makes edits as one undo step, or as part of the step of the drag that is under way.
func (in *Inspector) change(edits func() error) error {
	if in.drag.mergeKey != "" {
		in.doc.Merge(in.drag.mergeKey)
	}
	in.stale = true
	ids := slices.Clone(in.ids)
	err := in.doc.Group(edits)
	if err != nil {
		in.ids = ids // A rename that is taken back has changed them.
	}
	return err
}

// changeEach makes an edit for each selected object, all as one undo step.
func (in *Inspector) changeEach(edit func(id string) error) error {
	in.commitTyping()
	return in.change(func() error {
		for _, id := range in.ids {
			if err := edit(id); err != nil {
				return err
			}
		}
		return nil
	})
}

// check reports an error, if there is one. The fields then go back to the values that the objects still have.
func (in *Inspector) check(err error) {
	in.stale = true
	if err != nil {
		in.report(err)
	}
}

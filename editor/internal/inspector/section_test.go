package inspector

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/input"
	"github.com/facet/facet/systems/physics"
)

// unfoldAll clicks each folded heading, and those that this shows.
func (d *desk) unfoldAll() {
	for {
		all := facade.GetComponentsInChildren[*facade.Widget](d.in.view)
		index := slices.IndexFunc(all, func(w *facade.Widget) bool { return w.GetText() == "►" && w.GetGameObject().IsActiveInHierarchy() })
		if index < 0 {
			return
		}
		d.click(all[index].GetTransform().GetParent().GetGameObject().GetName())
	}
}

// editsUntilOneIsTaken works the controls of a section in turn, and reports whether the file has changed.
func (d *desk) editsUntilOneIsTaken(section string) bool {
	before := string(d.doc.Text())
	for _, w := range facade.GetComponentsInChildren[*facade.Widget](d.in.view) {
		o := w.GetGameObject()
		if o.IsDestroyed() || !o.IsActiveInHierarchy() || !strings.HasPrefix(o.GetName(), section+".") {
			continue
		}
		switch name := o.GetName(); {
		case o.GetTextField() != nil && strings.HasPrefix(d.text(name), "#"):
			d.enter(name, "#123456")
		case o.GetTextField() != nil:
			d.enter(name, "2")
		case o.GetDropdown() != nil:
			d.chooseOption(name, o.GetDropdown().GetOptions()[1])
		case o.GetToggle() != nil || strings.HasSuffix(name, "/Add"):
			d.click(name)
		}
		d.errors = nil
		if string(d.doc.Text()) != before {
			return true
		}
	}
	return false
}

func TestEveryComponentIsAddedShownEditedAndRemoved(t *testing.T) {
	types := facade.NewScene().Engine().ComponentTypes()
	expect.Greater(t, len(types), 40)
	for _, described := range types {
		name := described.Name()
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, `{"name": "A"}`, "hero.gltf", triangleModel)
			states := `{"Model": {"file": "hero.gltf"}, "States": [{"Type": "Idle"}]}`
			expect.NoError(t, d.doc.SetAt([]string{"assets", "animationStates", "Moves"}, []byte(states)))
			d.pick("A")
			d.search("Add Component", name)
			if d.shows("Picker") {
				d.click("Picker/" + d.choices()[0])
			}
			expect.NoError(t, errors.Join(d.errors...))
			expect.Equal(t, componentOf(d.object("A"), described.GoType()) != nil, true)
			d.unfoldAll()
			d.expectNoOverflow()
			expect.Equal(t, d.editsUntilOneIsTaken(name), described.StoredType().Size() > 0)
			d.unfoldAll()
			d.expectNoOverflow()
			d.click(name + "/Remove")
			expect.Equal(t, []bool{componentOf(d.object("A"), described.GoType()) != nil, d.shows(name + "/Fold")}, []bool{false, false})
		})
	}
}

func TestScriptsAreAddedTwiceDisabledAndRemoved(t *testing.T) {
	d := newDesk(t, guards)
	d.pick("Lamp")
	d.click("Add Component")
	expect.Equal(t, []bool{slices.Contains(d.choices(), "Light"), slices.Contains(d.choices(), "Purse")}, []bool{false, true})
	d.Type("gua")
	d.Tap(input.KeyEnter)
	d.click("Guard/Fold")
	expect.Equal(t, d.shows("Guard.Speed"), false)
	d.search("Add Component", "guard")
	d.enter("Guard#2.Speed", "8")
	d.click("Guard#2/Enabled")
	expect.Equal(t, []any{d.guard("Lamp").Speed, d.guard("Lamp").IsEnabled()}, []any{float32(0), true})
	d.click("Guard/Remove")
	expect.Equal(t, []any{d.guard("Lamp").Speed, d.guard("Lamp").IsEnabled(), d.shows("Guard#2/Fold")}, []any{float32(8), false, false})
}

func TestTwoFieldsThatNeedEachOtherAreSetOneAfterTheOther(t *testing.T) {
	d := newDesk(t, `{"name": "A"}`)
	d.pick("A")
	d.search("Add Component", "collider")
	d.chooseOption("Collider.Shape", "Convex")
	d.expectRefusal("Mesh")
	expect.Equal(t, d.text("Collider.Shape"), "Box")
	d.search("Collider.Mesh", "cone")
	expect.Equal(t, []string{d.text("Collider.Shape"), d.text("Collider.Mesh/Name")}, []string{"Convex", "Cone"})
}

func TestFlagsAndChoicesAreEditedAndWhatIsTransientIsLeftOut(t *testing.T) {
	d := newDesk(t, `{"name": "A", "components": {"Rigidbody": {}, "Joints": {"List": [{"Kind": "Fixed"}]}}}`)
	d.pick("A")
	d.click("Rigidbody.Locks/Fold", "Rigidbody.Locks.PositionY", "Rigidbody.Locks.RotationX", "Joints.List/Fold")
	d.chooseOption("Joints.List.0.Kind", "Ball")
	w := d.game.World()
	e := d.object("A").Entity()
	expect.Equal(t, ecs.Get[physics.Body](w, e).Locks, physics.PositionY|physics.RotationX)
	expect.Equal(t, ecs.Get[physics.Joints](w, e).List[0].Kind, physics.JointBall)
	expect.Equal(t, []bool{d.shows("Rigidbody.Velocity/X"), d.shows("Rigidbody.Force/X")}, []bool{true, false})
}

const triangleModel = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
	"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
	"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]}],
	"bufferViews": [{"buffer": 0, "byteLength": 36}],
	"buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]}`

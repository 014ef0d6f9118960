package editor

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/player"
	"github.com/facet/facet/systems/input"
)

const letters = `{"name": "A"}, {"name": "B", "position": [5, 0, 0]}, {"name": "C", "parent": "B"}, {"name": "D"},
{"name": "Lamp", "prefab": "props/lamp.json"}`

func manyObjects(count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, `{"name": "Crate %d", "position": [%d, 0, %d], "components": {"MeshRenderer": {"Mesh": {"primitive": "Cube"}}}},`+"\n", i, i%150*2, i/150*2)
	}
	return text.String()
}

// cells returns the rest of the names that begin with a prefix, as they lie on the screen.
func (r *rig) cells(prefix string) (names []string) {
	for _, page := range r.ui.FindAll("Page") {
		for _, child := range page.GetTransform().GetChildren() {
			o := child.GetGameObject()
			if name, found := strings.CutPrefix(o.GetName(), prefix); found && o.IsActive() {
				names = append(names, name)
			}
		}
	}
	order := func(name string) int {
		at := r.at(prefix + name)
		return int(at[1])*10_000 + int(at[0])
	}
	slices.SortFunc(names, func(a, b string) int { return order(a) - order(b) })
	return names
}

func (r *rig) rows() []string { return r.cells("Row ") }

// rowPart returns a row's arrow, icon or label.
func (r *rig) rowPart(id string, index int) *facade.Widget {
	return r.widget("Row " + id).GetTransform().GetChildren()[index].GetGameObject().GetWidget()
}

func (r *rig) fold(id string) { r.Click(player.Middle(r.rowPart(id, 0).GetScreenRect())) }

func TestRowsFoldAndAreSearched(t *testing.T) {
	r := open(t, letters)
	expect.Equal(t, r.rows(), []string{"A", "B", "C", "D", "Lamp"})
	r.fold("B")
	r.fold("Lamp")
	expect.Equal(t, r.rows(), []string{"A", "B", "D", "Lamp", "Lamp/Bulb"})
	expect.Equal(t, r.rowPart("A", 2).GetColor(), look.Text)
	expect.Equal(t, r.rowPart("Lamp", 2).GetColor(), look.Prefab)
	expect.Equal(t, r.rowPart("Lamp/Bulb", 2).GetColor(), look.Member)

	r.press("Search objects")
	r.Type("b")
	expect.Equal(t, r.rows(), []string{"B", "Lamp/Bulb"})
	r.Tap(input.KeyBackspace)
	r.Type("c")
	r.press("Row C", "Search objects")
	r.control(input.KeyA)
	r.Tap(input.KeyBackspace)
	expect.Equal(t, r.rows(), []string{"A", "B", "C", "D", "Lamp", "Lamp/Bulb"})
}

func TestRowsAreSelectedByClicksAndKeys(t *testing.T) {
	r := open(t, letters)
	r.press("Row A")
	r.holding(input.KeyLeftShift, func() { r.press("Row C") })
	expect.Equal(t, r.doc.Selection(), []string{"A", "B", "C"})
	r.holding(input.KeyLeftControl, func() { r.press("Row Lamp", "Row B") })
	expect.Equal(t, r.doc.Selection(), []string{"A", "C", "Lamp"})
	expect.Equal(t, r.widget("Row C").GetWidget().GetColor(), look.Selected)
	expect.Equal(t, r.widget("Row B").GetWidget().GetColor(), look.Panel)

	r.Tap(input.KeyDown)
	expect.Equal(t, r.doc.Selection(), []string{"C"})
	r.Tap(input.KeyLeft, input.KeyLeft)
	expect.Equal(t, r.doc.Selection(), []string{"B"})
	r.control(input.KeyA)
	expect.Equal(t, r.doc.Selection(), []string{"A", "B", "D", "Lamp"})
	r.Click(r.within("Hierarchy", 0.5, 0.9))
	expect.Equal(t, len(r.doc.Selection()), 0)
}

func TestRenaming(t *testing.T) {
	r := open(t, letters)
	r.press("Row A")
	r.Tap(input.KeyF2)
	r.Type("Not this")
	r.Tap(input.KeyEscape)
	expect.Equal(t, r.doc.IsDirty(), false)

	r.Tap(input.KeyF2)
	r.Type("Altar")
	r.Tap(input.KeyEnter)
	expect.Equal(t, r.rows()[0], "Altar")
	expect.Equal(t, r.ui.GetFocus(), nil)

	r.Tap(input.KeyF2)
	r.Type("Arch")
	r.press("Row D")
	expect.Equal(t, r.rows()[0], "Arch")
	expect.Equal(t, r.doc.Selection(), []string{"D"})
	expect.Equal(t, r.ui.GetFocus(), nil)
}

func TestDraggingRowsReparentsAndReorders(t *testing.T) {
	r := open(t, letters)
	r.press("Row A")
	r.holding(input.KeyLeftControl, func() { r.press("Row D") })
	r.Drag(r.at("Row D"), r.at("Row B"))
	expect.Equal(t, r.rows(), []string{"B", "C", "A", "D", "Lamp"})
	expect.Equal(t, len(r.object("B").GetTransform().GetChildren()), 3)
	expect.Equal(t, r.position("A"), []float32{0, 0, 0})

	r.Drag(r.at("Row C"), r.within("Row A", 0.5, 0.9))
	expect.Equal(t, r.rows(), []string{"B", "A", "C", "D", "Lamp"})
	r.Drag(r.at("Row Lamp"), r.within("Row B", 0.5, 0.1))
	r.Drag(r.at("Row C"), r.within("Hierarchy", 0.5, 0.9))
	expect.Equal(t, r.rows(), []string{"Lamp", "B", "A", "D", "C"})
	expect.Equal(t, r.object("C").GetTransform().GetParent(), nil)

	before := string(r.doc.Text())
	r.Drag(r.at("Row B"), r.at("Row A"))
	expect.Equal(t, string(r.doc.Text()), before)
	expect.Equal(t, r.status.text.GetWidget().GetColor(), look.Error)
}

func TestDuplicatingAndDeletingSeveral(t *testing.T) {
	r := open(t, letters)
	r.press("Row A")
	r.holding(input.KeyLeftShift, func() { r.press("Row B") })
	r.control(input.KeyD)
	expect.Equal(t, len(r.rows()), 8)
	r.Tap(input.KeyDelete)
	expect.Equal(t, r.rows(), []string{"A", "B", "C", "D", "Lamp"})

	r.Point(r.at("Row B"))
	r.Tap(input.MouseRight)
	r.press("Delete")
	expect.Equal(t, r.rows(), []string{"A", "D", "Lamp"})
	r.press("Undo", "Undo")
	expect.Equal(t, len(r.rows()), 8)
}

func TestEachLineOfTheCreateMenuMakesAnObject(t *testing.T) {
	r := open(t, `{"name": "A"}`)
	for _, template := range slices.Concat(templates...) {
		r.press("Create", template.name)
		expect.Equal(t, r.doc.Selection(), []string{template.name})
		o := r.object(template.name)
		expect.Equal(t, o.GetCollider() != nil, o.GetMeshRenderer() != nil)
	}
	expect.Less(t, r.object("Sun").GetTransform().GetLook()[1], -0.5)

	r.Point(r.at("Row Cube"))
	r.Tap(input.MouseRight)
	r.press("Create child…", "Empty")
	expect.Equal(t, r.object(r.doc.Selection()[0]).GetTransform().GetParent(), r.object("Cube").GetTransform())
}

func TestMakingAPrefabAsksForAName(t *testing.T) {
	r := open(t, letters)
	r.press("Row B", "Create", "Make prefab…")
	for name, complaint := range map[string]string{"../out": "not within", " ": "a name", "props/lamp": "lamp.json", "room": "room.json"} {
		r.enter(name)
		expect.Mentions(t, r.widget("Complaint").GetWidget().GetText(), complaint)
	}
	expect.Equal(t, read(t, filepath.Join(r.doc.Folder(), "props", "lamp.json")), sceneText(lampPrefab))

	r.enter("made/bench")
	expect.Equal(t, r.popup.IsOpen(), false)
	instance, _ := r.doc.Find(r.doc.Selection()[0])
	expect.Mentions(t, instance.Prefab, "bench.json")
	r.Drag(r.at("File made/bench.json"), r.at("Row A"))
	expect.Equal(t, len(r.object("A").GetTransform().GetChildren()), 1)
}

func TestOnlyTheRowsInViewExist(t *testing.T) {
	r := open(t, manyObjects(5000))
	expect.Between(t, len(r.rows()), 15, 40)
	r.doc.Select("Crate 4500")
	r.Wait(1)
	r.Drag(r.at("Row Crate 4500"), r.at("Row Crate 4490"))
	expect.Equal(t, r.object("Crate 4500").GetTransform().GetParent(), r.object("Crate 4490").GetTransform())

	// A row that is dragged stands for its object however far the list scrolls.
	r.Point(r.at("Row Crate 4495"))
	r.Down(input.MouseLeft)
	r.Point(r.at("Row Crate 4490"))
	r.Wheel(-2000)
	r.Point(r.at("Row Crate 5"))
	r.Up(input.MouseLeft)
	expect.Equal(t, r.object("Crate 4495").GetTransform().GetParent(), r.object("Crate 5").GetTransform())
	expect.Less(t, r.ui.World().Len(), 1000)
}

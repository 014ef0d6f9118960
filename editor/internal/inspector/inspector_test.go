package inspector

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/player"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/input"
)

func TestTypingCommitsOnEnterAndOnLeavingButNotOnEscape(t *testing.T) {
	d := newDesk(t, lamps)
	d.pick("A")
	position := func() mgl32.Vec3 { return d.object("A").GetTransform().GetLocalPosition() }
	d.click("Transform.Position/X")
	d.Type("10")
	expect.Equal(t, position(), mgl32.Vec3{1, 2, 3})
	d.Tap(input.KeyTab)
	d.Type("20")
	d.Click(mgl32.Vec2{800, 400})
	expect.Equal(t, position(), mgl32.Vec3{10, 20, 3})

	d.click("Transform.Position/Z")
	d.Type("99")
	d.Tap(input.KeyEscape)
	expect.Equal(t, d.text("Transform.Position/Z"), "3")
	d.enter("Transform.Position/Z", " -1.50")
	expect.Equal(t, position(), mgl32.Vec3{10, 20, -1.5})
	expect.Equal(t, d.text("Transform.Position/Z"), "-1.5")
	d.undo()
	expect.Equal(t, d.text("Transform.Position/Z"), "3")
}

func TestTypingGoesToTheObjectThatItBeganOn(t *testing.T) {
	d := newDesk(t, lamps)
	d.pick("A")
	d.click("Light.Range")
	d.Type("9")
	d.pick("B")
	expect.Equal(t, []float32{d.object("A").GetLight().GetRange(), d.object("B").GetLight().GetRange()}, []float32{9, 7})
	expect.Equal(t, d.text("Light.Range"), "7")
	expect.Equal(t, d.doc.Selection(), []string{"B"})
}

func TestARenameLeavesTheNextFieldItsFocus(t *testing.T) {
	d := newDesk(t, lamps)
	d.pick("A")
	d.click("Object.Name")
	d.Type("Porch")
	d.enter("Light.Range", "2")
	d.click("Object.Active")
	o := d.object(d.doc.Selection()[0])
	expect.Equal(t, []any{o.GetName(), o.GetLight().GetRange(), o.IsActive()}, []any{"Porch", float32(2), false})
}

func TestSeveralObjectsOfOneNameAreRenamed(t *testing.T) {
	d := newDesk(t, `{"name": "Box"}, {"name": "Box"}, {"name": "Box"}`)
	d.pick("Box#1", "Box#2")
	d.enter("Object.Name", "Crate")
	var names []string
	for _, o := range d.doc.Objects() {
		names = append(names, o.Object.GetName())
	}
	expect.Equal(t, names, []string{"Crate", "Crate", "Box"})
}

func TestARefusedEditIsReportedAndItsFieldGoesBack(t *testing.T) {
	d := newDesk(t, lamps+","+guards)
	before := string(d.doc.Text())
	for _, c := range []struct{ id, field, text, cause string }{
		{"A", "Light.Range", "-1", "Range"},
		{"A", "Light.Range", "far", `"far" is no finite number`},
		{"A", "Light.Range", "NaN", "no finite number"},
		{"A", "Light.Range", "1e60", "no finite number"},
		{"A", "Light.Color", "#12", "no colour"},
		{"A", "Transform.Rotation/Y", "x", "no finite number"},
		{"Ann", "Guard.Lives", "256", "from 0 to 255"},
		{"Ann", "Guard.Seed", "1.5", "no whole number"},
		{"Ann", "Guard.Patience", "soon", "no duration"},
		{"Ann", "Guard.Address", "home", "Address"},
	} {
		d.pick(c.id)
		shown := d.text(c.field)
		d.enter(c.field, c.text)
		d.expectRefusal(c.cause)
		expect.Equal(t, d.text(c.field), shown)
	}
	expect.Equal(t, string(d.doc.Text()), before)
	expect.Equal(t, d.doc.CanUndo(), false)
}

func TestEachDragIsOneUndoStep(t *testing.T) {
	d := newDesk(t, lamps)
	d.pick("A")
	d.dragBy("Light.Range/Label", 10, 20, 20)
	expect.Equal(t, d.text("Light.Range"), "6")
	d.dragBy("Light.Range/Label", -100, -400)
	expect.Equal(t, d.object("A").GetLight().GetRange() >= 0, true)
	d.dragBy("Alpha.Value/Slider", 10, 200)
	expect.Equal(t, d.object("A").GetAlpha(), 1)

	d.undo()
	expect.Equal(t, d.find("Alpha.Value/Slider").GetSlider().GetValue(), 0.5)
	d.undo()
	expect.Equal(t, d.text("Light.Range"), "6")
	d.undo()
	expect.Equal(t, d.text("Light.Range"), "5")
	expect.Equal(t, d.doc.CanUndo(), false)
}

func TestAnglesAreInDegreesAndStayAsTheyWereGiven(t *testing.T) {
	d := newDesk(t, lamps)
	d.pick("B")
	d.enter("Transform.Rotation/Y", "90")
	expect.Equal(t, d.object("B").GetTransform().GetRight().Sub(mgl32.Vec3{0, 0, -1}).Len() < 1e-5, true)
	d.dragBy("Transform.Rotation/X/Label", 100, 100, 40)
	expect.Equal(t, []string{d.text("Transform.Rotation/X"), d.text("Transform.Rotation/Y"), d.text("Transform.Rotation/Z")}, []string{"120", "90", "0"})

	expect.Equal(t, d.text("Light.Angle"), "60")
	d.enter("Light.Angle", "180")
	expect.Equal(t, ecs.Get[render.Light](d.game.World(), d.object("B").Entity()).Angle, math.Pi)
}

func TestSeveralObjectsShowWhatTheyShareAndChangeAsOne(t *testing.T) {
	d := newDesk(t, lamps)
	before := string(d.doc.Text())
	d.pick("A", "B")
	for name, want := range map[string]string{
		"Origin": "2 objects", "Object.Name": mixed, "Transform.Position/X": mixed, "Transform.Position/Y": "2",
		"Light.Type": mixed, "Light.Range": mixed, "Light.Shadows": mixed, "Light.Intensity": "1",
	} {
		expect.Equal(t, d.text(name), want)
	}
	expect.Equal(t, []bool{d.shows("Alpha.Value"), d.shows("Uncommon")}, []bool{false, true})

	d.enter("Transform.Position/X", "0")
	d.dragBy("Light.Range/Label", 25, 25)
	d.chooseOption("Light.Type", "Directional")
	d.search("Add Component", "alpha")
	for id, want := range map[string][]float32{"A": {0, 3, 6, 0.5}, "B": {0, 6, 8, 1}} {
		o := d.object(id)
		position := o.GetTransform().GetLocalPosition()
		expect.Equal(t, []float32{position[0], position[2], o.GetLight().GetRange(), o.GetAlpha()}, want)
	}
	expect.Equal(t, []string{d.text("Light.Type"), d.text("Alpha.Value")}, []string{"Directional", mixed})
	for range 4 {
		d.undo()
	}
	expect.Equal(t, string(d.doc.Text()), before)
}

func TestAnEditThatOneObjectRefusesChangesNone(t *testing.T) {
	d := newDesk(t, `{"name": "A", "components": {"Camera": {}}}, {"name": "B", "components": {"Camera": {"Far": 2}}}`)
	d.pick("A", "B")
	d.enter("Camera.Near", "5")
	d.expectRefusal("Near")
	expect.Equal(t, d.text("Camera.Near"), "0.1")
}

func TestValuesFollowTheObjectsButLeaveTypingAlone(t *testing.T) {
	d := newDesk(t, lamps)
	d.pick("A")
	d.click("Transform.Position/X")
	d.Type("1")
	d.object("A").GetTransform().SetLocalPosition(mgl32.Vec3{7, 8, 9})
	d.Wait(1)
	d.Type("2")
	expect.Equal(t, []string{d.text("Transform.Position/X"), d.text("Transform.Position/Y")}, []string{"12", "8"})
	d.Tap(input.KeyEscape)

	d.game.SetEditing(false)
	d.object("A").GetLight().SetRange(42)
	d.game.Step(player.Frame)
	d.Wait(1)
	expect.Equal(t, d.text("Light.Range"), "42")
	d.object("A").Destroy()
	d.game.Step(player.Frame)
	d.Wait(1)
	expect.Equal(t, []bool{d.shows("Gone"), d.shows("Light.Range")}, []bool{true, false})
}

func TestOverridesAreMarkedAndCanBeReverted(t *testing.T) {
	door := sceneText(`{"name": "Door", "components": {"Light": {"Range": 3}}},
		{"name": "Handle", "parent": "Door", "position": [0, 1, 0], "scripts": [{"type": "Guard", "fields": {"Speed": 2}}]}`)
	d := newDesk(t, `{"name": "Front", "prefab": "prefabs/door.json", "components": {"Light": {"Range": 5}}}`, "prefabs/door.json", door)
	d.pick("Front")
	expect.Equal(t, d.text("Origin"), "Prefab: door.json")
	expect.Equal(t, d.find("Light.Range/Label").GetWidget().GetColor(), look.Prefab)
	expect.Equal(t, d.shows("Light.Intensity/Revert"), false)
	d.click("Light.Range/Revert")
	expect.Equal(t, []any{d.text("Light.Range"), d.shows("Light.Range/Revert")}, []any{"3", false})

	d.pick("Front/Handle")
	expect.Equal(t, d.text("Origin"), "Part of door.json")
	d.enter("Guard.Speed", "4")
	d.enter("Transform.Position/Y", "6")
	d.enter("Transform.Rotation/Y", "30")
	d.click("Object.Active")
	d.click("Guard.Speed/Revert", "Transform.Position/Revert", "Transform.Rotation/Revert", "Object.Active/Revert")
	expect.Equal(t, []string{d.text("Guard.Speed"), d.text("Transform.Position/Y"), d.text("Transform.Rotation/Y")}, []string{"2", "1", "0"})
	expect.Equal(t, d.object("Front/Handle").IsActive(), true)
}

func TestWithNothingSelectedTheSettingsShow(t *testing.T) {
	d := newDesk(t, lamps)
	d.enter("Physics.Gravity/Y", "-3")
	d.click("Environment.Fog/Fold")
	d.enter("Environment.Fog.End", "80")
	d.enter("Environment.Background", "#ff0000")
	d.chooseOption("Environment.ToneMapping", "Filmic")
	d.click("Physics.SeparateLayers/Add")
	d.enter("Physics.SeparateLayers.0/Y", "3")
	environment := d.game.Environment()
	expect.Equal(t, []any{environment.Fog.End, environment.Background, environment.ToneMapping}, []any{float32(80), mgl32.Vec3{1, 0, 0}, render.Filmic})
	expect.Equal(t, []any{d.game.Physics().Gravity(), d.game.Physics().LayersInteract(0, 3)}, []any{mgl32.Vec3{0, -3, 0}, false})
	d.pick("A")
	expect.Equal(t, d.shows("Physics.Gravity/Y"), false)
}

func TestAStillFrameAllocatesNothing(t *testing.T) {
	d := newDesk(t, lamps+","+guards)
	for _, selection := range [][]string{nil, {"Ann"}, {"A", "B"}} {
		d.pick(selection...)
		d.Wait(3)
		expect.Equal(t, testing.AllocsPerRun(20, func() { d.Wait(1) }), 0)
	}
	d.click("Light.Range")
	d.Type("1")
	d.Wait(3)
	expect.Equal(t, testing.AllocsPerRun(20, d.in.Update), 0)
}

func TestNamesAreMadeReadable(t *testing.T) {
	for name, want := range map[string]string{
		"RollingResistance": "Rolling Resistance", "LODGroup": "LOD Group", "UVSet2": "UV Set 2", "AABB": "AABB",
		"TargetIDs": "Target IDs", "Max_Speed": "Max Speed", "GrößeÄndern": "Größe Ändern", "": "",
	} {
		expect.Equal(t, readable(name), want)
	}
}

package inspector

import (
	"cmp"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/input"
)

func TestAScriptsPlainFieldsAreEdited(t *testing.T) {
	d := newDesk(t, guards)
	d.pick("Ann")
	for field, text := range map[string]string{
		"Speed": "2.5", "Lives": "3", "Seed": "9007199254740993", "Greeting": `Halt, "you"!`, "Home/Y": "4",
		"Facing/Z": "45", "CloakColor": "#FF000080", "Patience": "1m30s", "Address": "192.0.2.1",
	} {
		d.enter("Guard."+field, text)
		expect.Equal(t, d.text("Guard."+field), text)
	}
	d.click("Guard.Angry", "Guard.CloakColor/Swatch")
	d.chooseOption("Guard.Lamp", "Spot")
	d.enter("Guard.CloakColor/Green", "2")
	d.enter("Guard.Patience", "0.5")

	g := d.guard("Ann")
	expect.Equal(t,
		[]any{g.Speed, g.Lives, g.Seed, g.Greeting, g.Home, g.CloakColor, g.Patience, g.Address.String(), g.Angry, g.Lamp},
		[]any{float32(2.5), uint8(3), int64(9007199254740993), `Halt, "you"!`, mgl32.Vec3{0, 4, 0}, mgl32.Vec4{1, 2, 0, 0.502},
			time.Second / 2, "192.0.2.1", true, render.Spot})
	expect.Equal(t, g.Facing.ApproxEqualThreshold(mgl32.QuatRotate(math.Pi/4, mgl32.Vec3{0, 0, 1}), 1e-4), true)
	expect.Equal(t, d.find("Guard.CloakColor/Swatch").GetWidget().GetColor(), mgl32.Vec4{1, 1, 0, 0.502})
	expect.Equal(t, []any{d.shows("Guard.Cache"), d.text("Guard.Scores")}, []any{false, "0 entries"})
}

func TestAnEditLosesNoneOfAText(t *testing.T) {
	d := newDesk(t, `{"name": "A", "scripts": [{"type": "Guard", "fields": {"Greeting": "One\nTwo"}}]},
		{"name": "B", "scripts": [{"type": "Guard", "fields": {"Greeting": "`+strings.Repeat("x", 5000)+`"}}]}`)
	d.pick("A")
	d.click("Guard.Greeting")
	d.Tap(input.KeyEnd)
	d.Type("!")
	d.Tap(input.KeyEnter)
	expect.Equal(t, d.guard("A").Greeting, "One\nTwo!")
	d.pick("B")
	d.enter("Guard.Greeting", "y")
	expect.Equal(t, len(d.guard("B").Greeting), 5000)
}

func TestStructsListsAndPointersAreEditedWithin(t *testing.T) {
	d := newDesk(t, guards, "icons/sword.png", greyPNG(t))
	d.pick("Ann")
	d.click("Guard.Weapon/Fold")
	d.enter("Guard.Weapon.Damage", "7")
	d.search("Guard.Weapon.Icon", "sword")
	d.click("Guard.Spare", "Guard.Spare.Value.Next")
	d.enter("Guard.Spare.Value.Next.Value.Damage", "2")
	g := d.guard("Ann")
	expect.Equal(t, []any{g.Weapon.Damage, g.Weapon.Icon != nil, g.Spare.Next.Damage}, []any{7, true, 2})
	d.click("Guard.Spare")
	expect.Equal(t, d.guard("Ann").Spare, nil)

	d.click("Guard.Route/Add")
	d.search("Guard.Route.0.At", "chest")
	d.click("Guard.Route/Add")
	d.enter("Guard.Route.1.Wait", "3")
	expect.Equal(t, d.text("Guard.Route"), "2 elements")
	d.click("Guard.Route.0/Remove")
	expect.Equal(t, d.guard("Ann").Route[0] == stop{3, d.object("Chest")}, true)
	expect.Equal(t, []any{d.text("Guard.Route.0.Wait"), d.shows("Guard.Route.1/Fold")}, []any{"3", false})
}

func TestPointersThatLeadInACircleAreFollowedOnlyWhenAsked(t *testing.T) {
	d := newDesk(t, guards)
	ring := &weapon{Damage: 4}
	ring.Next = ring
	d.guard("Ann").Spare = ring
	d.pick("Ann")
	d.click("Guard.Spare.Value.Next/Fold")
	expect.Equal(t, d.text("Guard.Spare.Value.Next.Value.Damage"), "4")
}

func TestReferencesAreChosenDroppedAndCleared(t *testing.T) {
	d := newDesk(t, guards)
	d.pick("Ann")
	for field, want := range map[string][]string{
		"Target": {"None", "Ann", "Bob", "Lamp", "Chest"}, "Torch": {"None", "Lamp"}, "Friend": {"None", "Ann", "Bob"}, "Purse": {"None", "Chest"},
	} {
		d.click("Guard." + field)
		expect.Equal(t, d.choices(), want)
		d.click("Picker/" + want[len(want)-1])
		expect.Equal(t, d.text("Guard."+field+"/Name"), want[len(want)-1])
	}
	d.drop(look.Dragged{ObjectID: "Bob"}, "Guard.Leader")
	d.drop(look.Dragged{ObjectID: "Lamp"}, "Guard.Anything")
	d.drop(look.Dragged{ObjectID: "Bob"}, "Guard.Torch")
	d.expectRefusal(`Torch takes an object with a Light, which "Bob" is not`)
	g := d.guard("Ann")
	expect.Equal(t,
		[]bool{g.Target == d.object("Chest"), g.Torch == d.object("Lamp").GetLight(), g.Friend == d.guard("Bob"), g.Purse.Has(),
			g.Leader == d.object("Bob").Entity(), g.Anything.GetGameObject() == d.object("Lamp")},
		slices.Repeat([]bool{true}, 6))

	expect.NoError(t, d.doc.Rename("Lamp", "Lantern"))
	d.click("Guard.Target/Clear", "Guard.Purse/Clear", "Guard.Leader/Clear")
	for field, want := range map[string]string{"Target": "None (Object)", "Leader": "None (Object)", "Purse": "None (Purse)", "Torch": "Lantern"} {
		expect.Equal(t, d.text("Guard."+field+"/Name"), want)
	}
}

func TestThePickerIsWorkedByKeysAndGivesThemBack(t *testing.T) {
	d := newDesk(t, guards)
	d.pick("Ann")
	for _, leave := range []func(){
		func() { d.Tap(input.KeyEscape) },
		func() { d.Click(mgl32.Vec2{900, 300}) },
		func() { d.Tap(input.KeyDown, input.KeyDown, input.KeyDown, input.KeyEnter) },
	} {
		expect.Equal(t, d.doc.CanUndo(), false)
		d.click("Guard.Target")
		leave()
		expect.Equal(t, []bool{d.shows("Picker"), d.ui.GetFocus() != nil, d.ui.Input().KeyboardCaptured()}, []bool{false, false, false})
	}
	expect.Equal(t, d.text("Guard.Target/Name"), "Bob")
}

func TestAssetsComeFromPrimitivesAndFromTheFolder(t *testing.T) {
	d := newDesk(t, `{"name": "A", "components": {"MeshRenderer": {}, "Widget": {}}, "scripts": [{"type": "Guard"}]}`,
		"art/stone.PNG", greyPNG(t), "broken.png", "no picture", ".hidden/old.png", greyPNG(t),
		"coin.json", sceneText(`{"name": "Coin"}`), "settings.json", "{}")
	d.pick("A")
	d.search("MeshRenderer.Mesh", "cone")
	expect.Equal(t, d.object("A").GetMeshRenderer().GetMesh() == asset.Cone(), true)

	d.click("Widget.Texture")
	expect.Equal(t, d.choices(), []string{"None", "stone.PNG", "broken.png"})
	d.click("Picker/stone.PNG")
	d.search("Widget.Texture", "broken")
	d.expectRefusal("broken.png")
	expect.Equal(t, d.text("Widget.Texture/Name"), "stone.PNG")

	d.click("Guard.Backup")
	expect.Equal(t, d.choices(), []string{"None", "coin.json"})
	d.Tap(input.KeyEscape)
	coin := look.Dragged{File: filepath.Join(d.doc.Folder(), "coin.json")}
	d.drop(coin, "Widget.Texture")
	d.expectRefusal(`takes a Texture, which "coin.json" is not`)
	d.drop(coin, "Guard.Backup")
	expect.Equal(t, []any{d.guard("A").Backup != nil, d.text("Guard.Backup/Name")}, []any{true, "coin.json"})
}

func TestANewMaterialCanBeEditedAndShared(t *testing.T) {
	d := newDesk(t, `{"name": "A", "components": {"MeshRenderer": {}}}, {"name": "B", "components": {"MeshRenderer": {}}}`, "stone.png", greyPNG(t))
	before := string(d.doc.Text())
	d.pick("A")
	d.search("MeshRenderer.Material", "new")
	d.undo()
	expect.Equal(t, string(d.doc.Text()), before)

	const own = "MeshRenderer.Material.Own"
	d.search("MeshRenderer.Material", "new")
	d.enter(own+".Color", "0000ff")
	d.chooseOption(own+".AlphaMode", "Blend")
	d.click(own + ".ColorMap/Fold")
	d.search(own+".ColorMap.Texture", "stone")
	d.pick("B")
	expect.Equal(t, d.shows(own+".Color"), false)
	d.search("MeshRenderer.Material", "material")
	d.dragBy(own+".Metallic/Slider", 10, 100)
	m := d.object("A").GetMeshRenderer().GetMaterial()
	expect.Equal(t, []any{m.Color, m.AlphaMode, m.ColorMap.Texture != nil, m.Metallic}, []any{mgl32.Vec3{0, 0, 1}, asset.Blend, true, float32(1)})
	d.search("MeshRenderer.Material", "new")
	expect.Equal(t, d.text("MeshRenderer.Material/Name"), "Material 2")
}

func TestAZeroTintIsEditedAsWhite(t *testing.T) {
	d := newDesk(t, `{"name": "A", "components": {"MeshRenderer": {}}}`)
	d.pick("A")
	d.enter("MeshRenderer.Tint", "#FF0000")
	expect.Equal(t, ecs.Get[render.MeshRenderer](d.game.World(), d.object("A").Entity()).Tint, mgl32.Vec4{1, 0, 0, 1})
}

func TestLongTextStaysInItsPlace(t *testing.T) {
	long := strings.Repeat("Long name ", 40)
	d := newDesk(t, `{"name": "`+long+`", "id": "A", "scripts": [{"type": "Guard", "fields": {"Target": "A", "Greeting": "`+long+`"}}]}`)
	d.pick("A")
	d.click("Guard.Spare", "Guard.Spare.Value.Next", "Guard.Target")
	d.expectNoOverflow()
	expect.Equal(t, strings.HasSuffix(d.text("Guard.Target/Name"), "…"), true)
}

// expectNoOverflow checks that each widget lies within the sides of its parent, and each label's text within the label.
func (d *desk) expectNoOverflow() {
	d.t.Helper()
	all := facade.GetComponentsInChildren[*facade.Widget](d.in.view)
	if picker := d.lookFor("Picker"); picker != nil {
		all = append(all, facade.GetComponentsInChildren[*facade.Widget](picker)[1:]...)
	}
	for _, w := range all {
		if !w.GetGameObject().IsActiveInHierarchy() {
			continue
		}
		least, most := w.GetScreenRect()
		left, right := w.GetTransform().GetParent().GetGameObject().GetWidget().GetScreenRect()
		textWidth := d.in.ruler.MeasureText(w.GetText(), cmp.Or(w.GetTextSize(), look.TextSize))[0]
		wraps := w.GetGameObject().GetTextStyle() != nil
		if least[0] < left[0]-1 || most[0] > right[0]+1 || !wraps && textWidth > most[0]-least[0]+1 {
			d.t.Errorf("%q, with the text %q, overflows", w.GetGameObject().GetName(), w.GetText())
		}
	}
}

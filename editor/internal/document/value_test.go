package document

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/transform"
)

func turned(pose transform.Pose, pitch, yaw, roll float32) transform.Pose {
	pose.Rotation = mgl32.AnglesToQuat(mgl32.DegToRad(yaw), mgl32.DegToRad(pitch), mgl32.DegToRad(roll), mgl32.YXZ)
	return pose
}

func TestOneValueChangesOneLine(t *testing.T) {
	const gate = `{"name": "Gate", "parent": "Room", "prefab": "prefabs/door.json", "degrees": [0, 270, 0]`
	field := func(id string, part Part, name string, value any) func(*Document) error {
		return func(d *Document) error { return d.SetField(id, part, name, value) }
	}
	pose := func(id string, pose transform.Pose) func(*Document) error {
		return func(d *Document) error { return d.SetPose(id, pose) }
	}
	cases := map[string]struct {
		edit func(*Document) error
		want []string
	}{
		"a position": {pose("Room", poseAt(1, 2.5, 3.14159265)),
			[]string{`-"position": [1.0, 2.50, 3] // off centre`, `+"position": [1.0, 2.50, 3.1416] // off centre`}},
		"noise":          {pose("Room", poseAt(1.0000001, 2.5, 3)), nil},
		"a new position": {pose("Guard", poseAt(0.1, -1e-9, 0)), []string{`+"position": [0.1, 0, 0],`}},
		"a new rotation": {pose("Room", turned(poseAt(1, 2.5, 3), 0, 180, 0)), []string{`+"degrees": [0, 180, 0],`}},
		"a quaternion": {pose("wall", turned(poseAt(0, 0, 0), 0, 180, 0)),
			[]string{`-"rotation": [0, 0.70710677, 0, 0.70710677],`, `+"rotation": [0, 1, 0, 0],`}},
		"one angle": {pose("Gate", turned(poseAt(0, 0, 0), 120, 270, 0)),
			[]string{"-" + gate + "},", "+" + strings.Replace(gate, "[0,", "[120,", 1) + "},"}},
		"straight down": {pose("Gate", turned(poseAt(0, 0, 0), -90, 270, 0)),
			[]string{"-" + gate + "},", "+" + strings.Replace(gate, "[0,", "[-90,", 1) + "},"}},
		"active":      {func(d *Document) error { return d.SetActive("Guard", false) }, []string{`+"active": false,`}},
		"a field":     {field("wall", lightPart, "Intensity", new(float32(2))), []string{`-/* dim */ "Intensity": 0.5,`, `+/* dim */ "Intensity": 2,`}},
		"the same":    {field("wall", lightPart, "Range", new(float32(0))), nil},
		"a new field": {field("wall", lightPart, "Type", json.RawMessage(`"Spot"`)), []string{`+"Type": "Spot",`}},
		"an element":  {field("wall", lightPart, "Color", &mgl32.Vec3{0.75, 0.5, 0.25}), []string{`-1, // red`, `+0.75, // red`}},
		"a former name": {field("Guard", doorPart, "Speed", new(float32(8))),
			[]string{`-"Pace": 7,`, `+"Pace": 8,`}},
		"a nested field": {func(d *Document) error {
			return d.SetField("Guard", doorPart, "Tuning", &tuning{High: 4, Target: objectOf(t, d, "Gate/Handle/Knob")})
		}, []string{`+"High": 4,`}},
		"a shorter list":   {field("Guard", doorPart, "Steps", &[]int{1, 3}), []string{`-2,`}},
		"a longer list":    {field("Guard", doorPart, "Steps", &[]int{1, 9, 2, 3}), []string{`+9,`}},
		"the key of a map": {field("Guard", doorPart, "Prices", &map[string]int{"A": 1}), []string{`-"Prices": {"a": 1}`, `+"Prices": {"A": 1}`}},
		"enabled":          {func(d *Document) error { return d.SetScriptEnabled("Guard", doorPart, false) }, []string{`+"enabled": false,`}},
		"a member": {pose("Gate/Handle/Knob", poseAt(0, 0, 2)),
			[]string{"-" + gate + "},", "+" + gate + `, "overrides": {"Handle/Knob": {"position": [0, 0, 2]}}},`}},
		"a nested field of an instance": {field("Gate", doorPart, "Tuning", &tuning{Low: 1, High: 5}),
			[]string{"-" + gate + "},", "+" + gate + `, "scripts": [{"type": "Door", "fields": {"Tuning": {"High": 5}}}]},`}},
		"a material": {func(d *Document) error {
			return d.SetAt([]string{"assets", "materials", "Red", "color"}, json.RawMessage(`[1.0, 0.5, 0]`))
		}, []string{`-"Red": {"Color": [1, 0, 0]}, // as blood`, `+"Red": {"Color": [1, 0.5, 0]}, // as blood`}},
		"a setting": {func(d *Document) error { return d.SetAt([]string{"settings", "Gravity"}, json.RawMessage(`[0,-1,0]`)) },
			[]string{`+"settings": {"Gravity": [0, -1, 0]},`}},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			d := open(t, room)
			expect.Equal(t, changes(t, d, func() error { return c.edit(d) }), c.want)
			expect.Equal(t, d.CanUndo(), c.want != nil)
			expectAsLoaded(t, d)
		})
	}
}

func TestFilesAsPeopleSaveThemAreEditedLikeCleanOnes(t *testing.T) {
	edited := func(text string) string {
		d := open(t, text)
		expect.NoError(t, d.SetField("wall", lightPart, "Color", &mgl32.Vec3{1, 1, 0.25}))
		expect.NoError(t, d.SetPose("Room", poseAt(1, 2.5, 4)))
		expect.NoError(t, d.SetActive("Guard", false))
		_, err := d.Create("Café", "", poseAt(0, 0, 0), nil)
		expect.NoError(t, err)
		expect.NoError(t, d.Save())
		return read(t, d.Path())
	}
	want := spellings(edited(room))
	for name, text := range spellings(room) {
		got := edited(text)
		if name == "capitals" {
			got = spellings(got)[name] // New keys are in the usual case.
		}
		if got != want[name] {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, want[name])
		}
	}
}

func TestOnlyAnEditThatNeedsVersion2RaisesIt(t *testing.T) {
	const old = `{"format": "facet-scene", "version": 1, "objects": [{"name": "A", "components": {"Collider": {"Radius": 1, "Height": 1}}}]}`
	collider := Part{Name: "Collider"}
	for _, c := range []struct {
		version string
		edit    func(d *Document) error
	}{
		{"1", func(d *Document) error { return d.SetPose("A", poseAt(1, 2, 3)) }},
		{"1", func(d *Document) error { return d.SetField("A", collider, "Bounce", new(float32(1))) }},
		{"1", func(d *Document) error { return d.AddPart("A", "Light") }},
		{"1", func(d *Document) error { return d.AddPart("A", "Door") }},
		{"2", func(d *Document) error { return d.SetPose("A", turned(poseAt(0, 0, 0), 0, 10, 0)) }},
		{"2", func(d *Document) error { return d.SetField("A", collider, "RollingResistance", new(float32(1))) }},
		{"2", func(d *Document) error { return d.SetField("A", collider, "Shape", json.RawMessage(`"Cylinder"`)) }},
		{"2", func(d *Document) error { return d.AddPart("A", "Outline") }},
		{"2", func(d *Document) error {
			_, err := d.PlacePrefab(d.Folder()+"/prefabs/door.json", "", poseAt(0, 0, 0))
			return err
		}},
	} {
		d := open(t, old)
		expect.NoError(t, c.edit(d))
		expect.Mentions(t, string(d.Text()), `"version": `+c.version)
		expect.Equal(t, d.IsDirty(), true)
	}
}

func TestARefusedEditChangesNothing(t *testing.T) {
	d := open(t, room)
	before := describe(t, d)
	expect.Equal(t, d.SetField("wall", lightPart, "Intensity", new(float32(-1))).Error(),
		`the object "wall": Light: the Intensity is -1; give a finite intensity of 0 or more`)
	expect.Error(t, d.SetField("wall", lightPart, "Wattage", new(1)), "Light of wall", "Wattage")
	expect.Error(t, d.SetField("wall", lightPart, "Range", json.RawMessage(`{`)), "not JSON")
	expect.Error(t, d.SetField("Room", lightPart, "Range", new(1)), "Room has no such Light")
	expect.Error(t, d.SetScriptEnabled("wall", lightPart, false), "no script")
	expect.Error(t, d.SetPose("Room", poseAt(float32(math.NaN()), 0, 0)), "NaN")
	expect.Error(t, d.SetPose("Room", transform.Pose{}), "IdentityPose")
	expect.Error(t, d.SetActive("Ghost", true), `"Ghost"`)
	expect.Error(t, d.Rename("Room", " \n"), "empty")
	expect.Error(t, d.Rename("Room", "Gate/Frame"), "choose another")
	expect.Error(t, d.SetAt([]string{"objects"}, json.RawMessage(`[]`)), `"settings"`)
	expect.Error(t, d.SetAt([]string{"assets", "materials", "Red", "Color", "R"}, json.RawMessage(`1`)), "Color has no R")
	expect.Error(t, d.AddPart("wall", "Light"), "already")
	expect.Error(t, d.AddPart("wall", "Wings"), "Wings", "WithScript")
	expect.Error(t, d.Reparent([]string{"Room"}, "Gate/Frame", ""), "beneath itself")
	expect.Error(t, d.Reparent([]string{"Gate/Frame"}, "", ""), "Gate/Frame", "prefab")
	expect.Error(t, d.Reparent([]string{"Guard"}, "Room", "Guard"), "not among the children")
	_, err := d.Create("A", "Ghost", poseAt(0, 0, 0), nil)
	expect.Error(t, err, `"Ghost"`)
	expect.Equal(t, string(d.Text()), room)
	expect.Equal(t, describe(t, d), before)
	expect.Equal(t, d.CanUndo() || d.IsDirty(), false)
}

func TestAPositionBeneathALargeScaleKeepsMoreDecimals(t *testing.T) {
	d := open(t, sceneOf(`{"name": "Land", "scale": [1000, 1000, 1000]}`, `{"name": "Ant", "parent": "Land"}`))
	pose := poseAt(0.0012345678, 0, 0)
	pose.Scale = mgl32.Vec3{0.000012345678, 1, 1}
	expect.NoError(t, d.SetPose("Ant", pose))
	expect.Mentions(t, string(d.Text()), `"position": [0.0012346, 0, 0], "scale": [0.00001235, 1, 1]`)
}

func TestJSONAtHasNoComments(t *testing.T) {
	d := open(t, room)
	expect.Equal(t, string(d.JSONAt([]string{"Assets", "materials"})), `{"Red": {"Color": [1, 0, 0]}, "Blue": {"Color": [0, 0, 1]}}`)
	expect.Equal(t, d.JSONAt([]string{"assets", "materials", "red", "Color"}), nil)
}

func TestStillFramesAllocateNothing(t *testing.T) {
	d := open(t, room)
	d.Select("Gate")
	var object *facade.GameObject
	expect.NoAllocations(t, 5, func() {
		o, _ := d.Find(d.Selection()[0])
		object = o.Object
		d.IsOverridden(d.IDOf(object), doorPart, "Speed")
		d.IsOverridden("Gate", Part{}, "Rotation")
		d.SelectionVersion()
	})
	expect.Equal(t, object.GetName(), "Gate")
}

package document

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/facet/facet/component"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
)

type health struct{ Armour, Points, Shield int }

func (health) Describe() component.Description {
	return component.Description{Name: "Health", Default: health{}}
}

func (h *health) Check() error {
	if h.Points <= 0 {
		return errors.New("give it some Points")
	}
	return nil
}

func TestEveryPartCanBeAddedOrSaysWhatItNeeds(t *testing.T) {
	plugin := systems.Plugin{Name: "health", Components: []component.Described{health{}}}
	d := openPath(t, writeLevel(t, t.TempDir(), sceneOf(`{"name": "A"}`)), facade.WithEngineOptions(systems.WithPlugins(plugin)))
	needs := map[string]string{"Animator": "choose its Model first", "AnimationStateMachine": "choose its States first"}
	for _, part := range d.types {
		err := d.AddPart("A", part.Name)
		if need, isRefused := needs[part.Name]; isRefused {
			expect.Error(t, err, part.Name, need)
			continue
		}
		expect.NoError(t, err)
		expect.Equal(t, len(partsOf(d, d.Objects()[0])), 1)
		if part.Name == "Health" {
			expect.Mentions(t, string(d.Text()), `"Health": {"Points": 1}`)
		}
		expect.NoError(t, d.RemovePart("A", Part{Name: part.Name, IsScript: part.IsScript}))
		expect.Mentions(t, string(d.Text()), `{"name": "A"}`)
	}
}

func TestANewPartHasItsInitialValuesAndThoseGiven(t *testing.T) {
	d := open(t, room)
	expect.Equal(t, changes(t, d, func() error { return d.AddPart("Guard", "collider", Field{"Radius", new(2)}) }), []string{
		`+"components": {`, `+"Collider": {`, `+"Size": [1, 1, 1],`, `+"Radius": 2,`, `+"Height": 2,`, `+"Shape": "Box"`, `+}`, `+},`,
	})
}

func TestFieldsThatOnlyGoTogetherAreCheckedTogether(t *testing.T) {
	d := open(t, sceneOf(`{"name": "A", "components": {"Collider": {"Radius": 1}}}`))
	shape := Field{"Shape", json.RawMessage(`"Convex"`)}
	expect.Error(t, d.SetFields("A", Part{Name: "Collider"}, shape))
	expect.NoError(t, d.SetFields("A", Part{Name: "Collider"}, shape, Field{"Mesh", json.RawMessage(`{"primitive": "Cone"}`)}))
}

func speedsOf(t *testing.T, d *Document, id string) (speeds []float32) {
	for _, script := range facade.GetComponents[*door](objectOf(t, d, id)) {
		speeds = append(speeds, script.Speed)
	}
	return speeds
}

const lonelyGate = `{"name": "Gate", "prefab": "prefabs/door.json"}`

func TestRevertLeavesNoTraceOfAnOverride(t *testing.T) {
	second := Part{Name: "Door", IsScript: true, Index: 1}
	for _, s := range []setting{{"Gate", lightPart, "Range"}, {"Gate/Handle/Knob", lightPart, "Range"}, {"Gate/Handle", doorPart, "Speed"}, {"Gate", second, "Speed"}} {
		d := open(t, sceneOf(lonelyGate))
		before := describe(t, d)
		expect.Equal(t, d.IsOverridden(s.id, s.part, s.field), false)
		expect.NoError(t, d.SetField(s.id, s.part, s.field, new(9)))
		expect.Equal(t, d.IsOverridden(s.id, s.part, s.field), true)
		expect.Equal(t, d.IsOverridden(s.id, s.part, "Other"), false)
		expect.NotEqual(t, describe(t, d), before)

		expect.NoError(t, d.Revert(s.id, s.part, s.field))
		expect.Equal(t, describe(t, d), before)
		expect.Equal(t, string(d.Text()), sceneOf(lonelyGate))
	}

	d := open(t, sceneOf(lonelyGate))
	expect.NoError(t, d.SetPose("Gate/Frame", turned(poseAt(1, 0, 0), 0, 30, 0)))
	expect.Equal(t, d.IsOverridden("Gate/Frame", Part{}, "Rotation"), true)
	expect.Equal(t, d.IsOverridden("Gate/Frame", Part{}, "Position"), false)
	expect.NoError(t, d.Revert("Gate/Frame", Part{}, "Rotation"))
	expect.Equal(t, string(d.Text()), sceneOf(lonelyGate))
}

func TestRevertKeepsAPartThatThePrefabLacks(t *testing.T) {
	d := open(t, sceneOf(lonelyGate))
	expect.NoError(t, d.AddPart("Gate/Frame", "Light", Field{"Range", new(3)}))
	expect.NoError(t, d.Revert("Gate/Frame", lightPart, "Range"))
	expect.Mentions(t, string(d.Text()), `"overrides": {"Frame": {"components": {"Light": {}}}}`)
}

func TestPartsOfAnInstanceAreRemovedAndAddedByOverrides(t *testing.T) {
	d := open(t, sceneOf(lonelyGate))
	expect.NoError(t, d.AddPart("Gate", "Door", Field{"Speed", new(5)}))
	expect.Equal(t, speedsOf(t, d, "Gate"), []float32{1, 2, 5})
	expect.NoError(t, d.RemovePart("Gate", doorPart))
	expect.Equal(t, speedsOf(t, d, "Gate"), []float32{2, 5})
	expect.NoError(t, d.SetField("Gate", doorPart, "Speed", new(3)))
	expect.Equal(t, speedsOf(t, d, "Gate"), []float32{3, 5})
	expect.NoError(t, d.RemovePart("Gate", Part{"Door", true, 1}))
	expect.NoError(t, d.RemovePart("Gate", doorPart))
	expect.NoError(t, d.RemovePart("Gate", lightPart))
	expect.Equal(t, partsOf(d, d.Objects()[0]), nil)
	expect.Mentions(t, string(d.Text()), `"without": ["Light"], "scripts": [{"type": "Door", "removed": true}, {"type": "Door", "removed": true}]}`)

	expect.NoError(t, d.AddPart("Gate", "Light"))
	expect.Equal(t, strings.Contains(describe(t, d), `"Range": 4`), false)
	expect.Equal(t, read(t, d.Folder()+"/prefabs/door.json"), doorPrefab)
}

func TestReferencesByAScriptsIndexOutlastTheRemovalOfAnother(t *testing.T) {
	d := open(t, room)
	expect.NoError(t, d.RemovePart("Gate", doorPart))
	expect.Equal(t, doorOf(t, d, "Guard").Other.(*door).Speed, 2)
	expect.NoError(t, d.RemovePart("Gate", doorPart))
	expect.Equal(t, doorOf(t, d, "Guard").Other, nil)
}

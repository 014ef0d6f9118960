package document

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
)

func TestANewEntryIsTidyAndHasANameOfItsOwn(t *testing.T) {
	d := open(t, room)
	id, err := d.Create("wall", "Room", turned(poseAt(1.00001, 0, 0), 0, 45, 0), json.RawMessage(`{"MeshRenderer":{"Mesh":{"primitive":"Cube"},"Tint":[1,1,1,1]}}`))
	expect.NoError(t, err)
	expect.Equal(t, id, "wall 2")
	expect.Equal(t, d.Selection(), []string{id})
	expect.Mentions(t, string(d.Text()), `[0, 270, 0]},
    {
      "name": "wall 2",
      "parent": "Room",
      "position": [1, 0, 0],
      "degrees": [0, 45, 0],
      "components": {
        "MeshRenderer": {
          "Mesh": {"primitive": "Cube"},
          "Tint": [1, 1, 1, 1]
        }
      }
    },
    {
      "name": "Guard",`)
	copies, err := d.Duplicate([]string{id})
	expect.NoError(t, err)
	expect.Equal(t, copies, []string{"wall 3"})
	expect.Equal(t, childrenOf(d, "Room"), []string{"wall", "Gate", "wall 2", "wall 3"})
}

func TestRenameRewritesReferencesAndParents(t *testing.T) {
	d := open(t, room)
	d.Select("Gate/Frame", "wall")
	expect.NoError(t, d.Rename("Gate", "Portal"))
	expect.NoError(t, d.Rename("Room", "Hall"))
	expect.Equal(t, string(d.Text()), strings.NewReplacer(`"Gate`, `"Portal`, `"Room"`, `"Hall"`).Replace(room))
	expect.Equal(t, d.Selection(), []string{"Portal/Frame", "wall"})
	expect.NoError(t, d.Undo())
	expect.NoError(t, d.Undo())
	expect.Equal(t, d.Selection(), []string{"Gate/Frame", "wall"})
}

func TestRenameToATakenNamePinsBothIDs(t *testing.T) {
	d := open(t, room)
	expect.NoError(t, d.Rename("Guard", "wall"))
	expect.Equal(t, objectOf(t, d, "Guard").GetName(), "wall")
	expect.Same(t, doorOf(t, d, "Guard").Target, objectOf(t, d, "wall"))

	_, err := d.MakePrefab([]string{"wall"}, d.Folder()+"/wall.json")
	expect.NoError(t, err)
	expect.Same(t, doorOf(t, d, "Guard").Target, objectOf(t, d, "wall"))
}

func TestRenameInAPrefabKeepsTheOverridesOfOtherFiles(t *testing.T) {
	level := open(t, sceneOf(`{"name": "H", "prefab": "prefabs/handle.json", "overrides": {"Knob": {"active": false}}}`))
	prefab := openPath(t, level.Folder()+"/prefabs/handle.json")
	expect.NoError(t, prefab.Rename("Knob", "Grip"))
	expect.NoError(t, prefab.Save())
	expect.NoError(t, level.scene.Reload(prefab.Path()))
	expect.Equal(t, objectOf(t, level, "H/Knob").GetName(), "Grip")
	expect.Equal(t, objectOf(t, level, "H/Knob").IsActive(), false)
}

func TestDeleteTakesDescendantsAndClearsReferences(t *testing.T) {
	d := open(t, room)
	d.Select("wall", "Guard")
	expect.NoError(t, d.Delete([]string{"Room"}))
	expect.Equal(t, idsOf(d.Objects()), []string{"Guard"})
	expect.Equal(t, d.Selection(), []string{"Guard"})
	expect.Mentions(t, string(d.Text()), "// The walls come first.\n    {\n      \"name\": \"Guard\"", `"Target": null,`, `"Other": null,`)
}

func TestDeleteMarksAMemberAsRemoved(t *testing.T) {
	d := open(t, room)
	expect.NoError(t, d.SetActive("Gate/Handle", false))
	expect.NoError(t, d.SetActive("Gate/Handle/Knob", false))
	_, err := d.Create("Tassel", "Gate/Handle/Knob", poseAt(0, 0, 0), nil)
	expect.NoError(t, err)
	expect.NoError(t, d.Delete([]string{"Gate/Handle"}))
	expect.Equal(t, idsOf(d.Objects()), []string{"Room", "wall", "Gate", "Gate/Frame", "Guard"})
	expect.Mentions(t, string(d.Text()), `"overrides": {"Handle": {"removed": true}}}`)
	expect.Equal(t, doorOf(t, d, "Guard").Tuning.Target, nil)
}

func TestDeleteKeepsWhatGoesByTheNumberOfAName(t *testing.T) {
	d := open(t, strings.Replace(crowd, `{"name": "Root"}`, `{"name": "Other"}, {"name": "Root"}`, 1))
	d.Select("box#3")
	expect.NoError(t, d.Delete([]string{"box#2"}))
	expect.Equal(t, doorOf(t, d, d.Selection()[0]).Speed, 3)
	expect.Equal(t, facade.GetComponent[*door](doorOf(t, d, "box#1").Target).Speed, 3)
}

func TestReferencesAmongCopiesLeadToTheCopies(t *testing.T) {
	d := open(t, room)
	copies, err := d.Duplicate([]string{"Guard", "Gate", "Gate/Frame"})
	expect.NoError(t, err)
	expect.Equal(t, copies, []string{"Gate 2", "Guard 2"})
	expect.Same(t, doorOf(t, d, "Guard 2").Tuning.Target, objectOf(t, d, "Gate 2/Handle/Knob"))
	expect.Same(t, doorOf(t, d, "Guard 2").Target, objectOf(t, d, "wall"))
	expect.Same(t, doorOf(t, d, "Guard").Tuning.Target, objectOf(t, d, "Gate/Handle/Knob"))

	_, err = d.Duplicate([]string{"Room"})
	expect.NoError(t, err)
	expect.Equal(t, childrenOf(d, "Room 2"), []string{"wall 2", "Gate 3", "Gate 4"})
	expect.Equal(t, strings.Count(string(d.Text()), "// red"), 2)
}

func TestReparentKeepsThePoseInTheWorld(t *testing.T) {
	for _, parent := range []string{
		`"position": [1, 2, 3], "degrees": [10, 20, 30], "scale": [2, 2, 2]`,
		`"degrees": [0, 0, 90], "scale": [1, 2, 4]`,
		`"degrees": [0, 30, 0], "scale": [-1, 1, 1]`,
	} {
		d := open(t, sceneOf(`{"name": "A", "position": [4, 5, 6], "degrees": [0, 90, 0], "scale": [1, 3, 1]}`, `{"name": "B", `+parent+`}`))
		want := d.worldMatrix("A")
		for _, to := range []string{"B", ""} {
			expect.NoError(t, d.Reparent([]string{"A"}, to, ""))
			got := d.worldMatrix("A")
			expect.Near(t, got[:], want[:], 1e-3)
			expect.Equal(t, d.Objects()[1].Parent, to)
		}
	}
	d := open(t, sceneOf(`{"name": "A"}`, `{"name": "Flat", "scale": [1, 0, 1]}`))
	expect.Error(t, d.Reparent([]string{"A"}, "Flat", ""), "Flat", "scale of 0")
}

func TestReparentMovesEntriesWithTheirComments(t *testing.T) {
	d := open(t, room)
	expect.NoError(t, d.Reparent([]string{"Guard"}, "", ""))
	expect.Equal(t, d.CanUndo(), false)
	expect.NoError(t, d.Reparent([]string{"Room"}, "", ""))
	expect.Equal(t, d.Objects()[0].ID, "Guard")
	expect.Mentions(t, string(d.Text()), "},\n    // The walls come first.\n    {\n      \"name\": \"Room\"")
	expect.NoError(t, d.Reparent([]string{"Room"}, "", "Guard"))
	expect.Equal(t, string(d.Text()), room)
}

func TestAnObjectCanGoBetweenMembers(t *testing.T) {
	d := open(t, room)
	expect.NoError(t, d.Reparent([]string{"Guard"}, "Gate", "Gate/Frame"))
	expect.Equal(t, childrenOf(d, "Gate"), []string{"Gate/Handle", "Guard", "Gate/Frame"})
}

func TestIndicesKeepTheOrderOfWhatStays(t *testing.T) {
	// In each order D is the first and A the third.
	entry := func(name string, place int) string {
		index := func(key string) string {
			if name == "D" {
				return ""
			}
			return fmt.Sprintf(`"%s": %d,`, key, place)
		}
		return fmt.Sprintf(`{"name": %q, "parent": "Root", %s %s "components": {"Widget": {}}, "scripts": [{%s "type": "Creak"}]}`,
			name, index(keySiblingIndex), index(keyWidgetIndex), index(keyAddedIndex))
	}
	d := open(t, sceneOf(`{"name": "Root"}`, entry("A", 2), entry("B", 1), entry("D", 0), strings.ReplaceAll(entry("D", 3), `"D"`, `"E"`)))
	expect.NoError(t, d.Delete([]string{"B"}))
	_, err := d.Duplicate([]string{"A"})
	expect.NoError(t, err)
	expect.Equal(t, childrenOf(d, "Root"), []string{"D", "A", "E", "A 2"})

	// Save writes the indices that the loaded scene really has.
	expect.NoError(t, d.Rebuild())
	var saved strings.Builder
	expect.NoError(t, d.scene.Save(&saved))
	var indices []string
	for line := range strings.Lines(saved.String()) {
		if strings.Contains(line, "Index") {
			indices = append(indices, strings.TrimSpace(line))
		}
	}
	slices.Sort(indices)
	expect.Equal(t, indices, []string{`"addedIndex": 1,`, `"siblingIndex": 1,`, `"widgetIndex": 1,`})
}

func TestIndicesCountTheScriptsOfAnInstance(t *testing.T) {
	d := open(t, sceneOf(
		`{"name": "A"}`,
		`{"name": "Late", "scripts": [{"type": "Creak", "addedIndex": 1}]}`,
		`{"name": "Early", "scripts": [{"type": "Creak"}]}`,
	))
	id, err := d.PlacePrefab(d.Folder()+"/prefabs/door.json", "A", poseAt(0, 0, 0))
	expect.NoError(t, err)
	expect.Mentions(t, string(d.Text()), `"addedIndex": 4`)
	expect.NoError(t, d.AddPart(id, "Creak"))
	expect.Mentions(t, string(d.Text()), `"addedIndex": 5`)
	expectAsLoaded(t, d)
}

func BenchmarkEditOf20000Objects(b *testing.B) {
	scene := newGame()
	defer scene.Close()
	var entries []string
	for i := range 20_000 {
		entries = append(entries, fmt.Sprintf(`{
    "name": "Box %d",
    "position": [%d, 0, %d],
    "components": {
      "MeshRenderer": {
        "Mesh": {"primitive": "Cube"}
      }
    }
  }`, i, i%100, i/100))
	}
	d, err := Open(scene, writeLevel(b, b.TempDir(), sceneOf(entries...)))
	expect.NoError(b, err)
	ids := idsOf(d.Objects())
	x := float32(0)
	move := func(ids []string) error {
		x++
		return d.Group(func() (err error) {
			for i := 0; i < len(ids) && err == nil; i++ {
				err = d.SetPose(ids[i], poseAt(x, 1, 0))
			}
			return err
		})
	}
	run := func(name string, edit func() error) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				expect.NoError(b, edit())
			}
		})
	}
	run("engine alone", func() error { return d.file.Update(d.text) })
	run("move one", func() error { return move(ids[5000:5001]) })
	run("move 1000", func() error { return move(ids[:1000]) })
	run("tint 1000", func() error {
		x++
		return d.Group(func() (err error) {
			for i := 0; i < 1000 && err == nil; i++ {
				err = d.SetField(ids[i], Part{Name: "MeshRenderer"}, "Tint", &[4]float32{x, 1, 1, 1})
			}
			return err
		})
	})
	run("duplicate", func() error {
		_, err := d.Duplicate(ids[7:8])
		return err
	})
}

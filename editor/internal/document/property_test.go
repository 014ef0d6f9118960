package document

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/editor/internal/document/jsonedit"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"pgregory.net/rapid"
)

// crowd is like a file that Save wrote, with shared names and indices, and has a reference by a number and one by a name beside an id.
var crowd = strings.Replace(sceneOf(
	`{"name": "Root"}`,
	`{"name": "box", "parent": "Root", "siblingIndex": 2, "scripts": [{"type": "Door", "addedIndex": 2, "fields": {"Speed": 1, "Target": "box#3"}}]}`,
	`{"name": "box", "parent": "Root", "scripts": [{"type": "Door", "fields": {"Speed": 2, "Target": "Lamp"}}]}`,
	`{"name": "box", "parent": "Root", "scripts": [{"type": "Door", "fields": {"Speed": 3}}]}`,
	`{"name": "Lamp", "id": "wall", "parent": "box#2", "components": {"Light": {}}}`,
	`{"parent": "Lamp"}`,
), `"version": 2, "relativePaths": true`, `"version": 1`, 1)

// spellings returns a text in the ways that people save it.
func spellings(text string) map[string]string {
	crlf := strings.ReplaceAll(strings.ReplaceAll(text, "\n", "\r\n"), "  ", "\t")
	keys := regexp.MustCompile(`"(objects|version|name|parent|position|components|scripts|type|fields|Light|Target|Color|siblingIndex)":`)
	return map[string]string{
		"plain":     text,
		"CRLF, BOM": "\uFEFF" + crlf,
		"UTF-16LE":  string(contents{mark: byteOrderMarks[1]}.with([]byte(crlf)).raw),
		"UTF-16BE":  string(contents{mark: byteOrderMarks[2]}.with([]byte(text)).raw),
		"CR":        strings.ReplaceAll(text, "\n", "\r"),
		"one line":  string(jsonedit.Parse(text).JSON()),
		"capitals":  keys.ReplaceAllStringFunc(text, strings.ToUpper),
	}
}

func TestAnyRunOfEditsAllUndoneSavesTheSameBytes(t *testing.T) {
	made := map[string]int{}
	top := t.TempDir()
	seeded.Check(t, func(t *rapid.T) {
		folder, err := os.MkdirTemp(top, "")
		expect.NoError(t, err)
		texts := spellings(rapid.SampledFrom([]string{room, crowd}).Draw(t, "scene"))
		original := texts[rapid.SampledFrom(slices.Sorted(maps.Keys(texts))).Draw(t, "spelling")]
		scene := newGame()
		defer scene.Close()
		d, err := Open(scene, writeLevel(t, folder, original))
		expect.NoError(t, err)

		states := []string{string(d.Text()) + describe(t, d)}
		for range 12 {
			name := rapid.SampledFrom(slices.Sorted(maps.Keys(randomEdits))).Draw(t, "edit")
			if makeRandomEdit(t, d, name) {
				made[name]++
				states = append(states, string(d.Text())+describe(t, d))
			}
		}
		expectState := func(want string) { expect.Equal(t, string(d.Text())+describe(t, d), want) }
		for _, state := range slices.Backward(states[:len(states)-1]) {
			expect.NoError(t, d.Undo())
			expectState(state)
		}
		expect.Equal(t, d.CanUndo() || d.IsDirty(), false)
		expect.NoError(t, d.Save())
		expect.Equal(t, read(t, d.Path()), original)
		for _, state := range states[1:] {
			expect.NoError(t, d.Redo())
			expectState(state)
		}
	})
	for name := range randomEdits {
		if made[name] == 0 && !t.Failed() {
			t.Errorf("%s never changed anything", name)
		}
	}
}

// refusals are the errors that a random edit may meet.
var refusals = regexp.MustCompile(`part of a prefab|beneath itself|has a \w+ already|has no such Door|has no such Light|has no such component`)

// makeRandomEdit reports whether the text has changed.
func makeRandomEdit(t *rapid.T, d *Document, name string) bool {
	if len(d.Objects()) == 0 {
		name = "Create"
	}
	text := string(d.Text())
	links, positions := meaningOf(d)
	err := randomEdits[name](chooser{t, d})
	if err != nil && !refusals.MatchString(err.Error()) {
		t.Fatalf("%v, in\n%s", err, text)
	}
	if err != nil {
		expect.Equal(t, string(d.Text()), text)
	}
	expectAsLoaded(t, d)
	if name == "Rename" || name == "Reparent" || name == "MakePrefab" {
		newLinks, newPositions := meaningOf(d)
		if !slices.Equal(links, newLinks) || positions.Sub(newPositions).Len() > 0.05 {
			t.Fatalf("%v at %v became %v at %v, from\n%s\nto\n%s", links, positions, newLinks, newPositions, text, d.Text())
		}
	}
	return string(d.Text()) != text
}

// meaningOf returns what only moving and renaming must keep: which doors refer to which, and the sum of where they are.
func meaningOf(d *Document) (links []string, positions mgl32.Vec3) {
	sign := func(o *facade.GameObject) string {
		if o == nil {
			return "nil"
		}
		text := fmt.Sprint(o.GetLight() != nil)
		for _, other := range facade.GetComponents[*door](o) {
			text += fmt.Sprint(" ", other.Speed)
		}
		return text
	}
	for _, o := range d.Objects() {
		for _, script := range facade.GetComponents[*door](o.Object) {
			links = append(links, fmt.Sprint(sign(o.Object), ">", sign(script.Target), ">", sign(script.Tuning.Target), script.Other != nil, script.Look))
			positions = positions.Add(o.Object.GetTransform().GetPosition())
		}
	}
	slices.Sort(links)
	return links, positions
}

// chooser draws the arguments of an edit.
type chooser struct {
	t *rapid.T
	*Document
}

func (c chooser) id() string { return rapid.SampledFrom(idsOf(c.Objects())).Draw(c.t, "id") }

func (c chooser) ids() []string {
	return rapid.SliceOfN(rapid.SampledFrom(idsOf(c.Objects())), 1, 3).Draw(c.t, "ids")
}

func (c chooser) parent() string {
	return rapid.SampledFrom(append(idsOf(c.Objects()), "")).Draw(c.t, "parent")
}

func (c chooser) name() string {
	return rapid.SampledFrom([]string{"wall", "box", "Gate", "Lamp", "Hall", `a "b" \ //`, "壁"}).Draw(c.t, "name")
}

func (c chooser) number() float32 { return float32(rapid.IntRange(1, 40).Draw(c.t, "number")) / 8 }

func (c chooser) flag() bool { return rapid.Bool().Draw(c.t, "flag") }

// part returns one that an object has, if any has one.
func (c chooser) part(isWanted func(Part) bool) (string, Part) {
	choices := []setting{{id: c.Objects()[0].ID, part: doorPart}}
	for _, o := range c.Objects() {
		for _, part := range partsOf(c.Document, o) {
			if isWanted(part) {
				choices = append(choices, setting{id: o.ID, part: part})
			}
		}
	}
	choice := choices[len(choices)-1-rapid.IntRange(0, len(choices)-1).Draw(c.t, "part")]
	return choice.id, choice.part
}

func isDoor(part Part) bool { return part.Name == "Door" }

func (c chooser) setDoor(field string, pointer any) error {
	id, part := c.part(isDoor)
	if err := c.SetField(id, part, field, pointer); err != nil {
		return err
	}
	p, err := c.findPart(id, part)
	expect.NoError(c.t, err)
	got, _ := c.encode(p.stored.FieldByName(field).Addr().Interface())
	want, _ := c.encode(pointer)
	expect.Equal(c.t, string(got.JSON()), string(want.JSON()))
	return nil
}

var randomEdits = map[string]func(c chooser) error{
	"Create": func(c chooser) error {
		_, err := c.Create(c.name(), c.parent(), poseAt(c.number(), 0, 0), json.RawMessage(`{"Light": {"Range": 3}}`))
		return err
	},
	"PlacePrefab": func(c chooser) error {
		_, err := c.PlacePrefab(filepath.Join(c.Folder(), "prefabs", "door.json"), c.parent(), poseAt(0, c.number(), 0))
		return err
	},
	"SetPose": func(c chooser) error {
		pose := poseAt(c.number(), 0, c.number())
		pose.Rotation = mgl32.AnglesToQuat(c.number(), c.number(), c.number(), mgl32.YXZ)
		pose.Scale = pose.Scale.Mul(1 + c.number()/5)
		id := c.id()
		err := c.SetPose(id, pose)
		o, _ := c.Find(id)
		got := c.localPose(o).Matrix()
		want := pose.Matrix()
		expect.Near(c.t, got[:], want[:], 1e-3)
		return err
	},
	"Rename":    func(c chooser) error { return c.Rename(c.id(), c.name()) },
	"SetActive": func(c chooser) error { return c.SetActive(c.id(), c.flag()) },
	"Reparent": func(c chooser) error {
		id := c.id()
		parent := c.parent()
		moved := objectOf(c.t, c.Document, id).GetName()
		siblings := slices.DeleteFunc(c.newStructure().childIDs(parent), func(other string) bool { return other == id })
		at := rapid.IntRange(0, len(siblings)).Draw(c.t, "place")
		c.Select(id)
		if err := c.Reparent([]string{id}, parent, append(siblings, "")[at]); err != nil {
			return err
		}
		o, _ := c.Find(c.Selection()[0])
		expect.Equal(c.t, o.Object.GetName(), moved)
		expect.Equal(c.t, slices.Index(c.newStructure().childIDs(o.Parent), o.ID), at)
		return nil
	},
	"Duplicate": func(c chooser) error {
		_, err := c.Duplicate(c.ids())
		return err
	},
	"Delete": func(c chooser) error { return c.Delete([]string{c.id()}) },
	"MakePrefab": func(c chooser) error {
		made, _ := os.ReadDir(filepath.Join(c.Folder(), "made"))
		_, err := c.MakePrefab(c.ids(), filepath.Join(c.Folder(), "made", fmt.Sprint("new", len(made), ".json")))
		return err
	},
	"SetNumber":    func(c chooser) error { return c.setDoor("Speed", new(c.number())) },
	"SetReference": func(c chooser) error { return c.setDoor("Target", new(objectOf(c.t, c.Document, c.id()))) },
	"SetStruct": func(c chooser) error {
		return c.setDoor("Tuning", &tuning{Low: 1, High: c.number(), Target: objectOf(c.t, c.Document, c.id())})
	},
	"SetList": func(c chooser) error {
		return c.setDoor("Steps", new(rapid.SliceOfN(rapid.IntRange(1, 3), 1, 4).Draw(c.t, "steps")))
	},
	"SetMap": func(c chooser) error {
		return c.setDoor("Prices", new(rapid.MapOfN(rapid.SampledFrom([]string{"a", "A", "b"}), rapid.IntRange(1, 2), 1, 3).Draw(c.t, "prices")))
	},
	"Revert": func(c chooser) error {
		id, part := c.part(isDoor)
		return c.Revert(id, part, rapid.SampledFrom([]string{"", "Speed", "Target", "Tuning"}).Draw(c.t, "field"))
	},
	"AddPart": func(c chooser) error {
		return c.AddPart(c.id(), rapid.SampledFrom([]string{"Door", "Creak", "Light", "Collider", "Layer"}).Draw(c.t, "name"))
	},
	"RemovePart": func(c chooser) error {
		id, part := c.part(func(Part) bool { return true })
		o, _ := c.Find(id)
		count := len(partsOf(c.Document, o))
		err := c.RemovePart(id, part)
		if err == nil {
			expect.Equal(c.t, len(partsOf(c.Document, o)), count-1)
		}
		return err
	},
	"SetScriptEnabled": func(c chooser) error {
		id, part := c.part(isDoor)
		return c.SetScriptEnabled(id, part, c.flag())
	},
	"SetAt": func(c chooser) error {
		return c.SetAt([]string{"assets", "materials", "Red", "Metallic"}, json.RawMessage(fmt.Sprint(c.number()/5)))
	},
	"Group": func(c chooser) error {
		return c.Group(func() error {
			for _, id := range c.ids() {
				expect.NoError(c.t, c.SetPose(id, poseAt(c.number(), 1, 1)))
			}
			_, err := c.Duplicate(c.ids())
			return err
		})
	},
}

package document

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

func TestAGroupIsOneStepOrNone(t *testing.T) {
	d := open(t, room)
	d.Select("wall")
	edits := func() error {
		return errors.Join(d.SetPose("Room", poseAt(5, 0, 0)), d.SetPose("Room", poseAt(1, 0, 0)), d.Delete([]string{"wall"}), d.SetActive("Guard", false))
	}
	refused := func() error { return d.SetField("Gate", lightPart, "Range", new(-1)) }
	expect.Error(t, d.Group(func() error { return errors.Join(edits(), refused()) }), "Range")
	expect.Error(t, d.Group(func() error {
		_ = errors.Join(refused(), edits()) // To ignore the error must not get the value in.
		return nil
	}), "Range")
	expect.Equal(t, string(d.Text()), room)
	expect.Equal(t, d.Selection(), []string{"wall"})
	expectAsLoaded(t, d)

	expect.NoError(t, d.Group(edits))
	expect.Equal(t, d.worldMatrix("Room").Col(3).X(), 1)
	expect.NoError(t, d.Undo())
	expect.Equal(t, string(d.Text()), room)
	expect.Equal(t, d.Selection(), []string{"wall"})
	expect.Equal(t, d.CanUndo(), false)
}

func TestAGroupOfMovesUpdatesTheSceneOnce(t *testing.T) {
	d := open(t, room)
	version := d.Version()
	expect.NoError(t, d.Group(func() error {
		return errors.Join(d.SetPose("Room", poseAt(5, 0, 0)), d.SetPose("Guard", poseAt(1, 0, 0)))
	}))
	expect.Equal(t, d.Version(), version+1)
}

func TestMergeJoinsEditsOfOneKey(t *testing.T) {
	d := open(t, room)
	slide := func(key string, to float32) {
		d.Merge(key)
		expect.NoError(t, d.SetField("Guard", doorPart, "Speed", &to))
	}
	slide("a", 1)
	slide("a", 2)
	slide("b", 3)
	slide("b", 2)
	slide("", 4)
	slide("", 5)
	for _, want := range []float32{4, 2, 7} {
		expect.NoError(t, d.Undo())
		expect.Equal(t, doorOf(t, d, "Guard").Speed, want)
	}
	expect.Equal(t, d.CanUndo(), false)
	slide("a", 9)
	expect.Equal(t, d.CanRedo(), false)
}

func TestHistoryKeepsOnlyWhatDiffers(t *testing.T) {
	var entries []string
	for i := range 2000 {
		entries = append(entries, fmt.Sprintf(`{"name": "Box %d", "position": [0, 0, 0]}`, i))
	}
	text := sceneOf(entries...)
	d := open(t, text)
	expect.NoError(t, d.Group(func() error {
		return errors.Join(d.SetPose("Box 3", poseAt(10, 0, 0)), d.SetActive("Box 1000", false), d.Reparent([]string{"Box 1990"}, "", "Box 7"))
	}))
	size := 0
	for _, s := range d.history.done[0].patch {
		size += len(s.text)
	}
	expect.Less(t, size, len(text)/30)
	expect.NoError(t, d.Undo())
	expect.Equal(t, string(d.Text()), text)
}

func TestRebuildBringsBackTheSceneAsItWas(t *testing.T) {
	d := open(t, room)
	d.Select("wall")
	before := describe(t, d)
	version := d.Version()
	doorOf(t, d, "Guard").Speed = 100
	objectOf(t, d, "wall").OnDestroy()
	expect.Error(t, d.SetActive("wall", false), "destroyed")
	expect.NoError(t, d.Rebuild())
	expect.Equal(t, describe(t, d), before)
	expect.Equal(t, d.Selection(), []string{"wall"})
	expect.Greater(t, d.Version(), version)
}

func TestTheTextOutlastsARebuildThatFails(t *testing.T) {
	d := open(t, strings.ReplaceAll(room, "prefabs/door.json", "late/door.json"))
	expect.NoError(t, d.SetActive("wall", false))
	d.scene.SetEditing(false) // A missing prefab is then an error.
	expect.Error(t, d.Rebuild(), "door.json")
	expect.Error(t, d.Delete(nil), "could not be built")
	expect.NoError(t, d.Save())
	expect.Equal(t, strings.Contains(read(t, d.Path()), `"active": false`), true)
	d.scene.SetEditing(true)
	expect.NoError(t, d.Rebuild())
	expect.Equal(t, objectOf(t, d, "wall").IsActive(), false)
}

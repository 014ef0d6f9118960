package document

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

var otherRoom = strings.Replace(room, `"Pace": 7`, `"Pace": 8`, 1)

func TestANewFileCanBePlayedAndIsWrittenBySave(t *testing.T) {
	path := filepath.Join(t.TempDir(), "levels", "new.json")
	d := openPath(t, path)
	expect.Equal(t, objectOf(t, d, "Sun").GetLight() != nil && objectOf(t, d, "Camera").GetCamera() != nil, true)
	expect.NoError(t, d.DiskChanged())
	expect.Equal(t, exists(path) || d.IsDirty(), false)
	expect.NoError(t, d.Save())
	expect.Equal(t, read(t, path), newScene)

	empty := open(t, "")
	expect.NoError(t, empty.Save())
	expect.Equal(t, read(t, empty.Path()), newScene)
}

func TestOpenNamesWhatIsWrong(t *testing.T) {
	scene := newGame()
	defer scene.Close()
	folder := t.TempDir()
	_, err := Open(scene, writeLevel(t, folder, room[:len(room)/2]))
	expect.Error(t, err, "level.json", "line ")
	_, err = Open(scene, folder)
	expect.Error(t, err, "folder")
}

func TestAChangeOnDiskIsAnUndoStepIfNothingIsUnsaved(t *testing.T) {
	d := open(t, room)
	expect.NoError(t, d.SetActive("wall", false))
	expect.NoError(t, d.Save())
	saved := string(d.Text())
	version := d.Version()
	expect.NoError(t, d.DiskChanged())
	expect.Equal(t, d.Version(), version)

	write(t, d.Path(), otherRoom)
	expect.NoError(t, d.DiskChanged())
	expect.Equal(t, doorOf(t, d, "Guard").Speed, 8)
	expect.Equal(t, d.IsDirty(), false)
	expect.NoError(t, d.Undo())
	expect.Equal(t, string(d.Text()), saved)
	expect.Equal(t, d.IsDirty(), true)
}

func TestNeitherVersionIsLostUnasked(t *testing.T) {
	d := open(t, room)
	expect.NoError(t, d.SetActive("wall", false))
	mine := string(d.Text())
	write(t, d.Path(), otherRoom)
	expect.Same(t, d.DiskChanged(), ErrChangedOnDisk)
	expect.Same(t, d.Save(), ErrChangedOnDisk)
	expect.Equal(t, read(t, d.Path()), otherRoom)
	expect.Equal(t, string(d.Text()), mine)

	expect.NoError(t, d.TakeDisk())
	expect.Equal(t, string(d.Text()), otherRoom)
	expect.NoError(t, d.Undo())
	write(t, d.Path(), room)
	expect.NoError(t, d.Overwrite())
	expect.Equal(t, read(t, d.Path()), mine)
	expect.Equal(t, d.IsDirty(), false)
}

func TestTheLastGoodTextOutlastsABrokenFile(t *testing.T) {
	d := open(t, room)
	before := describe(t, d)
	for broken, cause := range map[string]string{"": "empty", strings.Replace(room, `"Room",`, `"Room"`, 1): "line 16"} {
		write(t, d.Path(), broken)
		expect.Error(t, d.DiskChanged(), "level.json", cause)
		expect.Error(t, d.TakeDisk(), cause)
		expect.Same(t, d.Save(), ErrChangedOnDisk)
		expect.Equal(t, string(d.Text()), room)
		expect.Equal(t, describe(t, d), before)
	}
	write(t, d.Path(), otherRoom)
	expect.NoError(t, d.DiskChanged())
	expect.Equal(t, string(d.Text()), otherRoom)
}

func TestADeletedFileIsUnsavedWork(t *testing.T) {
	d := open(t, room)
	expect.NoError(t, os.Remove(d.Path()))
	expect.NoError(t, d.DiskChanged())
	expect.Equal(t, d.IsDirty(), true)
	expect.NoError(t, d.Save())
	expect.Equal(t, read(t, d.Path()), room)
}

func TestRecoveryBringsBackUnsavedWork(t *testing.T) {
	crashed := open(t, room)
	expect.NoError(t, crashed.WriteRecovery())
	expect.Equal(t, exists(crashed.recoveryPath()), false)
	expect.NoError(t, crashed.SetActive("wall", false))
	expect.NoError(t, crashed.WriteRecovery())

	d := openPath(t, crashed.Path())
	expect.NoError(t, d.WriteRecovery())
	expect.Equal(t, d.Recovery(), true)
	expect.NoError(t, d.Recover())
	expect.Equal(t, string(d.Text()), string(crashed.Text()))
	expect.Equal(t, d.IsDirty() && d.CanUndo(), true)
	expect.NoError(t, d.Save())
	expect.Equal(t, exists(d.recoveryPath()), false)

	write(t, d.recoveryPath(), "{")
	expect.Error(t, d.Recover(), "level.json.recovery", "line 1")
	expect.NoError(t, d.DiscardRecovery())
	expect.Equal(t, d.Recovery(), false)
}

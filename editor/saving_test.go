package editor

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/input"
)

func (r *rig) createEmpty() { r.holding(input.KeyLeftShift, func() { r.control(input.KeyN) }) }

func (r *rig) closeWindow() {
	r.requestClose()
	r.Wait(1)
}

func TestClosingAsksAboutUnsavedWork(t *testing.T) {
	r := open(t, letters)
	r.createEmpty()
	expect.Equal(t, r.title().format("Editor"), "room.json* - Editor")
	r.closeWindow()
	r.Tap(input.KeyEscape)
	r.closeWindow()
	r.press("Cancel")
	expect.Equal(t, []bool{r.done, r.popup.IsOpen()}, []bool{false, false})

	r.Wait(120)
	r.closeWindow()
	r.press("Discard")
	expect.Equal(t, r.done, true)
	expect.Equal(t, read(t, r.path), sceneText(letters))

	r = openIn(t, newGame(), r.path)
	expect.Equal(t, r.popup.IsOpen(), false)
	r.createEmpty()
	r.closeWindow()
	r.Tap(input.KeyEnter)
	expect.Equal(t, r.done, true)
	expect.Mentions(t, read(t, r.path), `"Empty"`)
}

func TestAFailedSaveKeepsTheEditorOpen(t *testing.T) {
	r := open(t, "")
	r.createEmpty()
	expect.NoError(t, os.Mkdir(r.path, 0o755))
	r.closeWindow()
	r.press("Save")
	expect.Equal(t, r.done, false)
	expect.Mentions(t, r.statusText(), "room.json")
}

func TestAFileThatChangedOnDiskIsNotOverwrittenUnasked(t *testing.T) {
	r := open(t, letters)
	write(t, r.path, sceneText(`{"name": "Theirs"}`))
	r.await("the new text", func() bool { return slices.Equal(r.rows(), []string{"Theirs"}) })

	r.createEmpty()
	newer := sceneText(`{"name": "Newer"}`)
	write(t, r.path, newer)
	r.awaitStatus("changed on the disk")
	r.control(input.KeyS)
	r.Tap(input.KeyEnter)
	expect.Equal(t, read(t, r.path), newer)
	expect.Equal(t, r.rows(), []string{"Theirs", "Empty"})

	r.press("Save", "Load it")
	expect.Equal(t, r.rows(), []string{"Newer"})
	r.control(input.KeyZ)
	expect.Equal(t, r.rows(), []string{"Theirs", "Empty"})

	write(t, r.path, sceneText(`{"name": "Newest"}`))
	r.press("Save", "Overwrite")
	expect.Mentions(t, read(t, r.path), "Theirs", "Empty")
	expect.Mentions(t, r.statusText(), "Saved")
}

func TestABrokenFileShowsItsErrorUntilItIsMended(t *testing.T) {
	r := open(t, letters)
	lamp := filepath.Join(r.doc.Folder(), "props", "lamp.json")
	for path, objects := range map[string]string{r.path: letters, lamp: lampPrefab} {
		before := len(r.outline())
		write(t, path, sceneText(objects)[:100])
		r.awaitStatus(filepath.Base(path))
		expect.Equal(t, len(r.outline()), before)

		write(t, path, sceneText(objects+`, {"name": "New", "parent": "Lamp"}`))
		r.await("the mended file", func() bool { return len(r.outline()) == before+1 })
		expect.Equal(t, r.status.text.GetWidget().GetColor(), look.Dim)
	}
}

func TestFilesThatAreSpoiltDuringPlayLoseNothing(t *testing.T) {
	r := open(t, letters)
	r.Drag(r.at("File arm.gltf"), r.at("View"))
	before := r.outline()
	for _, name := range []string{"arm.gltf", "props/lamp.json"} {
		path := filepath.Join(r.doc.Folder(), name)
		good := read(t, path)
		r.press("Play")
		write(t, path, "{ half")
		r.awaitStatus(filepath.Base(name))
		expect.Equal(t, r.outline(), before)

		// With no object left, only the closed file holds the last good version.
		r.game.ChangeScene(func(*facade.Scene) {})
		r.Wait(1)
		runtime.GC()
		r.press("Stop")
		expect.Mentions(t, r.statusText(), filepath.Base(name))
		expect.Equal(t, r.outline(), before)
		write(t, path, good)
		r.await("the error to go", func() bool { return r.status.text.GetWidget().GetColor() == look.Dim })
	}
}

func TestAnErrorGoesWhenTheFileThatWasLackingComes(t *testing.T) {
	r := open(t, letters)
	folder := r.doc.Folder()
	write(t, filepath.Join(folder, "props", "lamp.json"), sceneText(lampPrefab+`, {"name": "Arm", "parent": "Lamp", "components": {"ModelRenderer": {"Model": {"file": "late.gltf"}}}}`))
	r.awaitStatus("late.gltf")
	write(t, filepath.Join(folder, "props", "late.gltf"), read(t, filepath.Join(folder, "arm.gltf")))
	r.await("the error to go", func() bool { return r.status.text.GetWidget().GetColor() == look.Dim })
}

func TestAFileThatIsBrokenAtTheStartOpensOnceMended(t *testing.T) {
	const broken = `{"name": "A", "position": [1, 2}`
	r := open(t, broken)
	expect.Mentions(t, r.widget("Failure").GetWidget().GetText(), "room.json", "line 2")
	r.press("Save", "Play")
	r.control(input.KeyS)
	r.Drag(r.at("File arm.gltf"), r.at("View"))
	expect.Equal(t, read(t, r.path), sceneText(broken))

	write(t, r.path, sceneText(letters))
	r.await("the mended file", func() bool { return len(r.rows()) == 5 })
	expect.Equal(t, r.widget("Failure"), nil)
}

func TestAMissingPrefabIsNamedAndKept(t *testing.T) {
	r := open(t, `{"name": "Door", "prefab": "door.json", "position": [1, 2, 3]}`)
	expect.Mentions(t, r.statusText(), "door.json")
	r.createEmpty()
	r.press("Play", "Stop", "Save")
	expect.Mentions(t, read(t, r.path), `"prefab": "door.json", "position": [1, 2, 3]`)

	write(t, filepath.Join(r.doc.Folder(), "door.json"), sceneText(lampPrefab))
	r.await("the prefab", func() bool { return len(r.outline()) == 3 })
	expect.Equal(t, r.status.text.GetWidget().GetColor(), look.Dim)
}

func TestRecoveryIsOfferedUntilItIsAnswered(t *testing.T) {
	crashed := open(t, letters)
	crashed.createEmpty()
	crashed.Wait(65)
	crashed.done = true // It writes no more.

	r := openIn(t, newGame(), crashed.path)
	r.Tap(input.KeyEscape)
	r.Wait(120)
	r.closeWindow()
	expect.Equal(t, r.done, true)

	r = openIn(t, newGame(), crashed.path)
	r.press("Recover")
	expect.Equal(t, r.outline(), crashed.outline())
	expect.Equal(t, read(t, r.path), sceneText(letters))
	r.Wait(65)
	r.done = true

	r = openIn(t, newGame(), crashed.path)
	r.press("Discard")
	expect.Equal(t, r.doc.IsDirty(), false)
	expect.Equal(t, openIn(t, newGame(), crashed.path).popup.IsOpen(), false)
}

func TestTheFolderIsSearchedAndKeptUpToDate(t *testing.T) {
	r := open(t, `{"name": "One root"}`)
	expect.Equal(t, r.cells("File "), []string{"arm.gltf", "props/lamp.json"})
	in := func(name string) string { return filepath.Join(r.doc.Folder(), name) }
	write(t, in("level.json"), sceneText(letters))
	write(t, in("package.json"), `{"objects": [{}]}`)
	write(t, in(".cache/old.glb"), "")
	write(t, in("new/Lamp post.GLB"), "not a model")
	expect.NoError(t, os.Remove(in("arm.gltf")))
	r.await("the new files", func() bool { return slices.Equal(r.cells("File "), []string{"new/Lamp post.GLB", "props/lamp.json"}) })

	r.press("Search files")
	r.Type("POST lamp")
	expect.Equal(t, r.cells("File "), []string{"new/Lamp post.GLB"})
	r.Drag(r.at("File new/Lamp post.GLB"), r.at("View"))
	expect.Mentions(t, r.statusText(), "Lamp post.GLB")
	expect.Equal(t, r.doc.IsDirty(), false)
}

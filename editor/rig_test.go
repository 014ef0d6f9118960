package editor

import (
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/player"
	"github.com/facet/facet/internal/testutil/testmodel"
	"github.com/facet/facet/internal/testutil/xvfb"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/input"
)

// probe is a script that rises, and tells its scene's test of each hook.
type probe struct {
	facade.MonoBehaviour
	Speed float32
}

// hookLog is a resource of the game's scene.
type hookLog struct {
	calls map[string]int
	// on has what a probe also does in a hook.
	on map[string]func(*probe)
}

func (*hookLog) OutsideSnapshots() {}

func (p *probe) note(hook string) {
	hooks := hooksOf(p.Scene())
	hooks.calls[hook]++
	if do := hooks.on[hook]; do != nil {
		do(p)
	}
}

func hooksOf(game *facade.Scene) *hookLog { return ecs.Resource[hookLog](game.World()) }

func (p *probe) Init()      { p.note("Init") }
func (p *probe) OnDestroy() { p.note("OnDestroy") }

func (p *probe) Update() {
	p.GetTransform().Translate(mgl32.Vec3{0, p.Speed * p.DeltaTime(), 0})
	p.note("Update")
}

func newGame() *facade.Scene {
	game := facade.NewScene(facade.WithScript[*probe]("Probe"))
	ecs.SetResource(game.World(), hookLog{calls: map[string]int{}, on: map[string]func(*probe){}})
	return game
}

func sceneText(objects string) string {
	return `{"format": "facet-scene", "version": 2, "relativePaths": true, "objects": [` + "\n" + objects + "\n]}\n"
}

const lampPrefab = `{"name": "Lamp", "scripts": [{"type": "Probe", "fields": {"Speed": 1}}], "components": {"MeshRenderer": {"Mesh": {"primitive": "Cube"}}}},
{"name": "Bulb", "parent": "Lamp", "position": [0, 1, 0]}`

// newFolder makes one with a model and a prefab, and returns the path of its scene file. With no objects that is missing.
func newFolder(t testing.TB, objects string) string {
	path := filepath.Join(t.TempDir(), "room.json")
	write(t, filepath.Join(filepath.Dir(path), "arm.gltf"), string(testmodel.File()))
	write(t, filepath.Join(filepath.Dir(path), "props", "lamp.json"), sceneText(lampPrefab))
	if objects != "" {
		write(t, path, sceneText(objects))
	}
	return path
}

func write(t testing.TB, path, text string) {
	expect.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	expect.NoError(t, os.WriteFile(path, []byte(text), 0o644))
}

func read(t testing.TB, path string) string {
	text, err := os.ReadFile(path)
	expect.NoError(t, err)
	return string(text)
}

// rig is an editor with no window, and a user of it.
type rig struct {
	*editor
	player.Player[input.Key]
	t testing.TB
}

func open(t testing.TB, objects string) *rig { return openIn(t, newGame(), newFolder(t, objects)) }

func openIn(t testing.TB, game *facade.Scene, path string) *rig {
	log.SetOutput(io.Discard) // Panics are logged with their stacks.
	e := newEditor(game, path)
	t.Cleanup(func() {
		log.SetOutput(os.Stderr)
		expect.NoError(t, e.close())
	})
	r := &rig{e, player.New(e, e.ui.Input(), input.MouseLeft), t}
	r.Wait(2)
	return r
}

// widget returns the first active one of a name, looking in a popup first.
func (r *rig) widget(name string) *facade.GameObject {
	var found *facade.GameObject
	for _, o := range r.ui.FindAll(name) {
		if !o.IsActiveInHierarchy() || o.IsDestroyed() {
			continue
		}
		if found == nil || isInPopup(o) && !isInPopup(found) {
			found = o
		}
	}
	return found
}

func isInPopup(o *facade.GameObject) bool {
	for above := o.GetTransform(); above != nil; above = above.GetParent() {
		if name := above.GetGameObject().GetName(); name == "Menu" || name == "Dialog" {
			return true
		}
	}
	return false
}

// within returns a place in a widget, by shares of its width and height.
func (r *rig) within(name string, x, y float32) mgl32.Vec2 {
	r.t.Helper()
	o := r.widget(name)
	if o == nil {
		r.t.Fatalf("no widget is named %q; the status line says: %s", name, r.statusText())
	}
	least, most := o.GetWidget().GetScreenRect()
	return mgl32.Vec2{float32(int(least[0] + x*(most[0]-least[0]))), float32(int(least[1] + y*(most[1]-least[1])))}
}

func (r *rig) at(name string) mgl32.Vec2 {
	r.t.Helper()
	return r.within(name, 0.5, 0.5)
}

func (r *rig) press(names ...string) {
	r.t.Helper()
	for _, name := range names {
		r.Click(r.at(name))
	}
}

func (r *rig) holding(modifier input.Key, do func()) {
	r.Down(modifier)
	do()
	r.Up(modifier)
}

func (r *rig) control(keys ...input.Key) { r.Chord(input.KeyLeftControl, keys...) }

// enter replaces the text of the field that is being edited.
func (r *rig) enter(text string) {
	r.control(input.KeyA)
	r.Type(text)
	r.Tap(input.KeyEnter)
}

// pixel returns where the view shows a point.
func (r *rig) pixel(point mgl32.Vec3) mgl32.Vec2 {
	area := r.layout.viewArea()
	eye := render.ToolViewOf(r.game.World())
	at, _ := eye.Camera.Project(eye.Pose, mgl32.Vec2{float32(area.Dx()), float32(area.Dy())}, point)
	return mgl32.Vec2{float32(int(at[0]+0.5) + area.Min.X), float32(int(at[1]+0.5) + area.Min.Y)}
}

func (r *rig) object(id string) *facade.GameObject {
	r.t.Helper()
	found, ok := r.doc.Find(id)
	if !ok {
		r.t.Fatalf("no object is %q, in %q; the status line says: %s", id, r.outline(), r.statusText())
	}
	return found.Object
}

func (r *rig) position(id string) []float32 {
	r.t.Helper()
	position := r.object(id).GetTransform().GetPosition()
	return position[:]
}

// outline lists the objects in the file's order, each after its parent's ID.
func (r *rig) outline() (lines []string) {
	for _, o := range r.doc.Objects() {
		lines = append(lines, strings.TrimPrefix(o.Parent+">"+o.ID, ">"))
	}
	return lines
}

func (r *rig) statusText() string { return r.status.text.GetWidget().GetText() }

// await runs frames until the watcher has seen a change.
func (r *rig) await(what string, done func() bool) {
	r.t.Helper()
	for start := time.Now(); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > xvfb.Patience {
			r.t.Fatalf("%s never came; the status line says: %s", what, r.statusText())
		}
		r.Wait(1)
	}
}

func (r *rig) awaitStatus(text string) {
	r.t.Helper()
	r.await(text, func() bool { return strings.Contains(r.statusText(), text) })
}

package reload_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/values/inspect"
	"github.com/facet/facet/reload"
)

func (p *project) watch() *reload.Watcher {
	w, err := reload.Watch(p.scene, p.folder)
	expect.NoError(p, err)
	p.Cleanup(func() { expect.NoError(p, w.Close()) })
	return w
}

func (p *project) stepUntil(what string, done func() bool) {
	p.Helper()
	waitUntil(p, what, func() bool {
		p.scene.Step(frame)
		return done()
	})
}

// notices returns the errors that are on the screen.
func (p *project) notices() string {
	return strings.Join(slices.Concat(ecs.Resource[inspect.Notices](p.scene.World()).Lists...), "\n")
}

func TestAPausedGameTakesWhatIsSaved(t *testing.T) {
	bothWays(t, func(p *project) {
		script := &keeper{Texture: p.texture("art/wall.png", pngOf(red))}
		p.scene.NewGameObject("Keeper", script)
		p.scene.Clock().SetTimeScale(0)
		w := p.watch()
		p.write("art/wall.png", pngOf(green))
		p.stepUntil("it is green", func() bool { return colorOf(script.Texture) == green })
		expect.NoAllocations(p, 10, func() { p.scene.Step(frame) })
		expect.Panic(p, func() { w.Changed() }, "NewWatcher")

		p.write("art/wall.png", nil)
		p.stepUntil("the error shows", func() bool { return p.notices() != "" })
		expect.Mentions(p, p.notices(), "wall.png")
		expect.Mentions(p, p.log.String(), "wall.png")
		expect.NoAllocations(p, 10, func() { p.scene.Step(frame) })
		expect.NoError(p, w.Close())
		expect.Equal(p, p.notices(), "")
	})
}

func TestAnErrorGoesWhenAnotherFileMendsIt(t *testing.T) {
	bothWays(t, func(p *project) {
		model := p.floor()
		p.scene.NewModelObject("Floor", model)
		p.watch()
		p.write("floor.gltf", edited(floorFile, "floor.png", "new/later.png"))
		p.stepUntil("the error shows", func() bool { return p.notices() != "" })
		p.write("new/later.png", pngOf(blue))
		p.stepUntil("the error goes", func() bool { return p.notices() == "" })
		expect.Equal(p, colorOf(model.Parts[0].Material.ColorMap.Texture), blue)
		expect.Equal(p, strings.Count(p.log.String(), "\n"), 1)
	})
}

func TestWatchingAndErrorsChangeNoHashAndNoSave(t *testing.T) {
	p := newProject(t, true)
	model := p.floor()
	unwatched := p.newScene()
	unwatched.NewModelObject("Floor", model)
	p.scene.NewModelObject("Floor", model)
	p.watch()
	p.write("floor.gltf", floorFile[:100])
	p.stepUntil("the error shows", func() bool {
		unwatched.Step(frame)
		return p.notices() != ""
	})

	expect.Equal(t, p.scene.World().Hash(), unwatched.World().Hash())
	var got, want bytes.Buffer
	expect.NoError(t, p.scene.Save(&got))
	expect.NoError(t, p.scene.Engine().WriteState(&got))
	expect.NoError(t, unwatched.Save(&want))
	expect.NoError(t, unwatched.Engine().WriteState(&want))
	expect.Equal(t, got.String(), want.String())
}

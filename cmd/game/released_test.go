//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/cmd/game/arena"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/race"
	"github.com/facet/facet/systems/replay"
)

// releasedVariable names a folder outside the project. It has a folder for each release, with files that the release wrote.
const releasedVariable = "FACET_RELEASED_FILES"

func TestTheFilesOfEveryReleaseOpen(t *testing.T) {
	folder := os.Getenv(releasedVariable)
	if folder == "" {
		t.Skipf("set %s to the folder of files that the releases wrote to run this test", releasedVariable)
	}
	var names []string
	expect.NoError(t, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && name != "README.md" {
			names = append(names, name)
		}
		return err
	}))
	if len(names) == 0 {
		t.Fatalf("%s has no files of any release", folder)
	}

	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			file := filepath.Join(folder, name)
			switch {
			case path.Ext(name) == ".replay":
				checkReplayPlaysToItsEnd(t, file)
			case path.Base(name) == "arena-save.json":
				checkSaveContinues(t, file)
			default:
				t.Fatalf("no test opens a file such as %s; add a case for its kind here", name)
			}
		})
	}
}

func checkReplayPlaysToItsEnd(t *testing.T, file string) {
	status, stdout, stderr := runGame("-headless", "-json", "-replay", file)
	if status != 0 {
		t.Fatalf("status %d: %s", status, stderr)
	}
	text := contents(t, file)
	expect.Mentions(t, text, fmt.Sprintf("\nend %d\n", parse(t, stdout).Frames))

	checkReplayStartsTheRecordedGame(t, file)

	if strings.Contains(text, fmt.Sprintf("\nrevision %d\n", replay.Revision())) {
		expect.Equal(t, stderr, "")
	} else {
		expect.Equal(t, strings.Count(stderr, "hashes are not compared"), 1)
	}
}

// checkReplayStartsTheRecordedGame matters because, with no hashes compared, the input would play to its end in any game.
func checkReplayStartsTheRecordedGame(t *testing.T, file string) {
	recording, err := replay.ReadFile(file)
	expect.NoError(t, err)
	args := []string{"-headless", "-json", "-frames", "1", "-seed", fmt.Sprint(recording.Seed)}
	for name, value := range recording.Settings {
		if name != "n" || recording.Settings["scene"] == "swarm" {
			args = append(args, "-"+name+"="+value)
		}
	}
	_, fresh, _ := runGame(args...)
	_, fromFile, _ := runGame("-headless", "-json", "-frames", "1", "-replay", file)
	expect.Equal(t, parse(t, fromFile).Objects, parse(t, fresh).Objects)
}

// savedObject is an object of a scene file, read without the loader that is being tested.
type savedObject struct {
	Name       string
	Parent     string
	Position   mgl32.Vec3
	Components struct {
		Health  arena.Health
		Monster arena.Monster
	}
	Scripts []struct {
		Type   string
		Fields map[string]json.RawMessage
	}
}

func checkSaveContinues(t *testing.T, file string) {
	text := contents(t, file)
	var saved struct{ Objects []savedObject }
	expect.NoError(t, json.Unmarshal([]byte(text), &saved))

	// The game gets a copy, so that it cannot change the release's file.
	saveFile := filepath.Join(t.TempDir(), "arena.json")
	expect.NoError(t, os.WriteFile(saveFile, []byte(text), 0o666))
	g := arena.New(arena.Config{SaveFile: saveFile, Bot: true})
	defer g.Scene.Close()

	// Steps of no length start the menu and load the match without moving anything.
	g.Scene.Step(0)
	g.Scene.Find("Continue").GetButton().Click()
	g.Scene.Step(0)
	expect.Equal(t, g.Status(), "playing")

	for _, want := range saved.Objects {
		checkObjectLoaded(t, g.Scene, want)
	}
	match := facade.GetComponent[*arena.Match](g.Scene.Find("Match"))
	expect.Greater(t, match.Kills, 0)
	expect.Same(t, match.Hero.GetGameObject(), g.Scene.Find("Hero"))

	if race.Enabled { // The rest of the match would show the race detector nothing new.
		return
	}
	for i := 0; i < botFrames && g.Outcome() == arena.Playing; i++ {
		g.Scene.Step(frameTime)
	}
	expect.Equal(t, g.Outcome(), arena.Won)
}

// checkObjectLoaded finds an object by its name and position, and compares its game data and its scripts' fields.
func checkObjectLoaded(t *testing.T, scene *facade.Scene, want savedObject) {
	namesakes := scene.FindAll(want.Name)
	i := slices.IndexFunc(namesakes, func(o *facade.GameObject) bool {
		return o.GetTransform().GetLocalPosition() == want.Position
	})
	if i < 0 {
		t.Fatalf("there is no %s at %v", want.Name, want.Position)
	}
	o := namesakes[i]
	expect.Equal(t, o.GetTransform().GetParent() != nil, want.Parent != "")
	expect.Equal(t, facade.Data[arena.Health](o).Get(), want.Components.Health)
	expect.Equal(t, facade.Data[arena.Monster](o).Get(), want.Components.Monster)

	scripts := map[string]any{
		"Match":     facade.GetComponent[*arena.Match](o),
		"Hero":      facade.GetComponent[*arena.Hero](o),
		"Inventory": facade.GetComponent[*arena.Inventory](o),
		"Creature":  facade.GetComponent[*arena.Creature](o),
		"Boss":      facade.GetComponent[*arena.Boss](o),
		"Bolt":      facade.GetComponent[*arena.Bolt](o),
		"Pickup":    facade.GetComponent[*arena.Pickup](o),
		"Chest":     facade.GetComponent[*arena.Chest](o),
	}
	for _, script := range want.Scripts {
		loaded := reflect.Indirect(reflect.ValueOf(scripts[script.Type]))
		if !loaded.IsValid() {
			t.Fatalf("%s has lost its script %s", want.Name, script.Type)
		}
		for name, value := range script.Fields {
			checkFieldLoaded(t, script.Type+"."+name, loaded.FieldByName(name), value)
		}
	}
}

func checkFieldLoaded(t *testing.T, name string, field reflect.Value, saved json.RawMessage) {
	if !field.IsValid() {
		t.Fatalf("the saved field %s is gone", name)
	}
	if field.Kind() == reflect.Pointer {
		if field.IsNil() != (string(saved) == "null") {
			t.Errorf("%s was saved as %s, and is %v", name, saved, field)
		}
		return
	}
	want := reflect.New(field.Type())
	expect.NoError(t, json.Unmarshal(saved, want.Interface()))
	if !field.Equal(want.Elem()) {
		t.Errorf("%s was saved as %s, and is %v", name, saved, field)
	}
}

package main

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/plugin/health"
	"github.com/facet/facet/facade"
)

func crateOf(scene *facade.Scene) facade.DataHandle[health.Health] {
	return facade.Data[health.Health](scene.Find("Crate"))
}

func TestHealthHealsAndGoesThroughAFile(t *testing.T) {
	scene := newScene()
	addObjects(scene)
	scene.Step(250 * time.Millisecond)
	var file bytes.Buffer
	if err := scene.Save(&file); err != nil {
		t.Fatal(err)
	}
	if text := strings.Join(strings.Fields(file.String()), ""); !strings.Contains(text, `"Health":{"Points":22.5,"State":"Healing"}`) {
		t.Errorf("the file lacks the crate's health:\n%s", &file)
	}

	loaded := newScene()
	if err := loaded.Load(&file); err != nil {
		t.Fatal(err)
	}
	loaded.Step(250 * time.Millisecond)
	want := health.Health{Points: 25, Max: 100, State: health.Healing}
	if got := crateOf(loaded).Get(); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFilesAndSettersRefuseTheSameValue(t *testing.T) {
	const want = "the Points are 101; give 0 to the Max of 100"
	const file = `{"format": "facet-scene", "version": 1, "objects": [{"components": {"Health": {"Points": 101}}}]}`
	scene := newScene()
	addObjects(scene)
	if err := scene.Load(strings.NewReader(file)); !strings.Contains(fmt.Sprint(err), want) {
		t.Errorf("Load gave %v, want %q", err, want)
	}
	defer func() {
		if refusal := recover(); !strings.Contains(fmt.Sprint(refusal), want) {
			t.Errorf("Set gave %v, want %q", refusal, want)
		}
	}()
	crateOf(scene).Set(health.Health{Points: 101, Max: 100})
}

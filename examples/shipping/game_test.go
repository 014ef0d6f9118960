package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/facet/facet/systems/input"
)

func TestKicksAddUpOverRunsWithNoArtOnTheDisk(t *testing.T) {
	t.Chdir(t.TempDir())
	save := filepath.Join(t.TempDir(), "save.json")
	for _, want := range []string{"Kicks: 1\n", "Kicks: 2\n"} {
		scene, err := newGame(save)
		if err != nil {
			t.Fatal(err)
		}
		scene.Input().Press(input.KeySpace)
		scene.Advance(100 * time.Millisecond)
		if score := scene.Find("Score").GetWidget().GetText(); !strings.HasPrefix(score, want) {
			t.Errorf("the score is %q, want %q", score, want)
		}
		if scene.Display().Icon() == nil {
			t.Error("the window has no icon")
		}
		if err := scene.SaveFile(save); err != nil {
			t.Fatal(err)
		}
	}
}

func TestADamagedSaveIsAnErrorAndNotANewGame(t *testing.T) {
	save := filepath.Join(t.TempDir(), "save.json")
	if err := os.WriteFile(save, []byte("{"), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := newGame(save); err == nil || !strings.Contains(err.Error(), save) {
		t.Errorf("the error is %v, want one that names the save", err)
	}
}

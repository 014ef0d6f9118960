package soak

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
)

const savedObjects = 50

func TestAKilledSaveLeavesAFileThatLoads(t *testing.T) {
	if childJob != "" {
		saveUntilKilled(t, childJob)
	}
	folder := t.TempDir()
	random := rand.New(rand.NewPCG(*seed, 0))
	path := filepath.Join(folder, "save.json")
	expect.NoError(t, sceneToSave().SaveFile(path))
	kills := size(3, 200)
	interrupted := 0
	most := 0
	seen := map[string]bool{"save.json": true}
	newFile := func() bool {
		entries, err := os.ReadDir(folder)
		expect.NoError(t, err)
		for _, entry := range entries {
			if !seen[entry.Name()] {
				return true
			}
		}
		return false
	}
	for kill := range kills {
		saver := child(t, t.Name(), path)
		output, err := saver.StdoutPipe()
		expect.NoError(t, err)
		expect.NoError(t, saver.Start())
		line, _ := bufio.NewReader(output).ReadString('\n')
		expect.Equal(t, line, "saving\n")
		// Encoding takes most of a save, so every other kill waits for the writing to begin.
		longestWait := 30 * time.Millisecond
		if kill%2 == 0 {
			longestWait = time.Millisecond
			giveUp := time.Now().Add(time.Second)
			for !newFile() && time.Now().Before(giveUp) {
			}
		}
		time.Sleep(time.Duration(random.Int64N(int64(longestWait))))
		expect.NoError(t, saver.Process.Kill())
		_ = saver.Wait()
		if saver.ProcessState.Success() {
			t.Fatal("the child ended by itself")
		}

		scene := newScene()
		if err := scene.LoadFile(path); err != nil || scene.World().Len() != savedObjects {
			t.Fatalf("seed %d, kill %d: %d objects were loaded: %v", *seed, kill, scene.World().Len(), err)
		}
		if newFile() {
			interrupted++
		}
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			seen[entry.Name()] = true
		}
		most = max(most, len(entries)-1)
	}
	expect.NoError(t, sceneToSave().SaveFile(path))
	left, _ := os.ReadDir(folder)
	t.Logf("%d kills, %d of them in mid-write; at most %d temporary files, and %d after the next save",
		kills, interrupted, most, len(left)-1)
	if most > 1 || len(left) > 1 || *full && interrupted == 0 {
		t.Errorf("seed %d: temporary files piled up, or no kill came in mid-write", *seed)
	}
}

func sceneToSave() *facade.Scene {
	scene := newScene()
	for range savedObjects {
		scene.NewGameObject("o", &actor{Words: []string{strings.Repeat("word", 5000)}})
	}
	return scene
}

func saveUntilKilled(t *testing.T, path string) {
	scene := sceneToSave()
	fmt.Println("saving")
	for {
		expect.NoError(t, scene.SaveFile(path))
	}
}

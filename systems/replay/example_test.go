package replay_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/replay"
)

func newLevel(seed uint64) *facade.Scene {
	scene := facade.NewScene(facade.WithEngineOptions(systems.WithSeed(seed)))
	scene.NewGameObject("Ball", facade.NewTransform(mgl32.Vec3{0, scene.Random().Float32(), 0}), facade.NewRigidbody())
	return scene
}

func Example() {
	folder, err := os.MkdirTemp("", "replays")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "run.replay")

	const seed = 7
	scene := newLevel(seed)
	recorder, err := replay.Create(path, scene, replay.Header{Seed: seed}, replay.RecordOptions{})
	if err != nil {
		log.Fatal(err)
	}
	recorder.Step(20 * time.Millisecond) // or: window.Run(recorder, window.Config{})
	err = recorder.Close()               // before the scene is closed
	if err != nil {
		log.Fatal(err)
	}

	recording, err := replay.ReadFile(path)
	if err != nil {
		log.Fatal(err)
	}
	player := replay.NewPlayer(newLevel(recording.Seed), recording, replay.PlayOptions{})
	err = player.Finish() // or Next for one frame, or window.Run(player, ...) for real time; and then Err

	fmt.Println(player.Frame(), player.Checked(), err)
	// Output: 1 true <nil>
}

//go:build cgo

package device

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/audio"
)

// A process can open the device only once, so each test starts a game of its own.
func TestMain(m *testing.M) {
	if os.Getenv("FACET_TEST_HUM") == "" {
		os.Exit(m.Run())
	}
	engine := systems.NewEngine()
	sound, _ := asset.NewSound([]float32{0.5, -0.25}, 2, 8000)
	source := audio.NewSource(sound)
	source.Loop = true
	source.Volume = 0.5
	source.Play()
	engine.World().Spawn(source)
	for frame := 1; ; frame++ {
		engine.Step(time.Millisecond)
		Play(engine.World(), 0)
		time.Sleep(time.Millisecond)
		if frame == 200 {
			fmt.Println("still running")
		}
	}
}

// startGame gives ALSA no devices but those in config. The game's file 3 is the pipe for samples.
func startGame(t *testing.T, config string) (text, samples *os.File) {
	path := filepath.Join(t.TempDir(), "alsa.conf")
	expect.NoError(t, os.WriteFile(path, []byte(config), 0o600))
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	game := exec.CommandContext(ctx, os.Args[0])
	text, textEnd, err := os.Pipe()
	expect.NoError(t, err)
	samples, samplesEnd, err := os.Pipe()
	expect.NoError(t, err)
	game.Env = append(os.Environ(), "FACET_TEST_HUM=1", "ALSA_CONFIG_PATH="+path)
	game.Stdout = textEnd
	game.Stderr = textEnd
	game.ExtraFiles = []*os.File{samplesEnd}
	expect.NoError(t, game.Start())
	textEnd.Close()
	samplesEnd.Close()
	t.Cleanup(func() {
		cancel()
		_ = game.Wait()
		text.Close()
		samples.Close()
	})
	return text, samples
}

func readUntil(t *testing.T, from io.Reader, marks ...string) string {
	var text bytes.Buffer
	for _, mark := range marks {
		for !strings.Contains(text.String(), mark) {
			if _, err := io.CopyN(&text, from, 1); err != nil {
				t.Fatalf("no %q in %q", mark, text.String())
			}
		}
	}
	return text.String()
}

func TestWithNoDeviceTheGameGoesOnAndSaysSoOnce(t *testing.T) {
	text, _ := startGame(t, "")
	said := readUntil(t, text, "runs silent", ")\n", "still running\n")
	t.Log(said)
	expect.Equal(t, strings.Count(said, "\n"), 2)
}

func TestTheMixReachesALSAAndAStalledDeviceHoldsNothingUp(t *testing.T) {
	text, samples := startGame(t, `pcm.default { type file; file 3; format raw; slave.pcm { type null } }`)
	expect.Equal(t, readUntil(t, text, "\n"), "still running\n") // although the pipe is full
	var frame [2]float32
	for frame != [2]float32{0.25, -0.125} {
		expect.NoError(t, binary.Read(samples, binary.LittleEndian, &frame))
	}
}

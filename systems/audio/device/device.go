//go:build cgo

package device

import (
	"log"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ebitengine/oto/v3"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/audio"
)

// output stays open for good, since oto can make only one context and cannot close it.
var output struct {
	mixer   audio.Mixer
	buffer  time.Duration // as given to SetBuffer
	opening sync.Once
	conn    atomic.Pointer[connection] // nil until the device is open, and after it has failed
}

// connection is an open sound device.
type connection struct {
	context *oto.Context
	player  *oto.Player // kept here because it would stop if it were collected
}

// Play has the output follow the world. Call it after each frame; the camera may be the zero Entity. It never waits:
// the device is opened in the background, when a world first has a sound. If there is none, one line is logged.
func Play(w *ecs.World, camera ecs.Entity) {
	conn := output.conn.Load()
	switch {
	case conn == nil:
		if audio.Of(w).InUse() {
			output.opening.Do(func() { go open(buffersFor(runtime.GOOS, output.buffer)) })
		}
	case conn.context.Err() != nil:
		output.conn.Store(nil)
		Silence()
		logFailure(conn.context.Err())
	default:
		output.mixer.Follow(w, camera)
	}
}

// Silence fades out what is playing.
func Silence() { output.mixer.Silence() }

func open(sizes buffers) {
	quietDriver()
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate:   audio.Rate,
		ChannelCount: 2,
		Format:       oto.FormatFloat32LE,
		BufferSize:   sizes.driver,
	})
	if err == nil {
		<-ready // The channel is closed on failure too.
		err = context.Err()
	}
	if err != nil {
		logFailure(err)
		return
	}

	player := context.NewPlayer(&stream{mixer: &output.mixer})
	player.SetBufferSize(sizes.queuedFrames * frameBytes)
	player.Play()
	output.conn.Store(&connection{context: context, player: player})
}

func logFailure(err error) {
	cause, _, _ := strings.Cut(err.Error(), `, "`) // After the cause, oto lists each device that it has tried.
	oneLine := strings.Join(strings.Fields(cause), " ")
	log.Printf("audio: no sound device, so the game runs silent (%s)", oneLine)
}

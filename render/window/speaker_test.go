//go:build cgo

package window

import (
	"testing"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
)

func TestSoundIsHeardFromTheCameraThatDrawsLast(t *testing.T) {
	w := ecs.NewWorld()
	s := speaker{}
	expect.Equal(t, s.topCamera(w), 0)
	w.Spawn(render.Camera{Priority: -3})
	top := w.Spawn(render.Camera{Priority: -1})
	w.Spawn(render.Camera{Priority: -1})
	w.Spawn(render.Camera{Priority: 9}, ecs.Inactive{})
	expect.Equal(t, s.topCamera(w), top)
	expect.Equal(t, s.topCamera(ecs.NewWorld()), 0)
}

func TestASoundBufferOutOfRangeIsRefused(t *testing.T) {
	_, err := Open(Config{SoundBuffer: time.Second})
	expect.Error(t, err, "sound buffer of 1s", "200ms")
}

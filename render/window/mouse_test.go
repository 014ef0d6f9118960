//go:build cgo

package window

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
)

func TestEachClickOfASlowFrameIsSeenWhereItWasMade(t *testing.T) {
	engine := systems.NewEngine()
	in := input.Of(engine.World())
	var q mouseQueue
	clickAndMoveOn := func(clicks int) {
		for x := range clicks {
			q.add(in, mouseEvent{position: mgl32.Vec2{float32(x)}})
			q.add(in, mouseEvent{button: input.MouseLeft, isButton: true, down: true})
			q.add(in, mouseEvent{button: input.MouseLeft, isButton: true})
			q.add(in, mouseEvent{position: mgl32.Vec2{99}})
		}
	}
	clickAndMoveOn(2)
	var frames []string
	for range 3 {
		engine.Step(0)
		frames = append(frames, fmt.Sprint(in.MousePosition()[0], in.JustPressed(input.MouseLeft)))
		q.beginFrame(in)
	}
	expect.Equal(t, frames, []string{"0 true", "1 true", "99 false"})
	clickAndMoveOn(100)
	expect.AtMost(t, len(q.waiting), maxBacklog)
}

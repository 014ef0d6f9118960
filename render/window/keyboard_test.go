//go:build cgo

package window

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
	"pgregory.net/rapid"
)

func tapOf(key input.Key, mods glfw.ModifierKey) []keyEvent {
	return []keyEvent{{key: key, action: glfw.Press, mods: mods}, {key: key, action: glfw.Release, mods: mods}}
}

func TestAFieldSeesTextAndEditsInOrderHoweverSlowTheFrames(t *testing.T) {
	control := tapOf(input.KeyLeftControl, 0)
	strokes := map[rune][]keyEvent{
		'v': {{key: input.KeyV, action: glfw.Press}, {character: 'v'}, {key: input.KeyV, action: glfw.Release}},
		'é': {{character: 'é'}},
		'⌫': tapOf(input.KeyBackspace, 0),
		'←': tapOf(input.KeyLeft, 0),
		'⎘': {control[0], tapOf(input.KeyV, glfw.ModControl)[0], control[1], tapOf(input.KeyV, 0)[1]},
	}
	seeded.Check(t, func(t *rapid.T) {
		engine := systems.NewEngine()
		in := input.Of(engine.World())
		in.CaptureKeyboard(true)
		keys := in.Uncaptured()
		var q keyQueue
		seen := ""
		frame := func() {
			engine.Step(0)
			if keys.Repeated(input.KeyLeft) {
				seen += "←"
			}
			if keys.Held(input.KeyLeftControl) && keys.Repeated(input.KeyV) {
				seen += "⎘"
			}
			seen += keys.TypedText()
			if keys.Repeated(input.KeyBackspace) {
				seen += "⌫"
			}
			q.beginFrame(in)
		}
		typed := rapid.StringOfN(rapid.RuneFrom([]rune("vé⌫←⎘")), 0, 30, -1).Draw(t, "typed")
		for _, stroke := range typed {
			for _, e := range strokes[stroke] {
				q.add(in, e)
				if rapid.IntRange(0, 5).Draw(t, "frame") == 5 {
					frame()
				}
			}
		}
		for range 100 {
			frame()
		}
		expect.Equal(t, seen, typed)
	})
}

func TestAGamesKeysDoNotWaitAndTheBacklogIsBounded(t *testing.T) {
	engine := systems.NewEngine()
	in := input.Of(engine.World())
	var q keyQueue
	q.add(in, keyEvent{character: 'w'})
	for _, key := range []input.Key{input.KeyLeftControl, input.KeyLeft, input.KeyUp, input.KeyW, input.KeySpace} {
		q.add(in, keyEvent{key: key, action: glfw.Press, mods: glfw.ModControl})
	}
	expect.Equal(t, len(q.waiting), 0)

	for range 100 {
		q.add(in, keyEvent{key: input.KeyBackspace, action: glfw.Repeat})
	}
	expect.Equal(t, len(q.waiting), maxWaitingRepeats)
	for range 1000 {
		q.add(in, keyEvent{key: input.KeyDelete, action: glfw.Press})
	}
	expect.Between(t, len(q.waiting), 1, maxKeyBacklog)
}

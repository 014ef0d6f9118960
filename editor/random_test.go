package editor

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/input"
)

func TestRandomInputCanAllBeUndone(t *testing.T) {
	steps := 0
	for seed := range uint64(6) {
		r := open(t, letters)
		random := rand.New(rand.NewPCG(seed, 0))
		for range 300 {
			r.doSomething(random)
			if r.isPlaying() && random.IntN(10) == 0 {
				r.stop()
			}
		}
		r.Tap(input.KeyEscape, input.KeyEscape)
		if r.isPlaying() {
			r.stop()
		}
		expect.Equal(t, r.game.World().Len(), len(r.doc.Objects()))
		for r.doc.CanUndo() {
			expect.NoError(t, r.doc.Undo())
			steps++
		}
		expect.Equal(t, string(r.doc.Text()), sceneText(letters))
	}
	expect.Greater(t, steps, 20)
}

func (r *rig) doSomething(random *rand.Rand) {
	// These are the toolbar, the top of the hierarchy with its menus, the view, the inspector and the first files.
	regions := []mgl32.Vec4{{0, 0, 720, 32}, {0, 34, 220, 220}, {0, 80, 220, 140}, {100, 60, 250, 320}, {450, 150, 330, 300}, {1010, 34, 270, 400}, {0, 580, 400, 22}}
	somewhere := func() mgl32.Vec2 {
		region := regions[random.IntN(len(regions))]
		return mgl32.Vec2{region[0] + random.Float32()*region[2], region[1] + random.Float32()*region[3]}
	}
	keys := []input.Key{input.KeyEnter, input.KeyEscape, input.KeyTab, input.KeyUp, input.KeyDown, input.KeyLeft, input.KeyRight, input.MouseRight}
	switch random.IntN(8) {
	case 0, 1, 2:
		r.Click(somewhere())
	case 3, 4:
		r.Drag(somewhere(), somewhere())
	case 5:
		r.Tap(keys[random.IntN(len(keys))])
	case 6:
		r.Type([]string{"2", "A", "-0.5"}[random.IntN(3)])
	default:
		s := shortcuts[random.IntN(len(shortcuts))]
		for modifier, key := range []input.Key{input.KeyLeftControl, input.KeyLeftShift, input.KeyLeftAlt} {
			if s.held&(1<<modifier) != 0 {
				r.Down(key)
				defer r.Up(key)
			}
		}
		r.Tap(s.key)
	}
}

package input

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/spoil"
)

// use feeds a state, runs a frame with a fixed step, and asks it all that can be asked.
func use(s *State, random spoil.Spoiler) {
	key := Key(random.IntN(KeyCount))
	s.Press(key)
	s.Repeat(key)
	s.Release(Key(random.IntN(KeyCount)))
	s.Type("é")
	s.MoveStick(LeftStick, mgl32.Vec2{random.Float32(), 0})
	s.CaptureKeyboard(random.IntN(3) == 0)
	s.Fed()
	sampler := Sampler{State: s}
	sampler.BeginFrame(random.IntN(4) > 0)
	sampler.BeginFixedStep()
	sampler.EndFixedSteps()
	s.Value(key)
	s.Label(key)
	for _, b := range s.AllBindings() {
		s.Action(b.Name).Held()
		s.Action(b.Name).Vector()
	}
}

func TestAStateThatPassesItsCheckIsSafeAndGoesOnPassing(t *testing.T) {
	random := spoil.New(1)
	original := State{machine: newMachine()}
	original.Bind("jump", KeySpace, PadA)
	original.BindVector("move", WASD, LeftStick)
	refused := 0
	const rounds = 5000
	for range rounds {
		use(&original, random)
		expect.NoError(t, original.check())
		s := original
		for range 1 + random.IntN(3) {
			random.Field(&s)
		}
		if s.check() != nil {
			refused++
			continue
		}
		for range 10 {
			use(&s, random)
		}
	}
	expect.Between(t, refused, rounds/20, rounds/2)
}

func TestForgedBindingsAreRefused(t *testing.T) {
	jump := Binding{Name: "jump", Ways: [][]Key{{KeySpace}}}
	for want, bindings := range map[string][]Binding{
		"bound twice":  {jump, jump},
		"not a key":    {{Name: "jump", Ways: [][]Key{{255}}}},
		"lists of key": {{Name: "jump", Ways: make([][]Key, 5)}},
	} {
		_, err := restoreActions(storedActions{bindings})
		expect.Error(t, err, want)
	}
}

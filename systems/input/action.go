package input

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Action is a named control, which is down while any of its keys is. It may be kept, and follows later bindings.
type Action struct {
	state *State
	name  string
}

// Action returns the action that was bound to a name. It panics if none was.
func (s *State) Action(name string) Action {
	s.find("Action", name)
	return Action{s, name}
}

// Held reports whether the action is down. A stick or a trigger holds it from half way on.
func (a Action) Held() bool {
	at := actionSlot(a.index())
	return a.state.view().held(at)
}

// JustPressed reports whether the action went down since the last step. A second key of a held action is no press.
func (a Action) JustPressed() bool {
	at := actionSlot(a.index())
	return a.state.view().pressed.has(at)
}

// JustReleased reports whether the action's last key came up since the last step.
func (a Action) JustReleased() bool {
	at := actionSlot(a.index())
	return a.state.view().released.has(at)
}

// Value returns 0 to 1 for a button, -1 to 1 for an axis, and the length of a vector.
func (a Action) Value() float32 {
	ways := a.ways()
	v := a.state.vectorOf(ways)
	if len(ways) == 4 {
		return v.Len()
	}
	return v[0]
}

// Vector returns +X for right and +Y for up, with a length of at most 1. A button or an axis has its Value in X.
func (a Action) Vector() mgl32.Vec2 { return a.state.vectorOf(a.ways()) }

// index looks the name up each time, since a Restore may give an index to another action.
func (a Action) index() int {
	if a.state == nil {
		panic("input: a zero Action was used; get one from State.Action")
	}
	return a.state.find("Action", a.name)
}

// ways returns the keys that the action had when the frame began, which is what Held goes by.
// An action that was first bound during this frame has none.
func (a Action) ways() [][]Key {
	i := a.index()
	table := a.state.sampledActions
	if table != nil && i < len(table.bindings) {
		return table.bindings[i].Ways
	}
	return nil
}

func (s *State) vectorOf(ways [][]Key) mgl32.Vec2 {
	var values [4]float32
	for way, keys := range ways {
		for _, key := range keys {
			values[way] = max(values[way], s.Value(key))
		}
	}
	switch len(ways) {
	case 2:
		return mgl32.Vec2{values[1] - values[0]}
	case 4:
		return clampToUnit(values[3]-values[1], values[0]-values[2])
	}
	return mgl32.Vec2{values[0]}
}

// sampleActions gives each action flips of its own, once a frame, so that frames and fixed steps see the same presses.
func (s *State) sampleActions(timeRuns bool) {
	s.sampledActions = s.actions
	s.actionsStale = false
	for i, keys := range s.table().keys {
		at := actionSlot(i)
		flips, down := s.flipsOf(keys, s.actionsDown.has(at))
		s.actionsDown.set(at, down)
		s.queueFlips(at, flips, timeRuns)
	}
}

// flipsOf returns how often an action went down or came up in this frame, and where it ended.
// It takes keys that moved in the same frame to have overlapped, since their order is not kept.
func (s *State) flipsOf(keys []Key, wasDown bool) (flips uint32, down bool) {
	const none = math.MaxUint32
	var mostPresses uint32
	// While one key holds the action, it can come up only as often as that key does.
	fewestOfHeld := uint32(none)
	for _, key := range keys {
		keyIsDown := s.down[key] && !s.hidden.has(slot(key))
		presses := s.flips[key] / 2
		changed := s.flips[key]%2 == 1
		if changed && keyIsDown {
			presses++
		}
		keyWasDown := keyIsDown != changed
		if keyWasDown {
			fewestOfHeld = min(fewestOfHeld, presses)
		}
		mostPresses = max(mostPresses, presses)
		down = down || keyIsDown
	}
	switch {
	case !wasDown && down:
		return 2*max(mostPresses, 1) - 1, true
	case !wasDown:
		return 2 * mostPresses, false
	case fewestOfHeld != none: // there is none once the held key has been unbound
		flips = 2 * fewestOfHeld
	}
	if !down {
		flips++
	}
	return flips, down
}

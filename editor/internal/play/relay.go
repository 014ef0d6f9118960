package play

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/editor/internal/chrome"
	"github.com/facet/facet/systems/input"
)

// relay passes the window's input on to the game.
type relay struct {
	from, to  *input.State
	clipboard input.SystemClipboard // It is the game's own, while that has the window's.
	// freed says that the user has taken the pointer back from a game that locks it.
	freed bool
}

// Focus says what of the window's input is meant for the game.
type Focus struct {
	// Area is the view, in pixels.
	Area          image.Rectangle
	Pointer, Keys bool
}

type sharedClipboard struct{ state *input.State }

func (c sharedClipboard) Read() string      { return c.state.Clipboard() }
func (c sharedClipboard) Write(text string) { c.state.SetClipboard(text) }

func (r *relay) connect() {
	r.freed = false
	r.clipboard = r.to.SwapClipboard(sharedClipboard{r.from})
	for key := input.KeyNone + 1; key < input.MouseLeft; key++ {
		r.to.SetLabel(key, r.from.Label(key))
	}
}

func (r *relay) disconnect() {
	r.to.SwapClipboard(r.clipboard)
	r.to.ReleaseAll()
	r.from.SetCursor(input.CursorNormal)
}

// Feed passes on a frame's input, as the window had fed it before the editor's scene stepped.
func (s *Session) Feed(fed *input.Fed, focus Focus) {
	r := &s.relay
	// A paused game is to see what is held when it goes on, but not all that was pressed meanwhile.
	live := s.state == Playing
	locks := r.to.Cursor() == input.CursorLocked
	pointed := focus.Pointer || r.from.Cursor() == input.CursorLocked
	hasMouse := live && pointed && !(locks && r.freed)

	next := r.to.Fed()
	for key := range input.Key(input.KeyCount) {
		down := fed.Down[key]
		flips := fed.Flips[key]
		switch {
		case isMouseButton(key):
			// A press that began elsewhere is not the game's, and one that began here is until it ends.
			if !next.Down[key] && (!hasMouse || flips == 0) {
				continue
			}
		case !focus.Keys || r.isPlayShortcut(key):
			down = false
			flips = 0
		}
		passKey(&next, key, down, flips)
		if !live {
			next.Flips[key] %= 2
		}
	}

	corner := mgl32.Vec2{float32(focus.Area.Min.X), float32(focus.Area.Min.Y)}
	next.Mouse = fed.Mouse.Sub(corner)
	next.MouseSeen = fed.MouseSeen
	next.Pads = fed.Pads
	if hasMouse || live && next.Down[input.MouseLeft] || live && next.Down[input.MouseRight] {
		next.MouseDelta = next.MouseDelta.Add(fed.MouseDelta)
		next.ScrollDelta = next.ScrollDelta.Add(fed.ScrollDelta)
	}
	if live && focus.Keys {
		next.Text += fed.Text
		next.Repeats = fed.Repeats
	}
	r.to.SetFed(next)
	r.to.ResizeScreen(focus.Area.Dx(), focus.Area.Dy())
	r.followCursor(live && focus.Keys, focus.Pointer)
}

func isMouseButton(key input.Key) bool { return key >= input.MouseLeft && key < input.PadA }

func (r *relay) isPlayShortcut(key input.Key) bool {
	return key < input.MouseLeft && chrome.Control(r.from) && r.from.Label(key) == "P"
}

// passKey keeps the count of flips in step with where the key ends up.
func passKey(fed *input.Fed, key input.Key, down bool, flips uint32) {
	moves := fed.Down[key] != down
	if moves != (flips%2 == 1) {
		flips ^= 1
	}
	fed.Down[key] = down
	fed.Flips[key] += flips
}

// followCursor gives the window the game's cursor. Escape frees a locked one, and a click in the view gives it back.
func (r *relay) followCursor(live, pointed bool) {
	mode := r.to.Cursor()
	switch {
	case mode != input.CursorLocked:
		r.freed = false
	case r.from.JustPressed(input.KeyEscape):
		r.freed = true
	case pointed && r.from.JustPressed(input.MouseLeft):
		r.freed = false
	}
	if !live || r.freed || mode == input.CursorHidden && !pointed {
		mode = input.CursorNormal
	}
	r.from.SetCursor(mode)
}

package replay

import (
	"fmt"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/input"
)

// maxStep caps two time steps of real-time playback: that of a recorded frame, so that a stall in the recording
// is not sat through, and that of Step, so that a stall in the replay is not caught up in one go.
const maxStep = time.Second / 3

// PlayOptions configures a Player. Its zero value is the default.
type PlayOptions struct {
	// Unchecked compares no hashes, for a recording that another build of the game made.
	// Those of another revision of the simulation are never compared; see Player.Checked.
	Unchecked bool
	// OnEnd is called once, by the Step that finds the replay over. Call systems.Quit in it to end a window.Run.
	OnEnd func()
}

// Player is a Game that runs another on recorded time steps, input and bindings. Other input and bindings are overwritten.
type Player struct {
	game      Game
	recording *Recording
	options   PlayOptions

	frame       int
	lastAgreed  int // the last frame whose hash agreed, or -1
	fed         input.Fed
	bindings    []input.Binding // as recorded up to this frame
	nextRebind  int             // the first of the recording's rebinds that is not in bindings yet
	labels      keyLabels       // as recorded up to this frame
	nextRelabel int
	pasted      string // what the game last read from the clipboard
	clipboard   frameClipboard
	accumulator time.Duration // real time that no frame has used up yet
	failure     error
}

// NewPlayer starts a replay on a game that has been set up from the recording's header.
func NewPlayer(game Game, recording *Recording, options PlayOptions) *Player {
	if len(recording.frames) == 0 {
		panic("replay: NewPlayer was given a zero Recording; get one from Read or ReadFile")
	}
	p := &Player{game: game, recording: recording, options: options, lastAgreed: -1}
	p.applyBindings()
	p.compareHash()
	return p
}

// World returns the game's world.
func (p *Player) World() *ecs.World { return p.game.World() }

// Frame returns the number of frames played.
func (p *Player) Frame() int { return p.frame }

// Done reports whether the replay is over: all frames are played, or one has differed.
func (p *Player) Done() bool { return p.failure != nil || p.frame == p.recording.Frames() }

// Err returns a *Divergence if a hash has differed, and an error that wraps ErrCut once a cut file has been played.
func (p *Player) Err() error {
	switch {
	case p.failure != nil:
		return p.failure
	case p.Done() && p.recording.Cut():
		return fmt.Errorf("%w after frame %d, as by a crash; all of it was played", ErrCut, p.frame)
	}
	return nil
}

// Next plays one frame, and returns false if the replay was over already.
func (p *Player) Next() bool {
	if p.Done() {
		return false
	}
	p.frame++
	r := p.recording
	before := r.frames[p.frame-1]
	f := r.frames[p.frame]
	carryOver(&p.fed)
	for _, change := range r.keys[before.keysEnd:f.keysEnd] {
		change.apply(&p.fed)
	}
	for _, change := range r.analogs[before.analogsEnd:f.analogsEnd] {
		change.apply(&p.fed)
	}
	p.fed.Text, _ = r.typed.at(p.frame)
	p.applyBindings()
	p.applyLabels()
	input.Of(p.World()).SetFed(p.fed)
	p.stepWithClipboard(f.dt)
	p.compareHash()
	return true
}

// Finish plays the rest as fast as it can, and returns Err.
func (p *Player) Finish() error {
	for p.Next() {
	}
	return p.Err()
}

// Step plays in real time: it runs the frames that come due in dt, which may be none or several.
func (p *Player) Step(dt time.Duration) {
	p.accumulator += min(dt, maxStep)
	for !p.Done() {
		length := min(p.recording.frames[p.frame+1].dt, maxStep)
		if length > p.accumulator {
			return
		}
		p.accumulator -= length
		p.Next()
	}
	if onEnd := p.options.OnEnd; onEnd != nil {
		p.options.OnEnd = nil
		onEnd()
	}
}

func (p *Player) compareHash() {
	f := p.recording.frames[p.frame]
	if !f.hashed || !p.Checked() || p.failure != nil {
		return
	}
	got := stateHash(p.World())
	if got == f.hash {
		p.lastAgreed = p.frame
		return
	}
	p.failure = &Divergence{Frame: p.frame, LastAgreed: p.lastAgreed, Got: got, Want: f.hash, RecordedArch: p.recording.arch}
}

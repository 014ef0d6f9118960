package replay

import (
	"errors"
	"time"

	"github.com/facet/facet/internal/format/plaintext"
	"github.com/facet/facet/systems/input"
)

// frameClipboard is the clipboard that a replayed frame sees, so that the viewer's own is neither read nor replaced.
type frameClipboard struct{ text string }

func (c *frameClipboard) Read() string { return c.text }

func (c *frameClipboard) Write(text string) { c.text = text }

// clipboardTap stands between a recorded frame and the system's clipboard, and writes down only what the game reads from that.
type clipboardTap struct {
	recorder *Recorder
	system   input.SystemClipboard
	text     string
	known    bool   // the frame has read or written text, and keeps seeing that
	recorded string // what a replay's frames begin with
}

func (c *clipboardTap) Read() string {
	if c.known {
		return c.text
	}
	c.known = true
	c.text = plaintext.Lines(c.system.Read(), input.MaxClipboard)
	if r := c.recorder; c.text != c.recorded && r.err == nil {
		c.recorded = c.text
		r.write(appendText(r.line[:0], "clipboard", c.text))
	}
	return c.text
}

func (c *clipboardTap) Write(text string) {
	c.known = true
	c.text = text
	c.system.Write(text)
}

// stepTapped runs a frame with the tap in place.
func (r *Recorder) stepTapped(dt time.Duration) {
	state := input.Of(r.World())
	r.tap = clipboardTap{recorder: r, recorded: r.tap.recorded}
	r.tap.system = state.SwapClipboard(&r.tap)
	defer state.SwapClipboard(r.tap.system)
	r.game.Step(dt)
}

// stepWithClipboard runs a frame with the recorded clipboard in place.
func (p *Player) stepWithClipboard(dt time.Duration) {
	if text, changed := p.recording.pasted.at(p.frame); changed {
		p.pasted = text
	}
	p.clipboard.text = p.pasted
	state := input.Of(p.World())
	viewers := state.SwapClipboard(&p.clipboard)
	defer state.SwapClipboard(viewers)
	p.game.Step(dt)
}

// clipboardLine takes in text that the frame above it read.
func (p *parser) clipboardLine(quoted string) error {
	if p.Frames() == 0 {
		return errors.New("a clipboard line belongs after the frame that read it")
	}
	text, err := parseText("clipboard", quoted, plaintext.Lines)
	if err != nil {
		return err
	}
	return p.pasted.add(p.Frames(), text, input.MaxClipboard)
}

package replay

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/facet/facet/systems/input"
)

// noKeys stands for an empty list in a bind line.
const noKeys = "-"

var errTooManyBindLines = fmt.Errorf("there are more bind lines than the limit of %d", maxBindLines)

// rebind is a binding that holds from a frame on. It is written: bind "move" W,Up A,Left S,Down D,Right
type rebind struct {
	input.Binding
	frame int
}

// appendBindings writes the bindings that have changed since it last did.
func (r *Recorder) appendBindings(text []byte) []byte {
	bindings := input.Of(r.World()).AllBindings()
	for i, b := range bindings {
		if i < len(r.bindings) && b.Equal(r.bindings[i]) {
			continue
		}
		r.bindLines++
		if r.bindLines > maxBindLines {
			r.fail(errTooManyBindLines)
		}
		text = strconv.AppendQuote(append(text, "bind "...), b.Name)
		for _, keys := range b.Ways {
			if len(keys) == 0 {
				text = append(text, " "+noKeys...)
			}
			for k, key := range keys {
				text = append(append(text, " ,"[min(k, 1)]), key.String()...)
			}
		}
		text = append(text, '\n')
	}
	r.bindings = bindings
	return text
}

func (p *parser) bindLine(text string) error {
	if len(p.rebinds) == maxBindLines {
		return errTooManyBindLines
	}
	quoted, err := strconv.QuotedPrefix(text)
	if err != nil {
		return fmt.Errorf("a bind line needs an action's name in straight double quotes, and has %.40q", text)
	}
	var b input.Binding
	b.Name, _ = strconv.Unquote(quoted)
	for list := range strings.FieldsSeq(text[len(quoted):]) {
		var keys []input.Key
		for name := range strings.SplitSeq(list, ",") {
			if key := input.KeyNamed(name); key != input.KeyNone {
				keys = append(keys, key)
			} else if list != noKeys {
				return unknownKey(name)
			}
		}
		b.Ways = append(b.Ways, keys)
	}
	p.rebinds = append(p.rebinds, rebind{b, len(p.frames)})
	return b.Check()
}

// imposeBindings runs before every frame, since the game may have read this player's own bindings in the last one.
func (p *Player) imposeBindings() {
	for all := p.recording.rebinds; p.rebinds < len(all) && all[p.rebinds].frame <= p.frame; p.rebinds++ {
		b := all[p.rebinds].Binding
		if i := slices.IndexFunc(p.bindings, func(old input.Binding) bool { return old.Name == b.Name }); i >= 0 {
			p.bindings[i] = b
		} else if len(p.bindings) <= input.MaxActions { // one too many is enough to fail below
			p.bindings = append(p.bindings, b)
		}
	}
	state := input.Of(p.World())
	for _, b := range p.bindings {
		if err := state.SetBinding(b); err != nil {
			p.failure = fmt.Errorf("the recording's bindings do not fit the game at frame %d: %w", p.frame, err)
			return
		}
	}
}

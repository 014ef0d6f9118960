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
		text = appendBindLine(text, b)
	}
	r.bindings = bindings
	return text
}

func appendBindLine(text []byte, b input.Binding) []byte {
	text = append(text, "bind "...)
	text = strconv.AppendQuote(text, b.Name)
	for _, keys := range b.Ways {
		text = append(text, ' ')
		if len(keys) == 0 {
			text = append(text, noKeys...)
		}
		for i, key := range keys {
			if i > 0 {
				text = append(text, ',')
			}
			text = append(text, key.String()...)
		}
	}
	return append(text, '\n')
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
		keys, err := parseKeyList(list)
		if err != nil {
			return err
		}
		b.Ways = append(b.Ways, keys)
	}
	p.rebinds = append(p.rebinds, rebind{Binding: b, frame: len(p.frames)})
	return b.Check()
}

func parseKeyList(list string) ([]input.Key, error) {
	if list == noKeys {
		return nil, nil
	}
	var keys []input.Key
	for name := range strings.SplitSeq(list, ",") {
		key := input.KeyNamed(name)
		if key == input.KeyNone {
			return nil, unknownKey(name)
		}
		keys = append(keys, key)
	}
	return keys, nil
}

// advanceBindings brings p.bindings up to the frame that is about to be played.
func (p *Player) advanceBindings() {
	for _, next := range p.recording.rebinds[p.nextRebind:] {
		if next.frame > p.frame {
			return
		}
		p.nextRebind++
		i := slices.IndexFunc(p.bindings, func(old input.Binding) bool { return old.Name == next.Name })
		if i >= 0 {
			p.bindings[i] = next.Binding
		} else if len(p.bindings) <= input.MaxActions { // one too many is enough for applyBindings to fail
			p.bindings = append(p.bindings, next.Binding)
		}
	}
}

// applyBindings runs before every frame, since the game may have loaded the viewer's own bindings in the last one.
func (p *Player) applyBindings() {
	p.advanceBindings()
	state := input.Of(p.World())
	for _, b := range p.bindings {
		if err := state.SetBinding(b); err != nil {
			p.failure = fmt.Errorf("the recording's bindings do not fit the game at frame %d: %w", p.frame, err)
			return
		}
	}
}

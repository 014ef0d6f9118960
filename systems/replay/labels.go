package replay

import (
	"fmt"

	"github.com/facet/facet/internal/format/plaintext"
	"github.com/facet/facet/systems/input"
)

var errTooManyLabelLines = fmt.Errorf("there are more label lines than the limit of %d", maxLabelLines)

// keyLabels has a label for each key of the keyboard. Games put them in their widgets, so hashes depend on them.
type keyLabels [input.MouseLeft]string

// relabel is a label that holds from a frame on. It is written: label W "Z"
type relabel struct {
	frame int
	key   input.Key
	label string
}

func usLabels() (labels keyLabels) {
	var state input.State
	for key := range labels {
		labels[key] = state.Label(input.Key(key))
	}
	return labels
}

// appendLabels writes the labels that have changed since it last did.
func (r *Recorder) appendLabels(text []byte) []byte {
	state := input.Of(r.World())
	for key := range input.MouseLeft {
		label := state.Label(key)
		if label == r.labels[key] {
			continue
		}
		r.labels[key] = label
		r.labelLines++
		if r.labelLines > maxLabelLines {
			r.fail(errTooManyLabelLines)
		}
		text = fmt.Appendf(text, "label %v %q\n", key, label)
	}
	return text
}

func (p *parser) labelLine(name, quoted string) error {
	key := input.KeyNamed(name)
	switch {
	case len(p.relabels) == maxLabelLines:
		return errTooManyLabelLines
	case key == input.KeyNone:
		return unknownKey(name)
	case key >= input.MouseLeft:
		return fmt.Errorf("%v has a label, but is not on the keyboard", key)
	}
	label, err := parseText("label", quoted, plaintext.Line)
	p.relabels = append(p.relabels, relabel{frame: len(p.frames), key: key, label: label})
	return err
}

// applyLabels runs before every frame, since a window may have fed the viewer's own layout.
func (p *Player) applyLabels() {
	for _, next := range p.recording.relabels[p.nextRelabel:] {
		if next.frame > p.frame {
			break
		}
		p.nextRelabel++
		p.labels[next.key] = next.label
	}
	state := input.Of(p.World())
	for key := input.KeyNone + 1; key < input.MouseLeft; key++ {
		state.SetLabel(key, p.labels[key])
	}
}

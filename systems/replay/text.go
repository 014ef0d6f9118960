package replay

import (
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/facet/facet/internal/format/plaintext"
	"github.com/facet/facet/systems/input"
)

// textPerLine is how many bytes of a text go on one line. Quoting may make them four times as many.
const textPerLine = 1024

// textTrack holds a text for each of some frames.
type textTrack struct {
	data []byte
	ends []textEnd // in the order of the frames
}

type textEnd struct{ frame, end uint32 }

// at returns a frame's text, and whether it has one.
func (t *textTrack) at(frame int) (string, bool) {
	i, found := slices.BinarySearchFunc(t.ends, frame, func(e textEnd, frame int) int { return int(e.frame) - frame })
	if !found {
		return "", false
	}
	return string(t.data[t.start(i):t.ends[i].end]), true
}

func (t *textTrack) start(i int) uint32 {
	if i == 0 {
		return 0
	}
	return t.ends[i-1].end
}

// add appends to a frame's text, which must be clean already and stay within the limit.
func (t *textTrack) add(frame int, text string, limit int) error {
	if len(t.ends) == 0 || int(t.ends[len(t.ends)-1].frame) != frame {
		t.ends = append(t.ends, textEnd{frame: uint32(frame)})
	}
	last := len(t.ends) - 1
	if len(t.data)-int(t.start(last))+len(text) > limit {
		return fmt.Errorf("the text of frame %d passes the limit of %d bytes", frame, limit)
	}
	t.data = append(t.data, text...)
	t.ends[last].end = uint32(len(t.data))
	return nil
}

// appendText writes a text on as many lines as it needs, each of which begins with the word.
func appendText(lines []byte, word, text string) []byte {
	for {
		end := min(len(text), textPerLine)
		for end < len(text) && end > textPerLine-utf8.UTFMax && !utf8.RuneStart(text[end]) {
			end--
		}
		lines = append(lines, word...)
		lines = append(lines, ' ')
		lines = strconv.AppendQuote(lines, text[:end])
		lines = append(lines, '\n')
		text = text[end:]
		if text == "" {
			return lines
		}
	}
}

// parseText reads the quoted text of a line. It refuses what the input would have cleaned away.
func parseText(word, quoted string, clean func(string, int) string) (string, error) {
	text, err := strconv.Unquote(quoted)
	switch {
	case !utf8.ValidString(quoted):
		return "", fmt.Errorf("the %s line is not UTF-8; save the file as that", word)
	case err != nil:
		return "", fmt.Errorf("a %s line needs a text in straight double quotes, and has %.40q", word, quoted)
	case clean(text, len(text)) != text:
		return "", fmt.Errorf("the %s text %.40q has control characters or invalid UTF-8", word, text)
	}
	return text, nil
}

// typedLine takes in text that was typed for the frame that follows.
func (p *parser) typedLine(quoted string) error {
	text, err := parseText("typed", quoted, plaintext.Line)
	if err != nil {
		return err
	}
	return p.typed.add(len(p.frames), text, input.MaxTypedText)
}

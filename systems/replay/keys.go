package replay

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/facet/facet/internal/format/naming"
	"github.com/facet/facet/systems/input"
)

// keyChange is written +W for a key that ends down and -W for one that ends up, with *N unless it flipped once.
// A repeat is a change of its own, written ~W.
type keyChange struct {
	flips  uint32
	key    input.Key
	down   bool
	repeat bool
}

func appendKeys(line []byte, idle, fed *input.Fed) []byte {
	for key, flips := range &fed.Flips {
		// A key changes with no flip if it was held before the recording began, or if the world is another.
		if flips == 0 && fed.Down[key] == idle.Down[key] {
			continue
		}
		sign := byte('-')
		if fed.Down[key] {
			sign = '+'
		}
		line = append(line, ' ', sign)
		line = append(line, input.Key(key).String()...)
		if flips != 1 {
			line = append(line, '*')
			line = strconv.AppendUint(line, uint64(flips), 10)
		}
	}
	return line
}

func appendRepeats(line []byte, fed *input.Fed) []byte {
	for key, repeated := range &fed.Repeats {
		if repeated {
			line = append(line, ' ', '~')
			line = append(line, input.Key(key).String()...)
		}
	}
	return line
}

func parseRepeat(name string) (keyChange, error) {
	change := keyChange{key: input.KeyNamed(name), repeat: true}
	if change.key == input.KeyNone {
		return change, unknownKey(name)
	}
	return change, nil
}

func parseKey(word string) (keyChange, error) {
	name, count, counted := strings.Cut(word[1:], "*")
	change := keyChange{flips: 1, key: input.KeyNamed(name), down: word[0] == '+'}
	if change.key == input.KeyNone {
		return change, unknownKey(name)
	}
	if counted {
		flips, err := strconv.ParseUint(count, 10, 32)
		if err != nil {
			return change, fmt.Errorf("in %.40q, the * should be followed by how often the key flipped", word)
		}
		change.flips = uint32(flips)
	}
	return change, nil
}

func unknownKey(name string) error {
	var known []string
	for key := 1; key < input.KeyCount; key++ {
		known = append(known, input.Key(key).String())
	}
	hint := ""
	if nearest := naming.Nearest(name, known); nearest != "" {
		hint = fmt.Sprintf("; did you mean %q?", nearest)
	}
	return fmt.Errorf("the key %.40q is misspelt or from a later release%s", name, hint)
}

func (c keyChange) apply(fed *input.Fed) {
	if c.repeat {
		fed.Repeats[c.key] = true
		return
	}
	fed.Down[c.key] = c.down
	fed.Flips[c.key] = c.flips
}

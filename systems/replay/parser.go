package replay

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/facet/facet/systems/input"
)

var errNotARecording = fmt.Errorf("this is not a recording, which begins with \"%s %d\"", formatName, formatVersion)

// parser builds a Recording line by line. The header lasts until the first hash.
type parser struct {
	*Recording
	version int // 0 until the first line has been read
	seeded  bool
	scratch input.Fed // for parseAnalog
}

func (p *parser) line(text string) error {
	if text == "" || text[0] == '#' {
		return nil
	}
	word, rest := firstWord(text)
	switch {
	case p.version == 0:
		return p.formatLine(word, rest)
	case p.complete:
		return errors.New("there is more after the end line")
	case word == "bind":
		return p.bindLine(rest)
	case len(p.frames) == 0:
		return p.headerLine(word, rest)
	case word == "hash":
		return p.hashLine(rest)
	case word == "label":
		return p.labelLine(firstWord(rest))
	case word == "typed":
		return p.typedLine(rest)
	case word == "clipboard":
		return p.clipboardLine(rest)
	case word == "end":
		return p.endLine(rest)
	}
	return p.frameLine(word, rest)
}

// unterminatedLine drops a last line that may have lost its tail, since a number that is cut still reads as one.
func (p *parser) unterminatedLine(text string) error {
	word, rest := firstWord(text)
	isEndLine := word == "end" && rest == strconv.Itoa(p.Frames())
	if p.version == 0 || p.complete || isEndLine {
		return p.line(text)
	}
	return nil
}

// firstWord returns the word in lower case.
func firstWord(text string) (word, rest string) {
	end := strings.IndexFunc(text, unicode.IsSpace)
	if end < 0 {
		return strings.ToLower(text), ""
	}
	return strings.ToLower(text[:end]), strings.TrimSpace(text[end:])
}

func (p *parser) formatLine(name, text string) error {
	version, err := strconv.ParseUint(text, 10, 64)
	switch {
	case name != formatName:
		return errNotARecording
	case strings.Contains(text, "\r"):
		return errors.New("the lines end with CR alone; save the file with LF or CRLF")
	case err != nil || version == 0:
		return fmt.Errorf("%.40q is not a version of %s", text, formatName)
	case version > formatVersion:
		return fmt.Errorf("this is %s version %d, and this program reads up to version %d; use a later release",
			formatName, version, formatVersion)
	}
	p.version = int(version)
	return nil
}

func (p *parser) headerLine(word, rest string) (err error) {
	switch {
	case word == "seed" && p.seeded, word == "arch" && p.arch != "", word == "revision" && p.revision != 0:
		return fmt.Errorf("the %s is given twice", word)
	case word == "revision":
		return p.revisionLine(rest)
	case word == "seed":
		p.Seed, err = strconv.ParseUint(rest, 10, 64)
		if err != nil {
			return fmt.Errorf("the seed %.40q is not a whole number from 0 to 2^64-1", rest)
		}
		p.seeded = true
	case word == "arch":
		p.arch = strings.ToLower(rest)
		if !settingName.MatchString(p.arch) {
			return fmt.Errorf("%.40q is not an architecture, such as amd64", rest)
		}
	case word == "set":
		return p.settingLine(firstWord(rest))
	case word != "hash":
		return fmt.Errorf("found %.40q in the header, which has revision, arch, seed, set and bind lines and ends with a hash line",
			word)
	case !p.seeded || p.arch == "":
		return errors.New("the header needs both an arch and a seed line")
	case p.revision == 0 && p.version > 1:
		// Otherwise a lost line would turn the comparison of hashes off.
		return fmt.Errorf("the header needs a revision line, such as \"revision %d\"", simulationRevision)
	default:
		p.frames = append(p.frames, frame{})
		return p.hashLine(rest)
	}
	return nil
}

func (p *parser) revisionLine(text string) error {
	revision, err := strconv.ParseInt(text, 10, 32)
	if err != nil || revision < 1 {
		return fmt.Errorf("the revision %.40q is not a whole number from 1 to %d", text, math.MaxInt32)
	}
	p.revision = int(revision)
	return nil
}

func (p *parser) settingLine(name, quoted string) error {
	if _, twice := p.Settings[name]; twice {
		return fmt.Errorf("the setting %q is given twice", name)
	}
	if err := checkSetting(name, len(p.Settings)+1); err != nil {
		return err
	}
	value, err := strconv.Unquote(quoted)
	if err != nil {
		return fmt.Errorf("the setting %q needs a value in straight double quotes, and has %.40q", name, quoted)
	}
	p.Settings[name] = value
	return nil
}

func (p *parser) hashLine(text string) error {
	f := &p.frames[p.Frames()]
	hash, err := strconv.ParseUint(text, 16, 64)
	switch {
	case err != nil || len(text) != 16:
		return fmt.Errorf("the hash %.40q is not 16 hexadecimal digits", text)
	case f.hashed:
		return fmt.Errorf("frame %d has a hash already; is a frame's line missing?", p.Frames())
	}
	f.hash = hash
	f.hashed = true
	return nil
}

func (p *parser) endLine(count string) error {
	switch {
	case count != strconv.Itoa(p.Frames()):
		return fmt.Errorf("the end line counts %.40q frames, and there are %d", count, p.Frames())
	case !p.frames[p.Frames()].hashed:
		return errors.New("the last frame has no hash")
	}
	p.complete = true
	return nil
}

func (p *parser) frameLine(number, changes string) error {
	n, err := strconv.Atoi(number)
	if err != nil || n != len(p.frames) {
		return fmt.Errorf("found %.40q where frame %d, a hash or the end should be", number, len(p.frames))
	}
	if n > maxFrames {
		return fmt.Errorf("there are more frames than the limit of %d", maxFrames)
	}
	f := frame{dt: p.frames[p.Frames()].dt}
	var given givenParts
	for word := range strings.FieldsSeq(strings.ToLower(changes)) {
		seen, err := p.change(word, &f, &given)
		if err != nil {
			return err
		}
		if *seen {
			return fmt.Errorf("%.40q sets what the frame has set already", word)
		}
		*seen = true
	}
	f.keysEnd = uint32(len(p.keys))
	f.analogsEnd = uint32(len(p.analogs))
	p.frames = append(p.frames, f)
	return nil
}

// givenParts marks what a frame's line has set so far, so that nothing is set twice.
type givenParts struct {
	dt      bool
	keys    [input.KeyCount]bool
	repeats [input.KeyCount]bool
	analogs [len(analogs)]bool
}

// change takes in one word of a frame, and returns the mark of the part that it sets.
func (p *parser) change(word string, f *frame, given *givenParts) (seen *bool, err error) {
	name, value, hasValue := strings.Cut(word, "=")
	switch {
	case word[0] == '+' || word[0] == '-':
		change, err := parseKey(word)
		p.keys = append(p.keys, change)
		return &given.keys[change.key], err
	case word[0] == '~':
		change, err := parseRepeat(word[1:])
		p.keys = append(p.keys, change)
		return &given.repeats[change.key], err
	case !hasValue:
		return nil, fmt.Errorf("%.40q is neither a key, such as +W or -W, nor a value, such as dt=20ms", word)
	case name == "dt":
		f.dt, err = time.ParseDuration(value)
		if err != nil || f.dt < 0 {
			return nil, fmt.Errorf("dt=%.40q is not a time step, such as 16.5ms", value)
		}
		return &given.dt, nil
	}
	change, err := parseAnalog(name, value, &p.scratch)
	p.analogs = append(p.analogs, change)
	return &given.analogs[change.row], err
}

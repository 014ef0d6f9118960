package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

func (s *Schema) decode(text []byte) error {
	text = bytes.TrimPrefix(text, []byte("\uFEFF"))
	if len(text) == 0 {
		return errors.New("the file is empty")
	}
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return fmt.Errorf("it is neither GLB nor glTF's JSON in UTF-8: it starts with %.24q", text)
	}
	if err := survey(text); err != nil {
		return err
	}
	err := json.Unmarshal(text, s)
	if syntax, is := errors.AsType[*json.SyntaxError](err); is {
		return fmt.Errorf("the JSON is cut short or broken at line %d, byte %d: %w", lineAt(text, int(syntax.Offset)), syntax.Offset, err)
	}
	if err != nil {
		return s.decodeLoosely(text)
	}
	return checkVersion(s.Asset.Version, s.Asset.MinVersion)
}

// decodeLoosely is for sound JSON that does not fit the types. It may be of another version, or it may write
// an integer as 1.0 or 1e2, which glTF allows and package json does not. Writing it out again mends those.
func (s *Schema) decodeLoosely(text []byte) error {
	var tree map[string]any
	err := json.Unmarshal(text, &tree)
	if err == nil {
		header, _ := tree["asset"].(map[string]any)
		if version, stated := header["version"]; stated {
			if err := checkVersion(fmt.Sprint(version), ""); err != nil {
				return err
			}
		}
		text, err = json.Marshal(tree)
		if err == nil {
			*s = Schema{}
			err = json.Unmarshal(text, s)
		}
	}
	if mismatch, is := errors.AsType[*json.UnmarshalTypeError](err); is {
		return fmt.Errorf("the JSON has the wrong kind of value (%.40s) for %.80q", mismatch.Value, mismatch.Field)
	}
	if err != nil {
		return err
	}
	return checkVersion(s.Asset.Version, s.Asset.MinVersion)
}

func checkVersion(version, least string) error {
	switch major, _, _ := strings.Cut(version, "."); {
	case version == "":
		return errors.New("it is not glTF 2.0: the JSON has no asset.version")
	case major == "1":
		return errFirstVersion
	case major != "2":
		return fmt.Errorf("glTF version %.20q is not supported, only 2.0", version)
	case least != "" && least != "2.0":
		return fmt.Errorf("it needs glTF version %.20q, and only 2.0 is supported", least)
	}
	return nil
}

// survey counts the values before any takes memory. It also finds a null in a list, which package json would read as 0,
// and which is how JavaScript writes NaN. Extras and extensions may hold anything.
func survey(text []byte) error {
	type level struct{ list, free bool }
	levels := []level{{}}
	var lastString []byte
	values := 0
	for i := 0; i < len(text); i++ {
		switch inside := levels[len(levels)-1]; text[i] {
		case '"':
			start := i + 1
			for i = start; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
			lastString = text[start:min(i, len(text))]
		case '{', '[':
			free := inside.free || string(lastString) == "extras" || string(lastString) == "extensions"
			levels = append(levels, level{text[i] == '[', free})
			lastString = nil
			values++
		case '}', ']':
			levels = levels[:max(1, len(levels)-1)]
		case ',':
			lastString = nil
			values++
		case 'n':
			if inside.list && !inside.free && bytes.HasPrefix(text[i:], []byte("null")) {
				return fmt.Errorf("the JSON has a null in a list at line %d, byte %d", lineAt(text, i), i)
			}
		}
		if values > MaxJSONValues {
			return fmt.Errorf("the JSON passes the limit of %d values", MaxJSONValues)
		}
	}
	return nil
}

func lineAt(text []byte, offset int) int {
	return 1 + bytes.Count(text[:min(offset, len(text))], []byte("\n"))
}

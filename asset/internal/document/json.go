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
	if err := scanJSON(text); err != nil {
		return err
	}
	err := json.Unmarshal(text, s)
	if syntax, is := errors.AsType[*json.SyntaxError](err); is {
		line := lineAt(text, int(syntax.Offset))
		return fmt.Errorf("the JSON is cut short or broken at line %d, byte %d: %w", line, syntax.Offset, err)
	}
	if err != nil {
		return s.decodeLoosely(text)
	}
	return checkVersion(s.Asset.Version, s.Asset.MinVersion)
}

// decodeLoosely is for valid JSON that does not fit the types. It may be of another version of glTF, or it may write
// an integer as 1.0 or 1e2, which glTF allows and package json does not. Writing the JSON out again mends those numbers.
func (s *Schema) decodeLoosely(text []byte) error {
	var tree map[string]any
	if err := json.Unmarshal(text, &tree); err != nil {
		return explainTypeError(err)
	}
	header, _ := tree["asset"].(map[string]any)
	if version, stated := header["version"]; stated {
		if err := checkVersion(fmt.Sprint(version), ""); err != nil {
			return err
		}
	}

	rewritten, err := json.Marshal(tree)
	if err != nil {
		return err
	}
	*s = Schema{}
	if err := json.Unmarshal(rewritten, s); err != nil {
		return explainTypeError(err)
	}
	return checkVersion(s.Asset.Version, s.Asset.MinVersion)
}

// explainTypeError rewords package json's error for a value of the wrong type, and returns any other as it is.
func explainTypeError(err error) error {
	if mismatch, is := errors.AsType[*json.UnmarshalTypeError](err); is {
		return fmt.Errorf("the JSON has the wrong kind of value (%.40s) for %.80q", mismatch.Value, mismatch.Field)
	}
	return err
}

func checkVersion(version, least string) error {
	major, _, _ := strings.Cut(version, ".")
	switch {
	case version == "":
		return errors.New("it is not glTF 2.0: the JSON has no asset.version")
	case major == "1":
		return errVersion1
	case major != "2":
		return fmt.Errorf("glTF version %.20q is not supported, only 2.0", version)
	case least != "" && least != "2.0":
		return fmt.Errorf("it needs glTF version %.20q, and only 2.0 is supported", least)
	}
	return nil
}

// jsonScope is an object or a list that scanJSON is inside.
type jsonScope struct {
	isList   bool
	freeForm bool // it lies in extras or extensions, which may hold anything
}

// scanJSON counts the values before any takes memory. It also refuses a null in a list, which is how JavaScript
// writes NaN, and which package json would read as 0.
func scanJSON(text []byte) error {
	scopes := []jsonScope{{}}
	var lastString []byte // the key, when an object or a list opens
	values := 0
	for i := 0; i < len(text); i++ {
		scope := scopes[len(scopes)-1]
		switch text[i] {
		case '"':
			start := i + 1
			i = endOfString(text, start)
			lastString = text[start:i]
		case '{', '[':
			freeForm := scope.freeForm || string(lastString) == "extras" || string(lastString) == "extensions"
			scopes = append(scopes, jsonScope{isList: text[i] == '[', freeForm: freeForm})
			lastString = nil
			values++
		case '}', ']':
			scopes = scopes[:max(1, len(scopes)-1)]
		case ',':
			lastString = nil
			values++
		case 'n':
			if scope.isList && !scope.freeForm && bytes.HasPrefix(text[i:], []byte("null")) {
				return fmt.Errorf("the JSON has a null in a list at line %d, byte %d", lineAt(text, i), i)
			}
		}
		if values > MaxJSONValues {
			return fmt.Errorf("the JSON passes the limit of %d values", MaxJSONValues)
		}
	}
	return nil
}

// endOfString returns the offset of the quote that closes a string, or the text's length if none does.
func endOfString(text []byte, start int) int {
	for i := start; i < len(text); i++ {
		switch text[i] {
		case '"':
			return i
		case '\\':
			i++
		}
	}
	return len(text)
}

func lineAt(text []byte, offset int) int {
	return 1 + bytes.Count(text[:min(offset, len(text))], []byte("\n"))
}

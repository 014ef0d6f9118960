package input

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
	"github.com/facet/facet/internal/format/naming"
	"github.com/facet/facet/internal/sys/safefile"
)

// maxBindingsSize is the most bytes that a file of bindings may have.
const maxBindingsSize = 1 << 20

// wayNames has the names of an action's ways, by how many it has. They are written to files, so they never change.
var wayNames = [...]codec.Keys{2: {"negative", "positive"}, 4: {"up", "left", "down", "right"}}

// WriteBindings writes every action's keys as JSON for a player to edit.
func (s *State) WriteBindings(to io.Writer) error {
	_, err := to.Write(s.bindingsText())
	return err
}

// SaveBindings is WriteBindings for a file. If it fails, an old file is kept.
func (s *State) SaveBindings(path string) error {
	if err := safefile.Write(path, s.bindingsText()); err != nil {
		return fmt.Errorf("cannot save the bindings: %w", err)
	}
	return nil
}

// ReadBindings replaces the keys of actions that are bound already. What the text leaves out keeps its keys.
// An error gives the line, and changes nothing.
func (s *State) ReadBindings(from io.Reader) error {
	text, err := io.ReadAll(io.LimitReader(from, maxBindingsSize+1))
	if err != nil {
		return err
	}
	if len(text) > maxBindingsSize {
		return fmt.Errorf("the bindings pass the limit of %d MiB", maxBindingsSize>>20)
	}
	document, err := jsonc.Read(bytes.NewReader(text))
	if err != nil {
		return err
	}
	changed, err := s.table().read(document)
	for _, b := range changed {
		s.mustBind("ReadBindings", b)
	}
	return err
}

// LoadBindings is ReadBindings for a file, which its errors name. For a missing file the error wraps fs.ErrNotExist.
func (s *State) LoadBindings(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("cannot load the bindings: %w", err)
	}
	defer file.Close()
	if err := s.ReadBindings(file); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func (s *State) bindingsText() []byte {
	var w jsonc.Writer
	w.Open('{', false)
	for _, b := range s.AllBindings() {
		w.Key(b.Name)
		if len(b.Ways) == 1 {
			writeKeys(&w, b.Ways[0])
			continue
		}
		w.Open('{', false)
		for way, name := range wayNames[len(b.Ways)] {
			w.Key(name)
			writeKeys(&w, b.Ways[way])
		}
		w.Close()
	}
	w.Close()
	return append(w.Text, '\n')
}

func writeKeys(w *jsonc.Writer, keys []Key) {
	w.Open('[', true)
	for _, key := range keys {
		w.String(key.String())
	}
	w.Close()
}

// read returns the bindings that a document gives. On an error it returns none, so that nothing is changed.
func (t *actionTable) read(document jsonc.Value) (changed []Binding, err error) {
	if err := document.Expect(jsonc.Object); err != nil {
		return nil, err
	}
	names := codec.Keys(t.names())
	given := make([]bool, len(t.bindings))
	for name, value := range document.Members() {
		i, err := names.Find("action", name)
		if err != nil {
			return nil, err
		}
		if given[i] {
			return nil, name.Errorf("the action %v is given twice", name)
		}
		given[i] = true
		ways := slices.Clone(t.bindings[i].Ways)
		if err := readWays(value, ways); err != nil {
			return nil, codec.About(fmt.Sprintf("the action %q", names[i]), err)
		}
		changed = append(changed, Binding{names[i], ways})
	}
	return changed, nil
}

// readWays replaces the ways that the value gives, and leaves the others as they are.
func readWays(from jsonc.Value, ways [][]Key) error {
	lists := []jsonc.Value{from}
	if len(ways) > 1 {
		lists = make([]jsonc.Value, len(ways))
		if err := wayNames[len(ways)].Sort(from, lists); err != nil {
			return err
		}
	}
	for way, list := range lists {
		if list.Missing() {
			continue
		}
		keys, err := readKeys(list)
		if err != nil {
			return err
		}
		ways[way] = keys
	}
	return nil
}

func readKeys(list jsonc.Value) (keys []Key, err error) {
	if err := list.Expect(jsonc.Array); err != nil {
		return nil, err
	}
	if list.Len() > maxBoundKeys {
		return nil, list.Errorf("there are %d keys, and the limit is %d", list.Len(), maxBoundKeys)
	}
	for _, name := range list.Elements() {
		if err := name.Expect(jsonc.String); err != nil {
			return nil, err
		}
		key := KeyNamed(string(name.Bytes()))
		if key == KeyNone {
			// The numbered pads' keys would bury the others in the list of choices.
			choices := naming.Choices(string(name.Bytes()), keyNames[KeyA:PadA+keysPerPad])
			return nil, name.Errorf("unknown key %v%s", name, choices)
		}
		keys = append(keys, key)
	}
	return keys, nil
}

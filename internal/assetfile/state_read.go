package assetfile

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
)

// Table is a state's assets, as Write has listed them. It trusts nothing in its text, and changes no asset until Commit.
type Table struct {
	loader  *Loader
	entries []jsonc.Value
	// found has the last result for each entry, so that one that many values refer to is read once.
	found []any
}

// Open reads the text of a table, with the assets that it holds itself.
func (c *Catalog) Open(text []byte) (*Table, error) {
	t := c.newTable(Cache{})
	if err := t.open(text); err != nil {
		return nil, err
	}
	return t, nil
}

func (c *Catalog) newTable(files Cache) *Table {
	l := NewLoader(c, &codec.Decoder{Rules: stateRules}, files)
	l.medium = state
	l.guard = &stateGuard{decoder: l.Decoder}
	l.Reference = l.ReadAsset
	return &Table{loader: l}
}

func (t *Table) open(text []byte) error {
	inline, entries, err := parseTable(text)
	if err != nil {
		return withoutLine(err)
	}
	t.entries = entries
	t.found = make([]any, len(entries))
	t.loader.Budget = codec.Budget{Base: stateBaseBudget, PerByte: stateBudgetPerByte, TextBytes: int64(len(text))}
	return withoutLine(t.loader.ReadInline(inline))
}

func parseTable(text []byte) (inline jsonc.Value, entries []jsonc.Value, err error) {
	if len(text) == 0 {
		return inline, nil, nil
	}
	root, err := jsonc.Read(bytes.NewReader(text))
	if err != nil {
		return inline, nil, err
	}
	var keys [tableKeyCount]jsonc.Value
	if err := tableKeys.Sort(root, keys[:]); err != nil {
		return inline, nil, err
	}
	if err := keys[keyEntries].Expect(jsonc.Array); err != nil {
		return inline, nil, err
	}
	for _, entry := range keys[keyEntries].Elements() {
		if err := entry.Expect(jsonc.Object); err != nil {
			return inline, nil, err
		}
		entries = append(entries, entry)
	}
	return keys[keyInline], entries, nil
}

// At returns an entry as a pointer of a type. It is never nil.
func (t *Table) At(i int, pointer reflect.Type) (any, error) {
	if !hasIndex(t.entries, i) {
		return nil, fmt.Errorf("there is no asset %d among the state's %d", i, len(t.entries))
	}
	if reflect.TypeOf(t.found[i]) == pointer {
		return t.found[i], nil
	}
	into := reflect.New(pointer).Elem()
	read, err := t.loader.ReadAsset(t.entries[i], into)
	if err != nil {
		return nil, withoutLine(err)
	}
	if !read {
		return nil, fmt.Errorf("a %v can be given only by a name from WithAsset, and not as %s", pointer, labelOf(t.entries[i]))
	}
	t.found[i] = into.Interface()
	return t.found[i], nil
}

// Commit makes the state's changes to the materials of models' files.
func (t *Table) Commit() { t.loader.Commit() }

// withoutLine drops the line from an error, because nobody reads the text of a table.
func withoutLine(err error) error {
	if atLine, found := errors.AsType[*jsonc.Error](err); found {
		return atLine.Err
	}
	return err
}

// Labels returns a short text for each entry of a table, such as {"file": "fox.glb"}. It loads nothing.
func Labels(text []byte) ([]string, error) {
	_, entries, err := parseTable(text)
	labels := make([]string, len(entries))
	for i, entry := range entries {
		labels[i] = labelOf(entry)
	}
	return labels, withoutLine(err)
}

func labelOf(entry jsonc.Value) string { return string(appendLabel(nil, entry)) }

func appendLabel(label []byte, v jsonc.Value) []byte {
	switch v.Kind() {
	case jsonc.String:
		return jsonc.AppendQuoted(label, string(v.Bytes()))
	case jsonc.Object:
		label = append(label, '{')
		separator := ""
		for key, value := range v.Members() {
			label = append(label, separator...)
			label = appendLabel(label, key)
			label = append(label, ": "...)
			if string(key.Bytes()) == assetKeys[keyAssetID] && value.Kind() == jsonc.String {
				// The number tells apart assets of one name, and a ReadState makes more of those.
				name, _, _ := strings.Cut(string(value.Bytes()), "#")
				label = jsonc.AppendQuoted(label, name)
			} else {
				label = appendLabel(label, value)
			}
			separator = ", "
		}
		return append(label, '}')
	}
	return append(label, v.String()...)
}

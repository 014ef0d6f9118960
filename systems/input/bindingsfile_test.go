package input_test

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/input"
)

func withDefaults() *input.State {
	in, _ := newInput()
	in.Bind("jump", input.KeySpace, input.PadA)
	in.BindAxis("turn", input.Pair{Negative: input.KeyQ, Positive: input.KeyE})
	in.BindVector("move", input.WASD)
	return in
}

func TestBindingsGoThroughAFile(t *testing.T) {
	edited := withDefaults()
	path := filepath.Join(t.TempDir(), "keys.json")
	expect.Equal(t, errors.Is(edited.LoadBindings(path), fs.ErrNotExist), true)
	expect.NoError(t, edited.ReadBindings(strings.NewReader("// mine\n"+`{"Jump": ["j", "pad2b",], "move": {"left": []}}`)))
	var text strings.Builder
	expect.NoError(t, edited.WriteBindings(&text))
	expect.Equal(t, strings.Join(strings.Fields(text.String()), ""),
		`{"jump":["J","Pad2B"],"turn":{"negative":["Q"],"positive":["E"]},"move":{"up":["W"],"left":[],"down":["S"],"right":["D"]}}`)

	expect.NoError(t, edited.SaveBindings(path))
	loaded := withDefaults()
	expect.NoError(t, loaded.LoadBindings(path))
	expect.Equal(t, loaded.AllBindings(), edited.AllBindings())
}

func TestBadBindingsChangeNothing(t *testing.T) {
	for text, parts := range map[string][]string{
		`"jump": ["Spase"]`:    {"line 2", `"jump"`, `did you mean "Space"`},
		`"jmup": []`:           {"line 2", `did you mean "jump"`},
		`"jump": "Space"`:      {"line 2", `"jump"`},
		`"jump": [7]`:          {"line 2", `"jump"`},
		`"move": {"rigt": []}`: {"line 2", `did you mean "right"`},
		`"move": ["W"]`:        {"line 2", `"move"`},
		`"turn": {}`:           {"line 2", "twice"},
		`"jump": [`:            {"line 2"},
		`"jump": [` + strings.Repeat(`"A",`, 17) + `]`: {"line 2", "limit is 16"},
		strings.Repeat(" ", 1<<20):                     {"1 MiB"},
	} {
		in := withDefaults()
		expect.Error(t, in.ReadBindings(strings.NewReader(`{"turn": {"positive": ["X"]},`+"\n"+text+"}")), parts...)
		expect.Equal(t, in.AllBindings(), withDefaults().AllBindings())
	}
}

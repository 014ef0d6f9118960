package jsonedit

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/facet/facet/internal/format/jsonc"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"pgregory.net/rapid"
)

func TestEditsFollowTheLayoutThatIsThere(t *testing.T) {
	add := func(n *Node) { n.Add("new", Parse(`{"x":[1,2],"y":2}`), Compact) }
	remove := func(key string) func(*Node) { return func(n *Node) { n.Remove(n.Get(key)) } }
	for _, c := range []struct {
		text, want string
		edit       func(*Node)
	}{
		{`{}`, `{"new": {"x": [1, 2], "y": 2}}`, add},
		{`{ "a": 1 }`, `{ "a": 1, "new": {"x": [1, 2], "y": 2} }`, add},
		{"{\n\t\"a\": 1 // one\n}", "{\n\t\"new\": {\"x\": [1, 2], \"y\": 2},\n\t\"a\": 1 // one\n}", add},
		{"{\r\n \"a\": 1, // one\r\n}", "{\r\n \"a\": 1, // one\r\n \"new\": {\"x\": [1, 2], \"y\": 2},\r\n}", add},
		{"{\n \"a\": []\n}", "{\n \"a\": [\n  {\n   \"x\": [1],\n   \"y\": {}\n  }\n ]\n}", func(n *Node) {
			n.Get("A").Insert(0, Tidy, Parse(`{"x":[1],"y":{}}`))
		}},
		{`{"a": 1, "b": 2}`, `{"b": 2}`, remove("a")},
		{"{\n \"a\": 1, // one\n // two\n \"b\": 2 // too\n}", "{\n \"a\": 1 // one\n // two\n}", remove("b")},
		{"{\"a\": 1, \"b\": 2, // both\n \"c\": 3}", "{\"a\": 1, // both\n \"c\": 3}", remove("b")},
		{"{\n \"a\": 1,\n}", "{}", remove("a")},
	} {
		n := Parse(c.text)
		c.edit(n)
		expect.Equal(t, string(n.Bytes()), c.want)
	}
}

func TestEqualGoesByMeaning(t *testing.T) {
	expect.Equal(t, Equal(Parse(`[1.0, TRUE, "\u0041",]`), Parse(`[1, true, "A"]`)), true)
	expect.Equal(t, Equal(Parse(`9007199254740993`), Parse(`9007199254740992`)), false)
	expect.Equal(t, Equal(Parse(`[]`), Parse(`{}`)), false)
}

func TestEditsAmidAnyCommentsLeaveTheRightValues(t *testing.T) {
	trivia := rapid.SampledFrom([]string{"", " ", "\n  ", "\r\n", " // a ] \" /*\n", "/* , // \n */", " /**/ ", "\n// b\r"})
	value := rapid.SampledFrom([]string{`1`, `"// \" ]"`, `[2, {"a": null}]`, `{}`, `true`})
	seeded.Check(t, func(t *rapid.T) {
		want := rapid.SliceOfN(value, 0, 4).Draw(t, "values")
		text := trivia.Draw(t, "start") + "[" + trivia.Draw(t, "head")
		for i, item := range want {
			text += item + trivia.Draw(t, "gap")
			if i < len(want)-1 || rapid.Bool().Draw(t, "trailing comma") {
				text += "," + trivia.Draw(t, "after")
			}
		}
		text += "]" + trivia.Draw(t, "end")
		list := Parse(text)
		list.Walk(func(*Node) {})
		expect.Equal(t, string(list.Bytes()), text)

		for range 6 {
			added := Parse(value.Draw(t, "added"))
			if at := rapid.IntRange(-1, len(want)-1).Draw(t, "taken"); at >= 0 {
				want = slices.Delete(want, at, at+1)
				if rapid.Bool().Draw(t, "is removed") {
					list.Remove(list.Items()[at])
					continue
				}
				added = list.Items()[at]
				list.Extract(added)
			}
			at := rapid.IntRange(0, len(want)).Draw(t, "place")
			want = slices.Insert(want, at, string(added.JSON()))
			list.Insert(at, rapid.SampledFrom([]Style{Compact, Tidy, Verbatim}).Draw(t, "style"), added)
		}
		_, err := jsonc.Read(bytes.NewReader(list.Bytes()))
		expect.NoError(t, err)
		expect.Equal(t, string(Parse(string(list.Bytes())).JSON()), "["+strings.Join(want, ", ")+"]")
	})
}

package facade_test

import (
	"encoding/json"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
	"golang.org/x/text/encoding/unicode"
)

func TestFilesAsPeopleSaveThemLoadTheSame(t *testing.T) {
	clean := fixture(t)
	replace := func(pattern, with string) string { return regexp.MustCompile(pattern).ReplaceAllString(clean, with) }
	utf16 := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(clean)
		return text
	}
	decoder := json.NewDecoder(strings.NewReader(clean))
	tree := any(nil)
	decoder.UseNumber()
	expect.NoError(t, decoder.Decode(&tree))
	sorted, _ := json.Marshal(tree)
	for name, text := range map[string]string{
		"BOM and CRLF": "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"), "UTF-16LE": utf16(unicode.LittleEndian), "UTF-16BE": utf16(unicode.BigEndian),
		"sorted keys": string(sorted), "comments": "/* a level */" + strings.ReplaceAll(clean, "\n", " // it's \"fine\"\n"),
		"trailing commas": replace(`([^\[{\s])(\s*[\]}],?\n)`, "$1,$2"), "1.0 for 1": replace(`(: \d)(,?\n)`, "$1.0$2"),
		"letter case":  regexp.MustCompile(`"(objects|name|version|Speed|Collider|Keeper|Shape|Capsule)"`).ReplaceAllStringFunc(clean, strings.ToUpper),
		"former names": strings.NewReplacer(`"Speed": 0.1`, `"Pace": 0.1, "Mana": [4]`, `"Cannon"`, `"Gun"`).Replace(clean),
	} {
		t.Run(name, func(t *testing.T) {
			expect.NotEqual(t, text, clean)
			expect.Equal(t, saved(t, loaded(t, text)), saved(t, loaded(t, clean)))
		})
	}
}

func withObjects(objects ...string) string {
	return "{\"format\": \"facet-scene\", \"version\": 1, \"objects\": [\n" + strings.Join(objects, ",\n") + "\n]}"
}

func TestBadFileNamesTheLineTheObjectAndTheCauseAndChangesNothing(t *testing.T) {
	keeper := func(fields string) string {
		return withObjects(`{"name": "Tree"}`, `{"name": "Tree"}, {"name": "Rock"}`, `{"name": "Hero", "scripts": [{"type": "Keeper", "fields": {`+fields+`}}]}`)
	}
	for text, parts := range map[string][]string{
		"":                        {"empty"},
		fixture(t)[:2000]:         {"cut short"},
		"\x89PNG\x00":             {"not text"},
		`{"objects": []}`:         {"not a scene file"},
		withObjects(`{name:}`):    {"line 2", "double quotes"},
		strings.Repeat("[", 9999): {"200 levels"},
		`{"news": 1, "version": 3, "format": "facet-scene"}`:                         {"version 3", "newer"},
		withObjects(`{"name": "Hero", "scripts": [{"type": "Keper"}]}`):              {"line 2", `"Hero"`, `did you mean "Keeper"`, "WithScript"},
		withObjects(`{}`, `{"components": {"Rigidbody": {"Mass": 0}}}`):              {"line 3", "number 2", "Rigidbody", "mass"},
		withObjects(`{"name": "a", "parent": "b"}`, `{"name": "b", "parent": "a"}`):  {"line 2", `"a"`, "cycle"},
		withObjects(`{"id": "a"}`, `{"id": "a"}`):                                    {"line 3", "line 2 has that id"},
		withObjects(`{"position": [1, 2]}`):                                          {"position", "3 numbers"},
		withObjects(`{"components": {"Animator": {"Model": {"file": "../x.glb"}}}}`): {"line 2", "Animator.Model", "outside"},
		keeper(`"Sped": 1`):                  {"line 4", `"Hero"`, `did you mean "Speed"`},
		keeper(`"Speed": 1, "pace": 2`):      {"Speed is given twice"},
		keeper(`"Speed": 1e39`):              {"Keeper.Speed", "too large"},
		keeper(`"Gold": 1.5`):                {"Keeper.Gold", "whole number"},
		keeper(`"Cooldown": 2`):              {`"1.5s"`},
		keeper(`"Quest": {"Giver": "Rok"}`):  {"line 4", "Keeper.Quest.Giver", `did you mean "Rock"`},
		keeper(`"Friend": "Tree"`):           {"several objects"},
		keeper(`"Hitbox": "Rock"`):           {"Collider", "no such component"},
		keeper(`"Rules": {"asset": "easy"}`): {`"hard"`, "WithAsset"},
		withObjects(strings.Repeat(`{"components": {"Big": {}}},`, 99) + "{}"): {"more memory"},
		withObjects(strings.Repeat("{},", 99999) + "{}"):                       {"at most"},
	} {
		type big struct{ Cells [1 << 18]int32 }
		s := savingScene(facade.WithData[big]("Big"), facade.WithEngineOptions(systems.WithWorldOptions(ecs.WithColumnLimit(1<<21))))
		s.NewGameObject("there")
		before := saved(t, s)
		expect.Error(t, s.Load(strings.NewReader(text)), parts...)
		expect.Equal(t, saved(t, s), before)
	}
}

func TestVeryDeepHierarchySurvives(t *testing.T) {
	s := savingScene()
	child := s.NewGameObject("leaf").GetTransform()
	for range 30_000 {
		parent := s.NewGameObject("link").GetTransform()
		expect.NoError(t, child.SetParentLocal(parent))
		child = parent
	}
	text := saved(t, s)
	expect.Same(t, saved(t, loaded(t, text)), text)
}

// tryFile checks that a file is either refused with the scene unchanged, or gives a scene that runs and can be saved again.
func tryFile(t *testing.T, newScene func(...facade.Option) *facade.Scene, text string) {
	s := newScene()
	before := s.Engine().Hash()
	if err := s.Load(strings.NewReader(text)); err != nil {
		expect.Equal(t, s.Engine().Hash(), before)
		return
	}
	again := saved(t, s)
	other := newScene()
	expect.NoError(t, other.Load(strings.NewReader(again)))
	expect.Equal(t, saved(t, other), again)
	s.Advance(40 * time.Millisecond)
	render.NewBuilder(s.World()).Build(64, 64, render.Quality{})
}

func FuzzLoad(f *testing.F) {
	f.Add(fixture(f))
	f.Add(fixture2(f))
	f.Fuzz(func(t *testing.T, text string) { tryFile(t, kitScene, text) })
}

func TestMutatedFilesNeverPanic(t *testing.T) {
	mutate(fixture(t), 3000, func(text string) { tryFile(t, savingScene, text) })
	mutate(fixture2(t), 1000, func(text string) { tryFile(t, kitScene, text) })
}

// mutate calls try with copies of a file, in each of which one value has been replaced.
func mutate(clean string, count int, try func(text string)) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := regexp.MustCompile(`"[^"]*"|[-\d.e]+|\w+|\[[^\[\]{}]*\]|\{[^\[\]{}]*\}`)
	places := pieces.FindAllStringIndex(clean, -1)
	odd := []string{"null", "-1", "0", "99", "1e30", `"NaN"`, `""`, "[]", "{}", "true", "", `"#9"`}
	for range count {
		at := places[random.IntN(len(places))]
		from := places[random.IntN(len(places))]
		with := clean[from[0]:from[1]]
		if random.IntN(2) == 0 {
			with = odd[random.IntN(len(odd))]
		}
		try(clean[:at[0]] + with + clean[at[1]:])
	}
}

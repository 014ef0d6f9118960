package assetfile_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/assetfile"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/testmodel"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// section returns a table that holds some copies of an asset's text.
func section(name string, count int, text string) string {
	members := make([]string, count)
	for i := range members {
		members[i] = fmt.Sprintf(`"%d": %s`, i, text)
	}
	return fmt.Sprintf(`{"assets": {%q: {%s}}, "entries": []}`, name, strings.Join(members, ","))
}

func list(count int, text string) string {
	return "[" + strings.Join(slices.Repeat([]string{text}, count), ",") + "]"
}

func TestTablesThatAskForTooMuchAreRefused(t *testing.T) {
	p := newProgram()
	p.Assets.Add("WithAsset", "Big", must(asset.NewMesh(asset.MeshData{Positions: make([]mgl32.Vec3, 3<<16)})))
	p.Assets.Add("WithAsset", "Tall", &asset.Model{Nodes: make([]asset.Node, 10_000)})
	arm := func(count int, fields string) string {
		return section("models", count, `{"File": "arm.gltf", `+fields+`}`)
	}
	clip := func(tracks ...string) string {
		return arm(1, `"Clips": [{"Duration": 1, "Tracks": [`+strings.Join(tracks, ",")+`]}]`)
	}
	part := func(mesh string) string {
		return `{"Skin": -1, "Material": {"file": "arm.gltf", "material": "#0"}, "Mesh": ` + mesh + `}`
	}
	cases := []struct{ text, cause string }{
		{section("shaders", 1, `{"Surface": "for (;;) {}"}`), "a state cannot hold it"},
		{section("clips", 1, `{}`), "a state cannot hold it"},
		{section("renderTextures", 2, `{"Width": 4096, "Height": 4096}`), "pixels in all"},
		{section("renderTextures", 1025, `{"Width": 1, "Height": 1}`), "pixels in all"},
		{section("animationStates", 1, `{"States": `+list(257, "{}")+`}`), "257 states pass the limit"},
		{section("animationStates", 1, `{"Model": {"asset": "Tall"}, "States": `+list(20, `{"Additive": true}`)+`}`), "more memory"},
		{section("animationStates", 1, `{"States": `+list(200_000, "0")+`}`), "more memory"},
		{arm(1, `"Parts": `+list(300, part(`{"primitive": "Cube"}`))), "it adds 298"},
		{arm(200, `"Parts": `+list(1, part(`{"asset": "Big"}`))), "vertices, indices and keys"},
		{clip(slices.Repeat([]string{`{"Times": [0], "Values": [0, 0, 0]}`}, 21)...), "more tracks"},
		{clip(`{"Times": [-3e38, 3e38], "Values": [0, 0, 0, 0, 0, 0]}`), "is past 1e+09"},
		{arm(1, `"Skins": [{"Joints": [0, 1], "InverseBinds": `+list(2, list(12, `"NaN"`))+`}]`), "not finite"},
	}
	for _, c := range cases {
		_, err := p.Open([]byte(c.text))
		expect.Error(t, err, c.cause)
	}
}

func TestCopiesPayForTheListsThatTheyGetFromTheirFile(t *testing.T) {
	file := strings.Replace(string(testmodel.File()), `"skin": 0}]`, `"skin": 0}`+strings.Repeat(`, {"mesh": 1}`, 2000)+`]`, 1)
	catalog := assetfile.Catalog{Library: asset.NewLibrary(fstest.MapFS{"city.gltf": {Data: []byte(file)}})}
	_, err := catalog.Open([]byte(section("models", 10, `{"File": "city.gltf", "HalfTurn": true}`)))
	expect.NoError(t, err)
	_, err = catalog.Open([]byte(section("models", 100, `{"File": "city.gltf", "HalfTurn": true}`)))
	expect.Error(t, err, "more memory")
}

func fullTable(t testing.TB) string {
	p := newProgram()
	p.arm.Parts[0].Material.Gloss = 0.5
	return string(write(t, p.Catalog, append(p.made(), p.own()...)...))
}

func FuzzOpen(f *testing.F) {
	f.Add(fullTable(f))
	f.Add(strings.Join(strings.Fields(fullTable(f)), ""))
	f.Add(`{"assets": {"models": {"a": {"File": "arm.gltf", "Clips": [{"Duration": 1, "Tracks": [{"Times": [0], "Values": [1, 2, 3]}]}]}},
		"animationStates": {"b": {"Model": {"id": "a"}, "States": [{"Type": 1, "Clip": "#0", "Loop": true}]}}}, "entries": [{"id": "a"}, {"id": "b"}]}`)
	f.Fuzz(func(t *testing.T, text string) { tryTable(text) })
}

func TestMutatedTablesThatAreAcceptedCanBeRunAndDrawn(t *testing.T) {
	const count = 800
	clean := fullTable(t)
	random := rand.New(rand.NewPCG(1, 2))
	values := regexp.MustCompile(`"[^"]*"[,}\n]|-?\d[-\d.e]*|true|\[[^\[\]{}]*\]|\{[^\[\]{}]*\}`)
	odd := []string{"null", "-1", "0", "1", "2", "3", "99", "1e-40", "1e8", "-1e8", "3e38", `"NaN"`, `"+Inf"`, `""`, "[]", "{}", `"#3"`}
	places := values.FindAllStringIndex(clean, -1)
	for _, place := range places {
		if clean[place[0]] == '"' {
			place[1]-- // What follows a string only tells it from a key.
		}
	}
	places = append(places, regexp.MustCompile(`-?\d[-\d.e]*`).FindAllStringIndex(clean, -1)...)

	accepted := 0
	for range count {
		at := places[random.IntN(len(places))]
		with := odd[random.IntN(len(odd))]
		if from := places[random.IntN(len(places))]; random.IntN(4) == 0 {
			with = clean[from[0]:from[1]]
		}
		if tryTable(clean[:at[0]] + with + clean[at[1]:]) {
			accepted++
		}
	}
	expect.Between(t, accepted, count/10, count*9/10)
}

// tryTable puts whatever a table gives into a world, and steps and draws that. It reports whether the table could be opened.
func tryTable(text string) bool {
	labels, _ := assetfile.Labels([]byte(text))
	table, err := newProgram().Open([]byte(text))
	if err != nil {
		return false
	}
	engine := systems.NewEngine(systems.WithWorkers(1))
	w := engine.World()
	w.Spawn(transform.Position{0, 0, 5}, render.Camera{})
	var machines []ecs.Entity
	for i := range min(len(labels), 20) {
		for _, sample := range []any{&asset.Mesh{}, &asset.Material{}, &asset.Texture{}, &asset.Model{}, &animation.States{}, &rules{}} {
			if found, err := table.At(i, reflect.TypeOf(sample)); err == nil {
				machines = append(machines, use(w, found)...)
			}
		}
	}
	table.Commit()

	builder := render.NewBuilder(w)
	for frame := range 12 {
		for _, e := range machines {
			machine := ecs.Get[animation.Machine](w, e)
			states := machine.States().List()
			if frame%2 == 1 {
				machine.Force(states[(frame/2+1)%len(states)].Type)
			}
		}
		engine.Step(50 * time.Millisecond)
		builder.Build(64, 64, render.Quality{})
	}
	return true
}

// use spawns entities that have an asset, and returns those with a state machine.
func use(w *ecs.World, found any) (machines []ecs.Entity) {
	switch found := found.(type) {
	case *asset.Mesh:
		w.Spawn(transform.Position{}, render.MeshRenderer{Mesh: found})
	case *asset.Material:
		w.Spawn(transform.Position{}, render.MeshRenderer{Mesh: asset.Cube(), Material: found})
	case *asset.Texture:
		return use(w, &asset.Material{ColorMap: asset.Map{Texture: found}})
	case *asset.Model:
		w.Spawn(transform.Position{}, render.ModelRenderer{Model: found})
		for _, shape := range []physics.Shape{physics.ShapeConvex, physics.ShapeMesh} {
			if collider := (physics.Collider{Shape: shape, Model: found}); collider.Check() == nil {
				w.Spawn(transform.Position{}, collider)
			}
		}
	case *animation.States:
		e := w.Spawn(transform.Position{}, animation.NewMachine(found), physics.Sphere(1))
		hand := w.Spawn(transform.Position{}, animation.Follower{Bone: "Hand"}, physics.Sphere(1))
		_ = transform.TreeOf(w).SetParentLocal(hand, e) // Two new entities make no cycle.
		machines = append(machines, e)
	}
	return machines
}

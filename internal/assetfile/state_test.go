package assetfile_test

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/assetfile"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/samples"
	"github.com/facet/facet/internal/testutil/testmodel"
	"github.com/facet/facet/systems/animation"
)

// program has the assets that each process of one game makes for itself.
type program struct {
	*assetfile.Catalog
	arm    *asset.Model
	shader *asset.Shader
	rules  *rules
}

type rules struct{ Lives int }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var files = sync.OnceValue(func() fstest.MapFS {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 4, 4))); err != nil {
		panic(err)
	}
	return fstest.MapFS{testmodel.Path: {Data: testmodel.File()}, "grey.png": {Data: picture.Bytes()}}
})

func newProgram() *program {
	library := asset.NewLibrary(files())
	p := &program{
		Catalog: &assetfile.Catalog{Library: library},
		arm:     must(library.Model(testmodel.Path)),
		shader:  &asset.Shader{Surface: "void changeSurface(inout Surface s) {}"},
		rules:   &rules{Lives: 3},
	}
	p.Assets.Add("WithAsset", "Glow", p.shader)
	p.Assets.Add("WithAsset", "Rules", p.rules)
	return p
}

// own returns assets that every process has by a name or a path.
func (p *program) own() []any {
	heights := must(p.Library.HeightMap("grey.png"))
	return []any{
		p.arm, p.arm.Parts[1].Mesh, p.arm.Parts[0].Material, must(p.Library.Texture("grey.png")), heights, heights.Chunks()[0],
		asset.Cube(), asset.DefaultFont(), p.shader, p.rules,
	}
}

// made returns assets that a state must hold itself.
func (p *program) made() []any {
	screen := must(asset.NewRenderTexture(64, 32))
	pixelated := must(p.Library.Texture("grey.png")).WithSampler(asset.Sampler{Magnify: asset.Nearest})
	material := &asset.Material{
		Color: mgl32.Vec3{1, 0.5, 0}, AlphaMode: asset.Mask, AlphaCutoff: 0.25, Order: 2, Shader: p.shader,
		ColorMap: asset.Map{Texture: pixelated, UVSet: 1}, EmissiveMap: asset.Map{Texture: screen},
	}
	model := must(p.arm.Turned().WithClipRange("Start", "Idle", 0, 0.5))
	model = must(model.WithClipRange("Bend", "Run", 0.25, 1))
	model.Parts = append([]asset.Part{{Node: 2, Skin: -1, Mesh: asset.Cube(), Material: material}}, model.Parts...)
	model.Rest.Positions = append([]mgl32.Vec3{{0, 1, 0}}, model.Rest.Positions[1:]...)
	model.Skins = []asset.Skin{{Joints: []int{1, 0}, InverseBinds: model.Skins[0].InverseBinds}}
	blend := []animation.BlendClip{{Clip: "Idle"}, {Clip: "Bend", X: 1, Phase: 0.5}}
	events := []animation.ClipEvent{{Time: 0.25, Name: "Step"}}
	states := must(animation.NewStates(model,
		animation.State{Type: animation.Idle, Motion: animation.Motion{Clip: "Start", Loop: true, Speed: 2, RootMotion: "Shoulder", Events: events}},
		animation.State{Type: animation.Run, Motion: animation.Motion{Blend: blend, Loop: true, Fade: 0.25}},
		animation.State{Type: animation.Hit, Next: animation.Idle, Motion: animation.Motion{Clip: "Bend", Layer: 1, Mask: []string{"Elbow"}, Additive: true}},
	))
	return []any{screen, material, model, states}
}

func write(t testing.TB, from *assetfile.Catalog, pointers ...any) []byte {
	t.Helper()
	text, culprit, err := from.Write(pointers)
	expect.NoError(t, err)
	expect.Equal(t, culprit, -1)
	return text
}

// send returns what another catalog finds for some pointers.
func send(t *testing.T, from, to *assetfile.Catalog, pointers ...any) (found []any) {
	t.Helper()
	table, err := to.Open(write(t, from, pointers...))
	expect.NoError(t, err)
	for i, pointer := range pointers {
		entry, err := table.At(i, reflect.TypeOf(pointer))
		expect.NoError(t, err)
		found = append(found, entry)
	}
	table.Commit()
	return found
}

func TestNamedAndLoadedAssetsArriveAsTheReceiversOwn(t *testing.T) {
	receiver := newProgram()
	sender := newProgram()
	found := send(t, sender.Catalog, receiver.Catalog, sender.own()...)
	for i, want := range receiver.own() {
		expect.Same(t, found[i], want)
	}
}

func TestAssetsThatWereMadeInCodeArriveWhole(t *testing.T) {
	receiver := newProgram()
	sender := newProgram()
	sent := sender.made()
	found := send(t, sender.Catalog, receiver.Catalog, sent...)
	material := found[1].(*asset.Material)
	model := found[2].(*asset.Model)
	states := found[3].(*animation.States)

	expect.Same(t, material.EmissiveMap.Texture, found[0].(*asset.Texture))
	expect.Same(t, material.Shader, receiver.shader)
	expect.Equal(t, material.ColorMap.Texture.Sampler().Magnify, asset.Nearest)
	expect.Same(t, model.Parts[0].Material, material)
	expect.Same(t, model.Parts[1].Mesh, receiver.arm.Parts[0].Mesh)
	expect.Equal(t, model.Clips, sent[2].(*asset.Model).Clips)
	expect.Same(t, states.Model(), model)
	expect.Equal(t, states.List(), sent[3].(*animation.States).List())
	expect.Equal(t, string(write(t, receiver.Catalog, found...)), string(write(t, sender.Catalog, sent...)))
}

func TestTheModelOfNamedStatesArrivesAsTheirs(t *testing.T) {
	models := map[string]func(*program) *asset.Model{
		"loaded":            func(p *program) *asset.Model { return p.arm },
		"a copy":            func(p *program) *asset.Model { return p.arm.Turned() },
		"loaded elsewhere":  func(*program) *asset.Model { return newProgram().arm },
		"made with no file": func(*program) *asset.Model { return &asset.Model{} },
	}
	for name, modelOf := range models {
		t.Run(name, func(t *testing.T) {
			build := func() (*program, *animation.States) {
				p := newProgram()
				states := must(animation.NewStates(modelOf(p), animation.State{Type: animation.Idle}))
				p.Assets.Add("WithAsset", "Hero", states)
				return p, states
			}
			sender, sent := build()
			receiver, own := build()
			found := send(t, sender.Catalog, receiver.Catalog, sent.Model(), sent)
			expect.Same(t, found[0], any(own.Model()))
			expect.Same(t, found[1], any(own))
		})
	}
}

func TestAModelsMaterialChangesOnlyAtCommit(t *testing.T) {
	sender := newProgram()
	sender.arm.Parts[0].Material.Gloss = 0.75
	receiver := newProgram()
	table := must(receiver.Open(write(t, sender.Catalog, sender.arm)))
	must(table.At(0, reflect.TypeFor[*asset.Model]()))
	expect.Equal(t, receiver.arm.Parts[0].Material.Gloss, 0)
	table.Commit()
	expect.Equal(t, receiver.arm.Parts[0].Material.Gloss, 0.75)
}

func TestWriteBlamesThePointerThatLeadsToWhatItCannotWrite(t *testing.T) {
	p := newProgram()
	mesh := must(asset.NewMesh(asset.MeshData{Positions: []mgl32.Vec3{{}, {1, 0, 0}, {0, 1, 0}}}))
	withShader := p.arm.Turned()
	withShader.Parts = []asset.Part{{Skin: -1, Mesh: asset.Cube(), Material: &asset.Material{Shader: &asset.Shader{}}}}
	huge := p.arm.Turned()
	huge.Rest.Positions = slices.Repeat([]mgl32.Vec3{{1e30, 0, 0}}, len(huge.Nodes))
	callback := animation.State{Type: animation.Idle, OnEnter: func(*ecs.World, ecs.Entity) {}}
	elsewhere := must(asset.NewLibrary(fstest.MapFS{"other.gltf": {Data: testmodel.File()}}).Model("other.gltf"))
	cases := []struct {
		pointer any
		cause   string
	}{
		{mesh, "the *asset.Mesh was made in code; name it with WithAsset"},
		{&asset.Shader{}, "the *asset.Shader was made in code; name it with WithAsset"},
		{ecs.NewWorld(), "the *ecs.World was made in code; name it with WithAsset"},
		{withShader, "Shader: the *asset.Shader was made in code"},
		{huge, "ReadState would fail"},
		{must(asset.NewRenderTexture(8192, 8192)), "pixels in all; name it with WithAsset"},
		{must(animation.NewStates(p.arm, callback)), "has a callback"},
		{elsewhere, "give the engine the option WithLibrary"},
	}
	for _, c := range cases {
		_, culprit, err := p.Write([]any{&asset.Material{}, c.pointer, p.arm.Turned()})
		expect.Error(t, err, c.cause)
		expect.Equal(t, culprit, 1)
		for _, foreign := range []string{"save:", "scene", "Load ", "line "} {
			expect.Equal(t, strings.Contains(err.Error(), foreign), false)
		}
	}
}

func TestAMaterialKeepsNumbersThatAreNotFinite(t *testing.T) {
	p := newProgram()
	found := send(t, p.Catalog, p.Catalog, &asset.Material{Gloss: float32(math.Inf(-1))})
	expect.Equal(t, found[0].(*asset.Material).Gloss, float32(math.Inf(-1)))
}

func TestAnEntryOfAnotherTypeOrNumberIsRefused(t *testing.T) {
	p := newProgram()
	table := must(p.Open(write(t, p.Catalog, asset.Cube(), p.rules)))
	must(table.At(0, reflect.TypeFor[*asset.Mesh]()))
	for _, c := range []struct {
		index   int
		pointer any
		cause   string
	}{
		{0, p.arm, "it is a *asset.Mesh, where a *asset.Model should be"},
		{0, p.rules, "only by a name"},
		{1, new(int), "where a *int should be"},
		{2, p.rules, "there is no asset 2"},
		{-1, p.rules, "there is no asset -1"},
	} {
		_, err := table.At(c.index, reflect.TypeOf(c.pointer))
		expect.Error(t, err, c.cause)
	}
	_, err := must(p.Open(write(t, p.Catalog))).At(0, reflect.TypeFor[*rules]())
	expect.Error(t, err, "there is no asset 0")
}

func TestWithNoLibraryAPathMustBeLocalOrLoaded(t *testing.T) {
	inside := t.TempDir()
	outside := filepath.Join(t.TempDir(), "arm.gltf")
	t.Chdir(inside)
	expect.NoError(t, os.WriteFile("arm.gltf", testmodel.File(), 0o600))
	expect.NoError(t, os.WriteFile(outside, testmodel.File(), 0o600))
	expect.NoError(t, os.Mkdir("folder", 0o700))
	var disk assetfile.Catalog
	read := func(path string) error {
		table := must(disk.Open([]byte(`{"entries": [{"file": "` + filepath.ToSlash(path) + `"}]}`)))
		_, err := table.At(0, reflect.TypeFor[*asset.Model]())
		return err
	}

	expect.NoError(t, read("arm.gltf"))
	expect.Error(t, read("folder"), "not a file")
	expect.Error(t, read(outside), "outside the working directory")
	expect.Error(t, read(must(filepath.Rel(inside, outside))), "outside the working directory")

	model := must(asset.LoadModel(outside))
	expect.Same(t, send(t, &disk, &disk, model)[0], any(model))
}

func TestLabelsAreTheEntriesTexts(t *testing.T) {
	p := newProgram()
	pixelated := must(p.Library.Texture("grey.png")).WithSampler(asset.Sampler{Magnify: asset.Nearest})
	labels, err := assetfile.Labels(write(t, p.Catalog, p.rules, &asset.Material{Name: "Red"}, pixelated))
	expect.NoError(t, err)
	expect.Equal(t, labels, []string{`{"asset": "Rules"}`, `{"id": "Red"}`, `{"file": "grey.png", "sampler": {"Magnify": "Nearest"}}`})
	_, err = assetfile.Labels([]byte(`{"entries": [null]}`))
	expect.Error(t, err, "{object}")
}

func TestEachNamedValueIsListedOnce(t *testing.T) {
	p := newProgram()
	secret := &rules{}
	p.Assets.Add("WithAsset", "OldRules", p.rules)
	p.Assets.Add("WithAsset", assetfile.LeftOut, secret)
	expect.Equal(t, p.NamedValues(), []any{p.shader, p.rules})
	expect.Equal(t, p.Named(p.rules), true)
	expect.Equal(t, p.Named(secret), false)
}

func TestCopiesOfTheSampleModelsAreWithinTheLimits(t *testing.T) {
	samples.Each(t, func(t *testing.T, path string, _ samples.Expected) {
		model, err := asset.LoadModel(path)
		if err != nil {
			t.Skip(err)
		}
		turned := model.Turned()
		var disk assetfile.Catalog
		found := send(t, &disk, &disk, must(animation.NewStates(turned, animation.GuessStates(turned)...)))
		expect.Equal(t, found[0].(*animation.States).Model().Nodes, turned.Nodes)
	})
}

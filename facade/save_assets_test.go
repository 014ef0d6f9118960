package facade_test

import (
	"bytes"
	"image"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/testmodel"
)

func TestPartsOfFilesLoadAsTheVerySameParts(t *testing.T) {
	partsOf := func(k kit) *collection {
		model := k.painted()
		return &collection{
			Meshes:    []*asset.Mesh{model.Parts[0].Mesh, model.Parts[1].Mesh, must(k.library.HeightMap("hills.png")).Chunks()[1]},
			Materials: []*asset.Material{model.Parts[0].Material},
			Textures:  []*asset.Texture{model.Parts[0].Material.ColorMap.Texture},
			Models:    []*asset.Model{model, model.Scenes[1]},
			Clips:     []*asset.Clip{&model.Clips[1]},
			Fonts:     []*asset.Font{must(k.library.Font("mono.ttf")), asset.DefaultFont()},
		}
	}
	pointers := func(c *collection) []any {
		return []any{c.Meshes[0], c.Meshes[1], c.Meshes[2], c.Materials[0], c.Textures[0], c.Models[0], c.Models[1], c.Clips[0], c.Fonts[0], c.Fonts[1]}
	}
	k := newKit()
	got, again := k.carry(t, partsOf(k))
	for i, want := range pointers(partsOf(again)) {
		expect.Same(t, pointers(got)[i], want)
	}
}

func TestAssetsFromFilesCanBeTheKeysOfAMap(t *testing.T) {
	type prices struct {
		Meshes   map[*asset.Mesh]int
		Models   map[*asset.Model]int
		Textures map[*asset.Texture]int
	}
	pricesIn := func(k kit) prices {
		model := k.painted()
		return prices{
			Meshes:   map[*asset.Mesh]int{model.Parts[0].Mesh: 1, model.Parts[1].Mesh: 2},
			Models:   map[*asset.Model]int{model: 3, model.Scenes[1]: 4, must(k.library.Model("arm.gltf")): 5},
			Textures: map[*asset.Texture]int{must(k.library.Texture("dot.png")): 6, must(k.library.Texture("hills.png")): 7},
		}
	}
	naming := facade.WithData[prices]("Prices")
	k := newKit(naming)
	facade.Data[prices](k.NewGameObject("Shop")).Set(pricesIn(k))
	again := k.reopened(t, naming)
	expect.Equal(t, facade.Data[prices](again.Find("Shop")).Get(), pricesIn(again))
}

func TestChangedCopiesOfTexturesAndMaterialsKeepTheirSource(t *testing.T) {
	k := newKit()
	red := *k.painted().Parts[0].Material
	red.Color = mgl32.Vec3{1, 0, 0}
	// The file's own sampler clamps, so a load must also tell a zero from a field that is left out.
	blocky := red.ColorMap.Texture.WithSampler(asset.Sampler{WrapV: asset.Mirror})
	got, again := k.carry(t, &collection{Materials: []*asset.Material{&red}, Textures: []*asset.Texture{blocky, blocky}})

	own := again.painted().Parts[0].Material
	expect.Equal(t, []mgl32.Vec3{got.Materials[0].Color, own.Color}, []mgl32.Vec3{{1, 0, 0}, {1, 1, 1}})
	expect.Same(t, got.Materials[0].ColorMap.Texture, own.ColorMap.Texture)
	expect.Same(t, got.Textures[0].Image(), own.ColorMap.Texture.Image())
	expect.Equal(t, got.Textures[0].Sampler(), asset.Sampler{WrapV: asset.Mirror})
	expect.Same(t, got.Textures[1], got.Textures[0])
}

func TestChangesToAModelsOwnMaterialComeBackWithAGoodFileOnly(t *testing.T) {
	k := newKit()
	k.NewModelObject("Arm", k.painted())
	skin := k.painted().Parts[0].Material
	skin.Gloss = 0.75
	skin.ColorMap.Texture = nil
	skin.NormalMap.Texture = must(k.library.Texture("dot.png"))
	text := saved(t, k.Scene)

	again := newKit()
	got := again.painted().Parts[0].Material
	expect.Error(t, again.Load(strings.NewReader(strings.Replace(text, `"ModelRenderer"`, `"Modle"`, 1))), "Modle")
	expect.Equal(t, got.Gloss, 0)
	expect.NoError(t, again.Load(strings.NewReader(text)))
	expect.Equal(t, got.Gloss, 0.75)
	expect.Same(t, got.ColorMap.Texture, nil)
	expect.Same(t, got.NormalMap.Texture, must(again.library.Texture("dot.png")))

	skin.NormalMap.Texture = must(asset.NewTexture(image.NewGray(image.Rect(0, 0, 1, 1)), asset.Sampler{}))
	expect.Error(t, k.Save(io.Discard), `"Skin"`, "NormalMap.Texture", "WithAsset")
}

func TestAClipFromAnotherFilePlaysOnAfterALoad(t *testing.T) {
	k := newKit()
	expect.NoError(t, k.NewModelObject("Arm", k.withBorrowedClip()).GetAnimator().Play(facade.Motion{Clip: "Punch"}))
	again := k.reopened(t)
	animator := again.Find("Arm").GetAnimator()
	shoulder := animator.GetBone("Shoulder")
	for range 10 {
		again.Step(frame)
	}
	expect.Within(t, shoulder.GetPosition().X(), 8*0.2/0.5, 1e-4)
	expect.Same(t, &animator.GetClip().Tracks[0], &must(again.library.Model("arm.gltf")).Clips[2].Tracks[0])
	expect.Equal(t, len(again.painted().Clips), 4)
}

func TestEveryChangeToACopyOfAModelComesBack(t *testing.T) {
	for name, change := range map[string]func(m *asset.Model){
		"path":        func(m *asset.Model) { m.Path = "mine" },
		"no clips":    func(m *asset.Model) { m.Clips = []asset.Clip{} },
		"fewer parts": func(m *asset.Model) { m.Parts = m.Parts[:1] },
		"other scene": func(m *asset.Model) { m.Parts = m.Scenes[1].Parts },
		"morph names": func(m *asset.Model) { m.MorphNames = []string{"Fat"} },
		"rest pose":   func(m *asset.Model) { m.Rest.Weights = []float32{0.5} },
		"camera":      func(m *asset.Model) { m.Cameras = []asset.Camera{{Node: 2, FieldOfView: 1}} },
		"light":       func(m *asset.Model) { m.Lights = []asset.Light{{Node: 2, Type: asset.SpotLight, Angle: 1}} },
		"skin": func(m *asset.Model) {
			m.Skins = []asset.Skin{{Joints: []int{1, 0}, InverseBinds: m.Skins[0].InverseBinds}}
		},
		"new part": func(m *asset.Model) {
			m.Parts = append(slices.Clone(m.Parts), asset.Part{Node: 2, Skin: -1, Mesh: asset.Cube()})
		},
		"node": func(m *asset.Model) {
			m.Nodes = slices.Clone(m.Nodes)
			m.Nodes[2].Name = "Claw"
		},
		"new tracks": func(m *asset.Model) {
			m.Clips = []asset.Clip{{Name: "Both", Duration: 1, Tracks: slices.Concat(m.Clips[0].Tracks, m.Clips[1].Tracks)}}
		},
		"field by field": func(m *asset.Model) {
			*m = asset.Model{Nodes: m.Nodes, Rest: m.Rest, MorphNames: m.MorphNames, Parts: m.Parts[:1], Skins: m.Skins, Clips: m.Clips}
		},
		"only a path": func(m *asset.Model) {
			*m = asset.Model{Path: m.Path, Nodes: m.Nodes, Rest: m.Rest, MorphNames: m.MorphNames, Parts: []asset.Part{}, Skins: m.Skins, Clips: m.Clips}
		},
	} {
		t.Run(name, func(t *testing.T) {
			k := newKit()
			model := *k.painted()
			change(&model)
			got, again := k.carry(t, &collection{Models: []*asset.Model{&model, &model}})
			want := *again.painted()
			change(&want)
			fields := func(m *asset.Model) []any {
				return []any{m.Path, m.Nodes, m.Rest, m.MorphNames, m.Skins, m.Clips, m.Cameras, m.Lights}
			}
			expect.Equal(t, fields(got.Models[0]), fields(&want))
			expect.Equal(t, slices.Equal(got.Models[0].Parts, want.Parts), true)
			expect.Same(t, got.Models[1], got.Models[0])
		})
	}
}

func TestAModelWhoseListsDoNotFitIsRefused(t *testing.T) {
	withPart := func(part asset.Part) func(*asset.Model) {
		return func(m *asset.Model) { m.Parts = []asset.Part{part} }
	}
	withTrack := func(track asset.Track) func(*asset.Model) {
		return func(m *asset.Model) { m.Clips = []asset.Clip{{Tracks: []asset.Track{track}}} }
	}
	for cause, spoil := range map[string]func(m *asset.Model){
		"each of its 5 nodes": func(m *asset.Model) { m.Rest.Scales = nil },
		"MorphNames":          func(m *asset.Model) { m.MorphNames = nil },
		"InverseBinds":        func(m *asset.Model) { m.Skins = []asset.Skin{{Joints: []int{0}}} },
		"no node 5":           withPart(asset.Part{Node: 5, Skin: -1, Mesh: asset.Cube()}),
		"light 0":             func(m *asset.Model) { m.Lights = []asset.Light{{Node: 5}} },
		"no Mesh":             withPart(asset.Part{Skin: -1}),
		"the Skin -1":         withPart(asset.Part{Mesh: asset.Cube()}),
		"made in code":        withPart(asset.Part{Skin: -1, Mesh: must(asset.NewMesh(*asset.Cube().Data()))}),
		"in order":            withTrack(asset.Track{Times: []float32{1, 0}}),
		"4 finite Values":     withTrack(asset.Track{Property: asset.Rotation, Times: []float32{0}, Values: []float32{0, 0, 0}}),
	} {
		k := newKit()
		model := *k.painted()
		spoil(&model)
		k.NewGameObject("Shelf", &collection{Models: []*asset.Model{&model}})
		expect.Error(t, k.Save(io.Discard), "painted.gltf", cause)
	}
}

func TestABadReferenceIntoAFileSaysWhatThereIs(t *testing.T) {
	for fields, parts := range map[string][]string{
		`"Meshes": [{"file": "painted.gltf"}]`:                       {"which mesh"},
		`"Meshes": [{"file": "painted.gltf", "mesh": "Bagde"}]`:      {"no mesh", `"Badge"`},
		`"Meshes": [{"file": "hills.png", "chunk": 2}]`:              {"2 chunks", "no chunk 2"},
		`"Models": [{"file": "painted.gltf", "scene": -1}]`:          {"2 scenes", "no scene -1"},
		`"Materials": [{"file": "painted.gltf", "material": "Fur"}]`: {"no material", "Skin"},
		`"Textures": [{"file": "painted.gltf", "texture": "Skin"}]`:  {"no texture", "Skin/ColorMap"},
	} {
		text := withObjects(`{"scripts": [{"type": "Collection", "fields": {` + fields + `}}]}`)
		expect.Error(t, newKit().Load(strings.NewReader(text)), append(parts, "line 2")...)
	}
}

func TestAnAssetFromAnotherLibraryIsRefusedIfItDiffers(t *testing.T) {
	shelfFrom := func(files fs.FS) map[string]*collection {
		other := asset.NewLibrary(files)
		return map[string]*collection{
			"arm.gltf": {Models: []*asset.Model{must(other.Model("arm.gltf"))}},
			"dot.png":  {Textures: []*asset.Texture{must(other.Texture("dot.png"))}},
		}
	}
	for _, same := range shelfFrom(kitFiles()) {
		newKit().carry(t, same)
	}
	for path, different := range shelfFrom(fstest.MapFS{"arm.gltf": kitFiles()["painted.gltf"], "dot.png": kitFiles()["hills.png"]}) {
		k := newKit()
		k.NewGameObject("Shelf", different)
		expect.Error(t, k.Save(io.Discard), "Shelf", "another "+path)
	}
}

func TestAModelThatIsEditedOnTheDiskSavesWhileTheSaveWouldLoad(t *testing.T) {
	path := filepath.Join(t.TempDir(), "arm.gltf")
	export := func(old, with string) {
		expect.NoError(t, os.WriteFile(path, bytes.Replace(testmodel.File(), []byte(old), []byte(with), 1), 0o644))
	}
	export("", "")
	s := facade.NewScene()
	must(s.LoadModel(path))

	export(`"Badge"`, `"Medallion"`)
	expect.NoError(t, facade.NewScene().Load(strings.NewReader(saved(t, s))))
	export(`"Run"`, `"Sprint"`)
	before := s.Engine().Hash()
	expect.Error(t, s.Save(io.Discard), "arm.gltf has changed", `no clip "Run"`)
	expect.Equal(t, s.Engine().Hash(), before)
}

func TestChangedCopiesOfTheSampleModelsComeBack(t *testing.T) {
	folder := os.Getenv("FACET_GLTF_SAMPLES")
	if folder == "" {
		t.Skip("FACET_GLTF_SAMPLES names no folder of models")
	}
	paths := must(fs.Glob(os.DirFS(folder), "*/*.gl[bt]*"))
	expect.Greater(t, len(paths), 0)
	for _, path := range paths {
		library := asset.NewLibrary(os.DirFS(folder))
		loaded, err := library.Model(path)
		if err != nil {
			continue // Package asset tests which of them load.
		}
		model := *loaded
		model.Parts = slices.Concat(model.Parts, model.Parts)
		model.Clips = slices.Concat(model.Clips, model.Clips)
		s := facade.NewScene(facade.WithLibrary(library))
		s.NewModelObject("It", &model)
		again := facade.NewScene(facade.WithLibrary(library))
		expect.NoError(t, again.Load(strings.NewReader(saved(t, s))))
		got := again.Find("It").GetModelRenderer().GetModel()
		expect.Equal(t, slices.Equal(got.Parts, model.Parts), true)
		expect.Equal(t, got.Clips, model.Clips)
	}
}

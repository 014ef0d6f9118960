package asset

import (
	"image"
	"runtime"
	"sync"
	"testing"
	"testing/fstest"
	"weak"

	"github.com/facet/facet/internal/testutil/expect"
)

func TestALibrarysModelsShareATextureOfTheSameBytesAndSampler(t *testing.T) {
	inView := triangle().textured("")
	inView.set("images/0", `{"bufferView":%d}`, inView.view(redPNG))
	files := fstest.MapFS{
		"red.png":     {Data: redPNG},
		"uri.glb":     {Data: triangle().textured(dataURI("", redPNG)).glb()},
		"view.glb":    {Data: inView.glb()},
		"file.glb":    {Data: triangle().textured("red.png").glb()},
		"clamped.glb": {Data: triangle().textured("red.png").set("samplers/0/wrapS", "33071").set("textures/0/sampler", "0").glb()},
		"black.glb":   {Data: triangle().textured(dataURI("", encodePNG(image.NewGray(image.Rect(0, 0, 2, 1))))).glb()},
	}
	library := NewLibrary(files)
	var loading sync.WaitGroup
	for name := range files {
		loading.Go(func() { _, _ = library.Model(name) })
	}
	loading.Wait()

	textureOf := func(name string) *Texture { return colorTexture(must(library.Model(name))) }
	red := textureOf("uri.glb")
	expect.Same(t, textureOf("view.glb"), red)
	expect.Same(t, textureOf("file.glb"), red)
	expect.Equal(t, textureOf("clamped.glb").Sampler(), Sampler{WrapU: Clamp})
	expect.Same(t, textureOf("clamped.glb").Image(), red.Image())
	expect.Same(t, must(library.Texture("red.png")).Image(), red.Image())
	expect.NotEqual(t, textureOf("black.glb").Image(), red.Image())

	for _, name := range []string{"uri.glb", "view.glb"} {
		material := must(library.Model(name)).Parts[0].Material
		expect.Same(t, holderOf(material).loaded, *material)
	}
}

func TestASharedTextureComesFromAModelThatShowsIt(t *testing.T) {
	library := NewLibrary(fstest.MapFS{
		"red.png":    {Data: redPNG},
		"broken.glb": {Data: triangle().textured("red.png").set("scene", "7").glb()},
		"unseen.glb": {Data: triangle().textured("red.png").set("scenes", "[{}]").glb()},
		"good.glb":   {Data: triangle().textured("red.png").glb()},
	})
	_, err := library.Model("broken.glb")
	expect.Error(t, err, "no scene 7")
	must(library.Model("unseen.glb"))
	good := must(library.Model("good.glb"))
	expect.Same(t, originOf(colorTexture(good)).Model, good)
}

func TestModelsFromTheDiskSharePixelsAndKeepNothingElseAlive(t *testing.T) {
	// No other test has these bytes, and so holds their pixels.
	uri := dataURI("", encodePNG(image.NewGray(image.Rect(0, 0, 7, 13))))
	d := triangle().textured(uri).set("images/1/uri", "%q", uri).set("textures/1/source", "1").set("materials/0/normalTexture/index", "1")
	folder := t.TempDir()
	first := must(LoadModel(write(t, folder, "a.glb", d.glb())))
	second := must(LoadModel(write(t, folder, "b.glb", d.glb())))
	expect.Same(t, first.Parts[0].Material.NormalMap.Texture, colorTexture(first))
	expect.Same(t, colorTexture(second).Image(), colorTexture(first).Image())

	weakFirst := weak.Make(first)
	pixels := weak.Make(colorTexture(first).Image())
	runtime.GC()
	expect.Same(t, weakFirst.Value(), nil)
	expect.Same(t, pixels.Value(), colorTexture(second).Image())
	runtime.GC()
	expect.Same(t, pixels.Value(), nil)
}

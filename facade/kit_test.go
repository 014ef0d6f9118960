package facade_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"os"
	"slices"
	"strings"
	"sync"
	"testing/fstest"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/testmodel"
	"golang.org/x/image/font/gofont/gomono"
)

// This file has one asset file of each kind, for the tests of saving.

// paintedArm is the test model with a named and textured material, and a second scene that has only the node "Arm".
func paintedArm() []byte {
	const plain = `"materials": [{"pbrMetallicRoughness": {"metallicFactor": 0}}],`
	const painted = `"scenes": [{"nodes": [0, 4]}, {"nodes": [4]}],
		"images": [{"uri": "data:image/png;base64,%s"}], "samplers": [{"wrapS": 33071}], "textures": [{"source": 0, "sampler": 0}],
		"materials": [{"name": "Skin", "pbrMetallicRoughness": {"metallicFactor": 0, "baseColorTexture": {"index": 0}}}],`
	return bytes.Replace(testmodel.File(), []byte(plain), fmt.Appendf(nil, painted, base64.StdEncoding.EncodeToString(onePixel())), 1)
}

var kitFiles = sync.OnceValue(func() fstest.MapFS {
	var hills bytes.Buffer
	_ = png.Encode(&hills, image.NewGray(image.Rect(0, 0, 34, 2))) // This is wide enough for two chunks.
	return fstest.MapFS{
		"arm.gltf":     {Data: testmodel.File()},
		"painted.gltf": {Data: paintedArm()},
		"twin.gltf":    {Data: paintedArm()},
		"sky.hdr":      {Data: []byte("#?RADIANCE\n\n-Y 1 +X 1\n\x80\x40\x00\x82")},
		"room.gltf":    {Data: []byte(roomFile)},
		"dot.png":      {Data: onePixel()},
		"hills.png":    {Data: hills.Bytes()},
		"mono.ttf":     {Data: gomono.TTF},
		"tone.ogg":     {Data: must(os.ReadFile("../asset/testdata/tone-mono.ogg"))},
	}
})

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// collection has a field for each kind of asset.
type collection struct {
	facade.MonoBehaviour
	Meshes    []*asset.Mesh
	Materials []*asset.Material
	Textures  []*asset.Texture
	Models    []*asset.Model
	Clips     []*asset.Clip
	Fonts     []*asset.Font
}

// kit is a scene with a library of its own, as it would have in another run of a game.
type kit struct {
	*facade.Scene
	library *asset.Library
}

func newKit(more ...facade.Option) kit {
	library := asset.NewLibrary(kitFiles())
	options := []facade.Option{
		facade.WithLibrary(library),
		facade.WithScript[*collection]("Collection"),
		facade.WithScript[*keeper]("Keeper"),
		facade.WithScript[*cannon]("Cannon"),
		facade.WithData[cargo]("Cargo"),
		facade.WithAsset("hard", hard),
	}
	return kit{facade.NewScene(append(options, more...)...), library}
}

func kitScene(more ...facade.Option) *facade.Scene { return newKit(more...).Scene }

func (k kit) painted() *asset.Model { return must(k.library.Model("painted.gltf")) }

// withBorrowedClip returns a copy of the painted arm that also has the other file's "Attack", as "Punch".
func (k kit) withBorrowedClip() *asset.Model {
	model := *k.painted()
	punch := must(k.library.Model("arm.gltf")).Clips[2]
	punch.Name = "Punch"
	model.Clips = append(slices.Clone(model.Clips), punch)
	return &model
}

// reopened saves the scene, loads it into a new kit, and checks that this saves the same text.
func (k kit) reopened(t expect.T, more ...facade.Option) kit {
	t.Helper()
	text := saved(t, k.Scene)
	again := newKit(more...)
	expect.NoError(t, again.Load(strings.NewReader(text)))
	expect.Same(t, saved(t, again.Scene), text)
	return again
}

// carry returns a collection as it is after a save and a load, with the kit that it was loaded into.
func (k kit) carry(t expect.T, c *collection) (*collection, kit) {
	t.Helper()
	k.NewGameObject("Shelf", c)
	again := k.reopened(t)
	return facade.GetComponent[*collection](again.Find("Shelf")), again
}

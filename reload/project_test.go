package reload_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/testmodel"
)

const (
	// patience only bounds a test that fails.
	patience = 20 * time.Second
	frame    = 20 * time.Millisecond
)

var (
	red   = color.RGBA{R: 255, A: 255}
	green = color.RGBA{G: 255, A: 255}
	blue  = color.RGBA{B: 255, A: 255}
)

func write(t testing.TB, path string, data []byte) {
	t.Helper()
	expect.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	expect.NoError(t, os.WriteFile(path, data, 0o644))
}

func waitUntil(t testing.TB, what string, done func() bool) {
	t.Helper()
	for start := time.Now(); !done(); time.Sleep(time.Millisecond) {
		if time.Since(start) > patience {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// project is a folder of real files, and a scene that loads them from the disk or through a Library.
type project struct {
	testing.TB
	folder  string
	library *asset.Library
	scene   *facade.Scene
	log     strings.Builder
}

func newProject(t testing.TB, withLibrary bool) *project {
	p := &project{TB: t, folder: t.TempDir()}
	if withLibrary {
		p.library = asset.NewLibrary(os.DirFS(p.folder))
	}
	p.scene = p.newScene()
	before := log.Writer()
	log.SetOutput(&p.log)
	t.Cleanup(func() { log.SetOutput(before) })
	return p
}

func bothWays(t *testing.T, test func(p *project)) {
	t.Run("disk", func(t *testing.T) { test(newProject(t, false)) })
	t.Run("library", func(t *testing.T) { test(newProject(t, true)) })
}

func (p *project) newScene(options ...facade.Option) *facade.Scene {
	if p.library != nil {
		options = append(options, facade.WithLibrary(p.library))
	}
	return facade.NewScene(append(options, facade.WithScript[*keeper]("Keeper"))...)
}

// path returns the name that the scene loads a file by.
func (p *project) path(name string) string {
	if p.library != nil {
		return name
	}
	return filepath.Join(p.folder, name)
}

func (p *project) write(name string, data []byte) { write(p, filepath.Join(p.folder, name), data) }

func (p *project) reload(name string, data []byte) error {
	p.write(name, data)
	return p.scene.Reload(p.path(name))
}

func (p *project) mustReload(name string, data []byte) {
	p.Helper()
	expect.NoError(p, p.reload(name, data))
}

// mustSave saves the scene, and returns the file and another scene that has loaded it.
func (p *project) mustSave(options ...facade.Option) (string, *facade.Scene) {
	p.Helper()
	var file strings.Builder
	expect.NoError(p, p.scene.Save(&file))
	other := p.newScene(options...)
	expect.NoError(p, other.Load(strings.NewReader(file.String())))
	return file.String(), other
}

// load writes a file and loads it.
func load[T any](p *project, name string, data []byte, disk func(string) (*T, error), library func(*asset.Library, string) (*T, error)) *T {
	p.Helper()
	if data != nil {
		p.write(name, data)
	}
	if p.library != nil {
		disk = func(name string) (*T, error) { return library(p.library, name) }
	}
	loaded, err := disk(p.path(name))
	expect.NoError(p, err)
	return loaded
}

func (p *project) model(name string, data []byte) *asset.Model {
	return load(p, name, data, asset.LoadModel, (*asset.Library).Model)
}

func (p *project) texture(name string, data []byte) *asset.Texture {
	return load(p, name, data, asset.LoadTexture, (*asset.Library).Texture)
}

func (p *project) sound(name string, data []byte) *asset.Sound {
	return load(p, name, data, asset.LoadSound, (*asset.Library).Sound)
}

func (p *project) shader(name, code string) *asset.Shader {
	return load(p, name, []byte(code), asset.LoadShader, (*asset.Library).Shader)
}

// keeper is a script with assets in all sorts of fields.
type keeper struct {
	facade.MonoBehaviour
	Texture *asset.Texture
	Sounds  []*asset.Sound
	model   *asset.Model
	byModel map[*asset.Model][1]*asset.Texture
	shared  *cycle
}

type cycle struct {
	next    *cycle
	texture *asset.Texture
}

func pngOf(fill color.Color) []byte {
	picture := image.NewRGBA(image.Rect(0, 0, 2, 2))
	draw.Draw(picture, picture.Rect, image.NewUniform(fill), image.Point{}, draw.Src)
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // A buffer cannot fail.
	return file.Bytes()
}

func colorOf(texture *asset.Texture) color.RGBA { return color.RGBA(texture.Image().NRGBAAt(0, 0)) }

// wavOf returns a second of one level, at 8 kHz.
func wavOf(level float32) []byte {
	const rate = 8000
	var file bytes.Buffer
	for _, part := range []any{
		[]byte("RIFF"), uint32(36 + 2*rate), []byte("WAVEfmt "), uint32(16), []uint16{1, 1}, []uint32{rate, 2 * rate}, []uint16{2, 16},
		[]byte("data"), uint32(2 * rate), slices.Repeat([]int16{int16(level * 32768)}, rate),
	} {
		_ = binary.Write(&file, binary.LittleEndian, part) // A buffer cannot fail.
	}
	return file.Bytes()
}

// edited replaces the first of each pair of texts by the second.
func edited(file []byte, pairs ...string) []byte {
	for pair := range slices.Chunk(pairs, 2) {
		if !bytes.Contains(file, []byte(pair[0])) {
			panic("the file has no " + pair[0])
		}
		file = bytes.ReplaceAll(file, []byte(pair[0]), []byte(pair[1]))
	}
	return file
}

func arm(pairs ...string) []byte { return edited(testmodel.File(), pairs...) }

// floorFile is a model of one triangle round the Y axis, which needs floor.bin and floor.png.
var floorFile = []byte(`{"asset": {"version": "2.0"}, "nodes": [{"name": "Floor", "mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
"materials": [{"name": "Stone", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0, "roughnessFactor": 1}}],
"textures": [{"source": 0}], "images": [{"uri": "floor.png"}],
"accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": "floor.bin"}]}`)

func floorAt(y float32) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, []float32{-2, y, 1, 2, y, 1, 0, y, -2}) // This cannot fail on numbers.
	return data
}

func (p *project) floor() *asset.Model {
	p.write("floor.bin", floorAt(1))
	p.write("floor.png", pngOf(red))
	return p.model("floor.gltf", floorFile)
}

// groundHeight is where a ray from above meets a collider.
func (p *project) groundHeight() string {
	hit, found := p.scene.Raycast(mgl32.Vec3{0, 10, 0}, mgl32.Vec3{0, -1, 0}, 20)
	if !found {
		return "none"
	}
	return fmt.Sprintf("%.1f", hit.Point[1])
}

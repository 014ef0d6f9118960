package asset

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"
	"weak"

	"github.com/facet/facet/asset/internal/document"
	"github.com/facet/facet/internal/testutil/expect"
)

func colorTexture(m *Model) *Texture { return m.Parts[0].Material.ColorMap.Texture }

func write(t *testing.T, folder, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(folder, name)
	expect.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	expect.NoError(t, os.WriteFile(path, data, 0o644))
	return path
}

func TestURIsFindTheirFilesHoweverTheyAreSpelled(t *testing.T) {
	for uri, name := range map[string]string{
		"a b.PNG": "a b.PNG", "a%20b.png": "a b.png", "%E2%9D%A4/木.png": "❤/木.png", `maps\a.png`: "maps/a.png",
		"./maps/../a+b#1.png": "a+b#1.png", "100%.png": "100%.png", "raw%20name.png": "raw%20name.png",
	} {
		folder := t.TempDir()
		d := triangle().textured(uri).set("buffers/0/uri", `"my%%20data.BIN"`)
		write(t, folder, name, redPNG)
		write(t, folder, "my data.BIN", d.binary)
		path := write(t, folder, "Модель 1.GLB", d.text())
		m, err := LoadModel(path)
		expect.NoError(t, err)
		expect.Equal(t, m.Path, path)
		expect.Equal(t, colorTexture(m).Path(), "")
	}
}

func TestAURICannotLeaveTheRoot(t *testing.T) {
	folder := t.TempDir()
	outside := write(t, folder, "a.png", redPNG)
	refuse := func(uri, advice string) {
		t.Helper()
		path := write(t, folder, "models/m.glb", triangle().textured(uri).glb())
		_, err := LoadModel(path)
		expect.Error(t, err, path, "image 0", advice)
	}
	for _, uri := range []string{"../a.png", "%2E%2E%2Fa.png", `..\a.png`, "x/../../a.png"} {
		refuse(uri, "Library on a higher folder")
	}
	for _, uri := range []string{outside, "file://" + outside, "https://example.invalid/a.png", "//example.invalid/a.png", `C:\a.png`} {
		refuse(uri, "absolute and network URIs")
	}
	if err := os.Symlink(outside, filepath.Join(folder, "models", "link.png")); err != nil {
		t.Skip("this system makes no links:", err)
	}
	refuse("link.png", "Library on a higher folder")
}

func TestAFileOverTheLimitIsNotRead(t *testing.T) {
	path := write(t, t.TempDir(), "huge.glb", nil)
	expect.NoError(t, os.Truncate(path, document.MaxFileBytes+1))
	_, err := LoadModel(path)
	expect.Error(t, err, path, "limit")
	_, err = LoadTexture(filepath.Dir(path))
	expect.Error(t, err, "folder")
	_, err = LoadModel(path + "x")
	expect.Error(t, err, path)
	expect.Equal(t, errors.Is(err, fs.ErrNotExist), true)
}

func TestAFileIsLoadedAgainOnlyWhenItChanges(t *testing.T) {
	t.Chdir(t.TempDir())
	path := write(t, ".", "m.glb", triangle().glb())
	first := must(LoadModel(path))
	expect.Same(t, must(LoadModel(must(filepath.Abs(path)))), first)

	expect.NoError(t, os.Chtimes(path, time.Time{}, time.Unix(1e9, 0)))
	touched := must(LoadModel(path))
	expect.NotEqual(t, touched, first)

	write(t, ".", path, character().glb())
	expect.NoError(t, os.Chtimes(path, time.Time{}, time.Unix(1e9, 0)))
	expect.Equal(t, len(must(LoadModel(path)).Clips), 1)
	runtime.KeepAlive(touched)

	texture := must(LoadTexture(write(t, ".", "a.png", redPNG)))
	expect.Same(t, must(LoadTexture("./a.png")), texture)
	expect.Equal(t, texture.WithSampler(Sampler{WrapU: Clamp}).Path(), "a.png")
}

func TestAnUnusedModelIsFreedUnlessALibraryHasIt(t *testing.T) {
	folder := t.TempDir()
	path := write(t, folder, "m.glb", character().glb())
	library := NewLibrary(os.DirFS(folder))
	loose := weak.Make(must(LoadModel(path)))
	kept := weak.Make(must(library.Model("m.glb")))
	runtime.GC()
	expect.Same(t, loose.Value(), nil)
	expect.Same(t, kept.Value(), must(library.Model("./m.glb")))
	checkModel(t, must(LoadModel(path)))
}

// slowFS counts the files opened, and takes long enough for other goroutines to ask for the same ones.
type slowFS struct {
	fstest.MapFS
	opened atomic.Int32
}

func (s *slowFS) Open(name string) (fs.File, error) {
	s.opened.Add(1)
	time.Sleep(5 * time.Millisecond)
	return s.MapFS.Open(name)
}

func TestALibraryReadsEachFileOnceAndForgetsFailures(t *testing.T) {
	model := &fstest.MapFile{Data: triangle().textured("../textures/a.png").glb()}
	files := &slowFS{MapFS: fstest.MapFS{"models/a.glb": model, "models/b.glb": model, "top.glb": model}}
	library := NewLibrary(files)
	_, err := library.Model("models/a.glb")
	expect.Error(t, err, "models/a.glb", "../textures/a.png")
	_, err = library.Model("top.glb")
	expect.Error(t, err, "outside the Library")
	_, err = library.Texture("../a.png")
	expect.Error(t, err, "outside the Library")

	files.MapFS["textures/a.png"] = &fstest.MapFile{Data: redPNG}
	files.opened.Store(0)
	var models [8]*Model
	var loading sync.WaitGroup
	for i := range models {
		loading.Go(func() { models[i] = must(library.Model([]string{"models/a.glb", "models/b.glb"}[i%2])) })
	}
	loading.Wait()
	texture := must(library.Texture("textures/a.png"))
	for i, m := range models {
		expect.Same(t, m, models[i%2])
		expect.Same(t, colorTexture(m).Image(), texture.Image())
	}
	expect.Equal(t, files.opened.Load(), 3)
	expect.Equal(t, texture.Path(), "textures/a.png")
}

func TestAnEscapedColonAndAnEndlessCameraLoad(t *testing.T) {
	model := triangle().textured("char%3Askin.png").set("cameras", `[{"type": "perspective", "perspective": {"yfov": 1, "znear": 1, "zfar": 1e308}}]`).set("nodes/0/camera", "0")
	var picture bytes.Buffer
	expect.NoError(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 1, 1))))
	_, err := NewLibrary(fstest.MapFS{"a.glb": {Data: model.glb()}, "char:skin.png": {Data: picture.Bytes()}}).Model("a.glb")
	expect.NoError(t, err)
}

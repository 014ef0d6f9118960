package soak

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"strings"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	modelPath  = "pyramid.gltf"
	prefabPath = "lantern.json"
	levelPath  = "level.json"
)

// files is the folder that a sandbox loads from, and what the last good version of each file says.
type files struct {
	folder    fstest.MapFS
	version   int     // how often any has changed
	height    float32 // of the pyramid
	intensity float32 // of the lantern's lamp
}

// entry is one of the objects in the level's file.
type entry struct {
	name     string
	position mgl32.Vec3
	instance bool // of the lantern
}

func newFiles() *files {
	f := &files{folder: fstest.MapFS{}}
	f.writeModel(1)
	f.writePrefab(1)
	f.write(levelPath, levelText(nil))
	return f
}

func (f *files) write(path, text string) {
	f.folder[path] = &fstest.MapFile{Data: []byte(text)}
	f.version++
}

func (f *files) writeModel(height float32) {
	f.height = height
	f.write(modelPath, modelText(height))
}

func (f *files) writePrefab(intensity float32) {
	f.intensity = intensity
	f.write(prefabPath, prefabText(intensity))
}

// modelText is a low pyramid of four triangles, whose first corner is its top.
func modelText(height float32) string {
	top := mgl32.Vec3{0, height, 0}
	a := mgl32.Vec3{2, 0, 1.5}
	b := mgl32.Vec3{0, 0, -2.5}
	c := mgl32.Vec3{-2, 0, 1.5}
	data := valueOf(binary.Append(nil, binary.LittleEndian, []mgl32.Vec3{top, a, b, top, b, c, top, c, a, a, c, b}))
	return fmt.Sprintf(`{"asset": {"version": "2.0"}, "nodes": [{"name": "Pyramid", "mesh": 0}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 12}],
		"bufferViews": [{"buffer": 0, "byteLength": 144}],
		"buffers": [{"byteLength": 144, "uri": "data:application/octet-stream;base64,%s"}]}`, base64.StdEncoding.EncodeToString(data))
}

func sceneText(objects ...string) string {
	return `{"format": "facet-scene", "version": 2, "objects": [` + strings.Join(objects, ",\n") + "]}"
}

// prefabText is a lantern: a post, and a lamp that hangs from it by a hinge.
func prefabText(intensity float32) string {
	return sceneText(
		`{"name": "Post", "scripts": [{"type": "Actor", "fields": {"Friend": "Lamp", "Model": {"file": "pyramid.gltf"}}}]}`,
		fmt.Sprintf(`{"name": "Lamp", "parent": "Post", "position": [1, 0, 0], "scripts": [{"type": "Actor"}], "components": {
			"Light": {"Intensity": %v}, "Rigidbody": {}, "Joints": {"List": [{"Kind": "Hinge", "Other": "Post", "Axis": [0, 0, 1]}]}}}`, intensity),
	)
}

func levelText(entries []entry, more ...string) string {
	var objects []string
	for _, e := range entries {
		rest := `"scripts": [{"type": "Actor"}], "components": {"Collider": {"Shape": "Mesh", "Model": {"file": "pyramid.gltf"}}}`
		if e.instance {
			rest = `"prefab": "lantern.json"`
		}
		x, y, z := e.position.Elem()
		objects = append(objects, fmt.Sprintf(`{"name": %q, "position": [%v, %v, %v], %s}`, e.name, x, y, z, rest))
	}
	return sceneText(append(objects, more...)...)
}

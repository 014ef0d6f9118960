package document

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/transform"
)

type tuning struct {
	Low, High float32
	Target    *facade.GameObject
}

type door struct {
	facade.MonoBehaviour
	Speed   float32 `save:"was=Pace"`
	Target  *facade.GameObject
	Other   facade.Component
	Tuning  tuning
	Steps   []int
	Prices  map[string]int
	Look    *asset.Material
	Spawned *facade.Prefab
	File    string
}

type creak struct {
	facade.MonoBehaviour
	Volume float32
}

var (
	doorPart  = Part{Name: "Door", IsScript: true}
	lightPart = Part{Name: "Light"}
)

const handlePrefab = `{"format": "facet-scene", "version": 2, "relativePaths": true, "objects": [
  {"name": "Handle", "scripts": [{"type": "Door", "fields": {"Speed": 3, "Target": "Knob"}}]},
  {"name": "Knob", "parent": "Handle", "position": [0, 0, 1], "components": {"Light": {"Type": "Point", "Range": 2}}}
]}`

const doorPrefab = `{"format": "facet-scene", "version": 2, "relativePaths": true, "objects": [
  {"name": "Door", "components": {"Light": {"Type": "Point", "Range": 4}},
   "scripts": [{"type": "Door", "fields": {"Speed": 1, "Tuning": {"Low": 1, "High": 2}, "Steps": [1, 2]}}, {"type": "Door", "fields": {"Speed": 2}}]},
  {"name": "Frame", "parent": "Door", "siblingIndex": 1, "position": [1, 0, 0]},
  {"name": "Handle", "parent": "Door", "prefab": "handle.json", "position": [0, 1, 0]}
]}`

const room = `// A room.
{
  "format": "facet-scene",
  "version": 2,
  "relativePaths": true,
  "assets": {
    "materials": {
      "Red": {"Color": [1, 0, 0]}, // as blood
      "Blue": {"Color": [0, 0, 1]}
    }
  },
  "objects": [
    // The walls come first.
    {
      "name": "Room",
      "position": [1.0, 2.50, 3] // off centre
    },
    {
      "name": "wall",
      "parent": "Room",
      "rotation": [0, 0.70710677, 0, 0.70710677],
      "components": {
        "MeshRenderer": {"Mesh": {"primitive": "Cube"}, "Material": {"id": "Red"}},
        "Light": {
          /* dim */ "Intensity": 0.5,
          "Color": [
            1, // red
            0.5,
            0.25
          ]
        },
      },
    },
    {"name": "Gate", "parent": "Room", "prefab": "prefabs/door.json", "degrees": [0, 270, 0]},
    {
      "name": "Guard",
      "scripts": [
        {
          "type": "Door",
          "fields": {
            "Pace": 7,
            "Target": "wall",
            "Other": {"object": "Gate", "script": 1},
            "Tuning": {
              "Target": "Gate/Handle/Knob"
            },
            "Steps": [
              1,
              2,
              3
            ],
            "Prices": {"a": 1}
          }
        }
      ]
    }
  ]
}
`

func newGame(options ...facade.Option) *facade.Scene {
	scene := facade.NewScene(append(options, facade.WithScript[*door]("Door"), facade.WithScript[*creak]("Creak"))...)
	scene.SetEditing(true)
	return scene
}

func write(t expect.T, path, text string) {
	t.Helper()
	expect.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
	expect.NoError(t, os.WriteFile(path, []byte(text), 0o666))
}

func read(t expect.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	expect.NoError(t, err)
	return string(text)
}

// writeLevel returns the path of a scene file that has the prefabs beside it.
func writeLevel(t expect.T, folder, text string) string {
	write(t, filepath.Join(folder, "prefabs", "door.json"), doorPrefab)
	write(t, filepath.Join(folder, "prefabs", "handle.json"), handlePrefab)
	write(t, filepath.Join(folder, "level.json"), text)
	return filepath.Join(folder, "level.json")
}

func openPath(t *testing.T, path string, options ...facade.Option) *Document {
	t.Helper()
	scene := newGame(options...)
	t.Cleanup(scene.Close)
	d, err := Open(scene, path)
	expect.NoError(t, err)
	return d
}

func open(t *testing.T, text string) *Document {
	t.Helper()
	return openPath(t, writeLevel(t, t.TempDir(), text))
}

func sceneOf(entries ...string) string {
	return "{\"format\": \"facet-scene\", \"version\": 2, \"relativePaths\": true, \"objects\": [\n  " + strings.Join(entries, ",\n  ") + "\n]}"
}

func objectOf(t expect.T, d *Document, id string) *facade.GameObject {
	t.Helper()
	o, err := d.object(id)
	expect.NoError(t, err)
	return o.Object
}

func doorOf(t expect.T, d *Document, id string) *door {
	t.Helper()
	return facade.GetComponent[*door](objectOf(t, d, id))
}

func childrenOf(d *Document, id string) []string {
	o, _ := d.Find(id)
	return d.liveChildren(o)
}

func poseAt(x, y, z float32) transform.Pose {
	pose := transform.IdentityPose()
	pose.Position = mgl32.Vec3{x, y, z}
	return pose
}

// changes makes an edit, and returns the lines from the first that it changes to the last, with "-" or "+" and without their indentation.
func changes(t expect.T, d *Document, edit func() error) (lines []string) {
	t.Helper()
	before := strings.Split(string(d.Text()), "\n")
	expect.NoError(t, edit())
	after := strings.Split(string(d.Text()), "\n")
	for len(before) > 0 && len(after) > 0 && before[0] == after[0] {
		before = before[1:]
		after = after[1:]
	}
	for len(before) > 0 && len(after) > 0 && before[len(before)-1] == after[len(after)-1] {
		before = before[:len(before)-1]
		after = after[:len(after)-1]
	}
	for _, line := range before {
		lines = append(lines, "-"+strings.TrimLeft(line, " "))
	}
	for _, line := range after {
		lines = append(lines, "+"+strings.TrimLeft(line, " "))
	}
	return lines
}

// describe returns all that the live objects have, as text.
func describe(t expect.T, d *Document) string {
	t.Helper()
	var text strings.Builder
	for _, o := range d.Objects() {
		fmt.Fprintln(&text, o.ID, o.Object.GetName(), o.Object.IsActive(), d.localPose(o), d.liveChildren(o))
		for _, part := range partsOf(d, o) {
			p, err := d.findPart(o.ID, part)
			expect.NoError(t, err)
			value := p.stored
			if renderer, is := value.Interface().(render.MeshRenderer); is && renderer.Material != nil {
				fmt.Fprint(&text, renderer.Material.Color) // It may be a prefab's own, which this file cannot name.
				renderer.Material = nil
				value = reflect.ValueOf(&renderer).Elem()
			}
			if p.script != nil {
				fmt.Fprint(&text, p.script.(interface{ IsEnabled() bool }).IsEnabled())
			}
			encoded, err := d.file.Encode(value.Addr().Interface())
			expect.NoError(t, err)
			fmt.Fprintln(&text, " ", part, strings.Join(strings.Fields(string(encoded)), " "))
		}
	}
	return text.String()
}

func partsOf(d *Document, o facade.FileObject) (parts []Part) {
	for _, t := range d.types {
		if !t.IsScript && d.componentOf(o.Object, t.Type) != nil {
			parts = append(parts, Part{Name: t.Name})
		}
	}
	counts := map[string]int{}
	for _, c := range facade.GetComponents[facade.Component](o.Object) {
		if i := slices.IndexFunc(d.types, func(t facade.FileComponent) bool { return t.Type == reflect.TypeOf(c) }); i >= 0 {
			name := d.types[i].Name
			parts = append(parts, Part{name, true, counts[name]})
			counts[name]++
		}
	}
	return parts
}

// expectAsLoaded checks the live objects against those of a scene that loads the text afresh.
func expectAsLoaded(t expect.T, d *Document) {
	t.Helper()
	scene := newGame()
	defer scene.Close()
	file, err := scene.OpenText(d.paths.name, d.Text())
	expect.NoError(t, err)
	expect.Equal(t, file.Problems(), nil)
	fresh := &Document{scene: scene, file: file, types: d.types, text: d.text}
	if live, loaded := describe(t, d), describe(t, fresh); live != loaded {
		t.Fatalf("the live scene has\n%s\na fresh one has\n%s\nof the text\n%s", live, loaded, d.Text())
	}
}

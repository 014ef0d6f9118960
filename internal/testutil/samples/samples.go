// Package samples gives tests the public glTF models, and the values that three.js computed for them.
// The files stay outside the project, in the folder that FACET_GLTF_SAMPLES names. Levels and a kit have folders of their own.
package samples

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

const folderVariable = "FACET_GLTF_SAMPLES"

// Expected is one file's entry in expected.json.
type Expected struct {
	SHA256, Generator                   string
	ExtensionsRequired, ValidatorErrors []string
	// If Loads is false, Error has three.js's reason and the later fields are empty.
	Loads bool
	Error string
	// Scene is the default scene, which the totals are for.
	Scene                              int
	Triangles, Lines, Points, Vertices int
	// Joints counts distinct nodes over all skins, and SkinJoints each skin's.
	Joints          int
	SkinJoints      []int
	Cameras         int
	HasMorphTargets bool
	// Scenes is empty unless there are several.
	Scenes []Scene
	Rest   Pose
	Clips  []Clip
}

// Scene is the size of one scene at rest.
type Scene struct {
	Triangles int
	Min, Max  mgl32.Vec3
}

// Pose is where the vertices are, after skinning and morphs.
type Pose struct {
	Min, Max, Centroid mgl32.Vec3
	// Probes has the last vertex of a node's first primitive, by the node's number in the file.
	Probes map[int]mgl32.Vec3
	// WithoutMorph, for a file with morphs, has Min, Max and Centroid with every weight at 0.
	WithoutMorph *Pose
}

// Clip is one animation. Only a few have Samples.
type Clip struct {
	Name     string
	Duration float32
	Samples  []Sample
}

// Sample is the pose while only one clip plays, without looping.
type Sample struct {
	Fraction, Time float32
	Pose
}

// Path returns where a sample is, given a name such as "Fox/glTF-Binary/Fox.glb". Without the folder it skips the test.
func Path(t testing.TB, name string) string {
	t.Helper()
	return inFolder(t, folderVariable, "public glTF samples", name)
}

// Each runs a subtest for every file in expected.json. Without the folder it skips the test.
func Each(t *testing.T, test func(t *testing.T, path string, want Expected)) {
	t.Helper()
	text, err := os.ReadFile(Path(t, "expected.json"))
	if err != nil {
		t.Fatal(err)
	}
	var expected struct{ Models map[string]Expected }
	if err := json.Unmarshal(text, &expected); err != nil {
		t.Fatalf("expected.json: %v", err)
	}
	if len(expected.Models) == 0 {
		t.Fatal("expected.json lists no models")
	}
	for _, name := range slices.Sorted(maps.Keys(expected.Models)) {
		t.Run(name, func(t *testing.T) { test(t, Path(t, name), expected.Models[name]) })
	}
}

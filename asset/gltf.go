package asset

import (
	"fmt"
	"image"
	"slices"
	"unsafe"

	"github.com/facet/facet/asset/internal/document"
)

// loader turns one glTF document into a Model.
type loader struct {
	file   *document.Document
	files  *document.Files
	budget *document.Budget
	model  Model
	// nodeIndices takes a node's index in the file to its index in model.Nodes, where parents come first.
	nodeIndices []int

	// These are keyed by the file's indices, so that each thing is built once, and only if it is used.
	meshes    map[int]*meshParts
	materials map[int]*Material
	textures  map[int]*Texture
	images    map[int]*image.NRGBA
	timelines timelines

	imageFiles    *cache[imageFile]   // other loads may share it
	chargedImages map[*imageFile]bool // those that this load's budget has been charged for
}

func decodeModel(path string, data []byte, files *document.Files, imageFiles *cache[imageFile]) (*Model, error) {
	file, err := document.Parse(data, files)
	if err != nil {
		return nil, err
	}
	l := &loader{
		file:          file,
		files:         files,
		budget:        &files.Budget,
		model:         Model{Path: path, origin: &origin{}},
		meshes:        map[int]*meshParts{},
		materials:     map[int]*Material{},
		textures:      map[int]*Texture{},
		images:        map[int]*image.NRGBA{},
		timelines:     timelines{byAccessor: map[int]timeline{}, byContent: map[string]timeline{}},
		imageFiles:    imageFiles,
		chargedImages: map[*imageFile]bool{},
	}

	steps := []func() error{
		l.orderNodes,
		l.readPose,
		l.readSkins,
		l.readParts,
		l.readCameras,
		l.readLights,
		l.readClips,           // it needs the parts' counts of morph weights
		l.computeRestMatrices, // a skewed matrix is kept only if no clip moves its node
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	model, err := l.splitScenes()
	if err != nil {
		return nil, err
	}
	model.origin.record(model)
	return model, nil
}

// buildOnce builds the entry of one of the file's lists that an index refers to, unless built has it already.
// The kind names the list in errors.
func buildOnce[Source, T any](
	built map[int]T, list []Source, kind string, index *int, build func(*Source) (T, error),
) (value T, err error) {
	source, err := document.At(list, kind, index)
	if err != nil {
		return value, err
	}
	if value, known := built[*index]; known {
		return value, nil
	}
	value, err = build(source)
	if err != nil {
		return value, fmt.Errorf("%s %d: %w", kind, *index, err)
	}
	built[*index] = value
	return value, nil
}

// wrapError says where in the file an error arose. It returns nil for nil.
func wrapError(place string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", place, err)
}

// label names one of the file's things in an error.
func label(kind string, index int, name string) string {
	if name == "" {
		return fmt.Sprintf("%s %d", kind, index)
	}
	return fmt.Sprintf("%s %d %.60q", kind, index, name)
}

// valueOr returns an optional field's value, or its default.
func valueOr[T any](given *T, fallback T) T {
	if given == nil {
		return fallback
	}
	return *given
}

// copyIfGiven copies an optional list of numbers over its default, and checks its length.
func copyIfGiven(into []float32, name string, given []float32) error {
	if len(given) != 0 && len(given) != len(into) {
		return fmt.Errorf("its %s has %d numbers, not %d", name, len(given), len(into))
	}
	copy(into, given)
	return nil
}

func finite(numbers ...float32) bool {
	// Only a NaN or an infinity leaves anything but 0 when it is taken from itself.
	return !slices.ContainsFunc(numbers, func(x float32) bool { return x-x != 0 })
}

// asVectors views numbers as vectors, without copying.
func asVectors[V ~[2]float32 | ~[3]float32 | ~[4]float32 | ~[16]float32](numbers []float32) []V {
	var v V
	return unsafe.Slice((*V)(unsafe.Pointer(unsafe.SliceData(numbers))), len(numbers)/len(v))
}

package asset

import (
	"fmt"
	"image"
	"slices"
	"unsafe"

	"github.com/facet/facet/asset/internal/document"
)

// loader turns one document into a Model. Its maps go by the file's numbers, so that each thing is built once, and only if it is used.
type loader struct {
	file   *document.Document
	files  *document.Files
	budget *document.Budget
	model  Model
	// places has each of the file's nodes' place in model.Nodes.
	places []int

	meshes     map[int]*meshParts
	materials  map[int]*Material
	textures   map[int]*Texture
	images     map[int]*image.NRGBA
	imageFiles *cache[imageFile]
	paidImages map[*imageFile]bool
	timelines  timelines
}

func decodeModel(path string, data []byte, files *document.Files, imageFiles *cache[imageFile]) (*Model, error) {
	file, err := document.Parse(data, files)
	if err != nil {
		return nil, err
	}
	l := &loader{
		file: file, files: files, budget: &files.Budget, model: Model{Path: path},
		meshes: map[int]*meshParts{}, materials: map[int]*Material{}, textures: map[int]*Texture{},
		images: map[int]*image.NRGBA{}, imageFiles: imageFiles, paidImages: map[*imageFile]bool{},
		timelines: timelines{byAccessor: map[int]timeline{}, byContent: map[string]timeline{}},
	}
	// Clips need the parts' weight counts, and a node's rest matrix depends on whether a clip moves it.
	for _, step := range []func() error{l.orderNodes, l.readPose, l.readSkins, l.readParts, l.readCameras, l.readClips, l.placeNodes} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return l.splitScenes()
}

// once builds what the file calls by a kind and a number, unless it is in built already.
func once[Source, T any](built map[int]T, list []Source, kind string, index *int, build func(*Source) (T, error)) (value T, err error) {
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

// within says where an error arose, if there is one.
func within(place string, err error) error {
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

func valueOr[T any](given *T, usual T) T {
	if given == nil {
		return usual
	}
	return *given
}

// override copies a list that the file may give over its default.
func override(into []float32, name string, given []float32) error {
	if len(given) != 0 && len(given) != len(into) {
		return fmt.Errorf("its %s has %d numbers, not %d", name, len(given), len(into))
	}
	copy(into, given)
	return nil
}

func finite(numbers ...float32) bool {
	return !slices.ContainsFunc(numbers, func(x float32) bool { return x-x != 0 })
}

// vectors views numbers as vectors, without copying.
func vectors[V ~[2]float32 | ~[3]float32 | ~[4]float32 | ~[16]float32](numbers []float32) []V {
	var v V
	return unsafe.Slice((*V)(unsafe.Pointer(unsafe.SliceData(numbers))), len(numbers)/len(v))
}

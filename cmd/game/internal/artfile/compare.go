package artfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image/color"
	"image/png"
	"io/fs"
	"maps"
	"path"
	"slices"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
)

// contents is what a file means. Files are compared by that and not by their bytes,
// because some processors fuse a multiply and an add, and so round differently.
type contents struct {
	names     []string
	numbers   []float32
	tolerance float32
}

var decoders = map[string]func([]byte) (contents, error){".glb": decodeModel, ".png": decodeIcon, ".wav": decodeSound}

// Compare returns an error for each model, icon and sound that is missing from some files, left over in them, or out of date.
func (s Set) Compare(committed fs.FS) error {
	fresh, err := s.Encode()
	if err != nil {
		return err
	}
	var problems []error
	for _, name := range slices.Sorted(maps.Keys(fresh)) {
		if err := compareFile(committed, name, fresh[name]); err != nil {
			problems = append(problems, fmt.Errorf("%s: %w; run go generate", name, err))
		}
	}
	err = fs.WalkDir(committed, ".", func(name string, _ fs.DirEntry, err error) error {
		if decoders[path.Ext(name)] != nil && s[name] == nil {
			problems = append(problems, fmt.Errorf("%s: the generator does not make it; delete it", name))
		}
		return err
	})
	return errors.Join(append(problems, err)...)
}

func compareFile(committed fs.FS, name string, data []byte) error {
	decode := decoders[path.Ext(name)]
	fresh, err := decode(data)
	if err != nil {
		return err
	}
	data, err = fs.ReadFile(committed, name)
	if err != nil {
		return err
	}
	old, err := decode(data)
	if err != nil {
		return err
	}
	near := func(a, b float32) bool { return mgl32.Abs(a-b) <= fresh.tolerance }
	if !slices.Equal(old.names, fresh.names) || !slices.EqualFunc(old.numbers, fresh.numbers, near) {
		return errors.New("it is not what the generator gives")
	}
	return nil
}

func decodeModel(data []byte) (contents, error) {
	model, err := asset.NewLibrary(fstest.MapFS{"a.glb": {Data: data}}).Model("a.glb")
	if err != nil {
		return contents{}, err
	}
	c := contents{tolerance: 1e-4}
	for _, part := range model.Parts {
		c.numbers = append(c.numbers, part.Material.Emissive[:]...)
		mesh := part.Mesh.Data()
		for _, i := range mesh.Indices {
			c.numbers = append(c.numbers, mesh.Positions[i][:]...)
			c.numbers = append(c.numbers, mesh.Colors[i][:]...)
			if influences := mesh.Influences[0]; len(influences) > 0 {
				c.numbers = append(c.numbers, float32(influences[i].Joints[0]))
			}
		}
	}
	for _, node := range model.Nodes {
		c.names = append(c.names, node.Name)
		c.numbers = append(c.numbers, node.Rest[:]...)
	}
	for _, clip := range model.Clips {
		c.names = append(c.names, clip.Name)
		for _, track := range clip.Tracks {
			c.names = append(c.names, model.Nodes[track.Node].Name)
			c.numbers = append(c.numbers, track.Times...)
			c.numbers = append(c.numbers, track.Values...)
		}
	}
	return c, nil
}

func decodeIcon(data []byte) (contents, error) {
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return contents{}, err
	}
	c := contents{tolerance: 1}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			pixel := color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA)
			c.numbers = append(c.numbers, float32(pixel.R), float32(pixel.G), float32(pixel.B), float32(pixel.A))
		}
	}
	return c, nil
}

// decodeSound reads the header as if it were samples too.
func decodeSound(data []byte) (contents, error) {
	words := make([]int16, len(data)/2)
	_, err := binary.Decode(data, binary.LittleEndian, words)
	c := contents{tolerance: 1}
	for _, word := range words {
		c.numbers = append(c.numbers, float32(word))
	}
	return c, err
}

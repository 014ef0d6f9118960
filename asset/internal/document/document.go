// Package document reads the layers of glTF beneath the model: the container, the JSON, URIs, buffers and accessors.
// It trusts no number in a file.
package document

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
)

// Document is a parsed file. It reads buffers when they are first needed.
type Document struct {
	Schema
	files        *Files
	chunk        []byte // a GLB's binary chunk
	buffers      map[int][]byte
	floats       map[int][]float32
	decompressed map[int][]byte // by buffer view
}

// Parse reads a .gltf or a .glb, telling them apart by content.
func Parse(data []byte, files *Files) (*Document, error) {
	d := &Document{files: files, buffers: map[int][]byte{}, floats: map[int][]float32{}, decompressed: map[int][]byte{}}
	var err error
	if bytes.HasPrefix(data, []byte("glTF")) {
		data, d.chunk, err = splitGLB(data)
		if err != nil {
			return nil, err
		}
	}
	if err := d.Schema.decode(data); err != nil {
		return nil, err
	}
	return d, d.checkExtensions()
}

// At returns the entry that a file refers to by number.
func At[T any](list []T, kind string, index *int) (*T, error) {
	if index == nil {
		return nil, fmt.Errorf("no %s is given", kind)
	}
	if *index < 0 || *index >= len(list) {
		return nil, fmt.Errorf("there is no %s %d: the file has %d", kind, *index, len(list))
	}
	return &list[*index], nil
}

var errVersion1 = errors.New("this is glTF 1.0, which is not supported; convert it to glTF 2.0")

// splitGLB returns a GLB's JSON, and its binary chunk if it has one.
func splitGLB(data []byte) (text, chunk []byte, err error) {
	const (
		fileHeader  = 12
		chunkHeader = 8
	)
	word := binary.LittleEndian.Uint32
	if len(data) < fileHeader {
		return nil, nil, errors.New("the file is cut short, inside its GLB header")
	}
	version := word(data[4:])
	length := int64(word(data[8:]))
	switch {
	case version == 1:
		return nil, nil, errVersion1
	case version != 2:
		return nil, nil, fmt.Errorf("GLB version %d is not supported, only 2", version)
	case length > int64(len(data)):
		return nil, nil, fmt.Errorf("the file is cut short: it has %d bytes, and its header says %d", len(data), length)
	}

	data = data[fileHeader:max(length, fileHeader)]
	for i := 0; ; i++ {
		if i > 0 && len(data) < chunkHeader {
			return text, nil, nil // only the first chunk is required
		}
		if len(data) < chunkHeader || int64(word(data)) > int64(len(data)-chunkHeader) {
			return nil, nil, fmt.Errorf("GLB chunk %d is cut short", i)
		}
		kind := string(data[4:chunkHeader])
		body := data[chunkHeader:][:word(data)]
		switch {
		case i == 0 && kind != "JSON":
			return nil, nil, errors.New("the first GLB chunk is not JSON")
		case i == 0:
			text = bytes.TrimRight(body, "\x00") // some exporters pad with zeros instead of spaces
		case kind == "BIN\x00":
			return text, body, nil
		}
		data = data[chunkHeader+len(body):]
	}
}

// checkExtensions refuses a file that requires an extension which is not supported.
func (d *Document) checkExtensions() error {
	for _, name := range d.ExtensionsRequired {
		advice := "without that extension"
		switch name {
		case "KHR_materials_unlit", "KHR_materials_emissive_strength", "KHR_materials_pbrSpecularGlossiness",
			"KHR_texture_transform", "EXT_texture_webp", "KHR_lights_punctual",
			"KHR_mesh_quantization", "EXT_meshopt_compression", "KHR_meshopt_compression":
			continue
		case "KHR_materials_variants", "KHR_xmp_json_ld": // the model is whole without them
			continue
		case "KHR_draco_mesh_compression":
			advice = "without mesh compression, or with meshopt"
		default:
			if strings.Contains(name, "_texture_") {
				advice = "with PNG, JPEG or WebP textures"
			}
		}
		return fmt.Errorf("it requires the extension %.80q, which is not supported; export it again %s", name, advice)
	}
	return nil
}

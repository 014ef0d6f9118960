//go:build linux

package soak

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"strings"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems/replay"
)

func list(count int, entry string) string {
	return "[" + strings.Repeat(entry+",", count-1) + entry + "]"
}

// withFile loads a text that is padded with zeros to a length, which takes no room on disk.
func withFile(text string, length int64, load func(path string) error) error {
	if err := os.WriteFile("file", []byte(text), 0o666); err != nil {
		panic(err)
	}
	if err := os.Truncate("file", max(length, int64(len(text)))); err != nil {
		panic(err)
	}
	return load("file")
}

func sceneFileLimits() []limit {
	const head = `{"format": "facet-scene", "version": 2, "objects": `
	load := func(objects string) error { return withFile(head+objects+"}", 0, newScene().LoadFile) }
	loadTooManyValues := func() error {
		file, err := os.Create("file")
		if err != nil {
			panic(err)
		}
		defer file.Close()
		if _, err := io.CopyN(file, endless(head+"[", "0,"), 129<<20); err != nil {
			panic(err)
		}
		return newScene().LoadFile("file")
	}
	type bulky struct{ Rows [][1 << 16]byte }
	return []limit{
		{name: "scene file size", says: "512 MiB", fails: func() error { return withFile(head, 8<<30, newScene().LoadFile) }},
		{name: "scene stream size", says: "512 MiB", room: 1536, fails: func() error {
			return newScene().Load(endless(head, " "))
		}},
		{name: "scene values", says: "67108864", room: 192, fails: loadTooManyValues},
		{name: "scene nesting", says: "200 levels", tiny: true, fails: func() error { return load(strings.Repeat("[", 1<<20)) }},
		{name: "scene objects", says: "2097152", fails: func() error { return load(list(2_097_152+1, "{}")) }},
		{name: "prefab nesting", says: "32 deep", fails: func() error { return load(writePrefabs(head, 32+1, 1)) }},
		// Six small files, each with 32 instances of the next, make a billion objects.
		{name: "prefab objects", says: "2097152", tiny: true, fails: func() error { return load(writePrefabs(head, 7, 32)) }},
		{name: "prefab file size", says: "512 MiB", fails: func() error {
			return withFile(head, 8<<30, func(path string) error { return errorOf(newScene().LoadPrefab(path)) })
		}},
		{name: "reloaded level size", says: "512 MiB", fails: func() error {
			scene := newScene()
			if err := withFile(head+"[]}", 0, func(path string) error { return errorOf(scene.OpenFile(path)) }); err != nil {
				panic(err)
			}
			return withFile(head, 8<<30, scene.Reload)
		}},
		{name: "scene memory", says: "64 MiB", fails: func() error {
			file := head + `[{"components": {"Bulky": {"Rows": ` + list(100_000, "[]") + "}}}]}"
			return facade.NewScene(facade.WithData[bulky]("Bulky")).Load(strings.NewReader(file))
		}},
	}
}

// writePrefabs writes a chain of prefabs, each with some instances of the next. It returns the objects of a file that has the first.
func writePrefabs(head string, depth, instances int) string {
	for i := range depth {
		objects := `[{"name": "root"}`
		for j := 0; j < instances && i < depth-1; j++ {
			objects += fmt.Sprintf(`, {"name": "i%d", "parent": "root", "prefab": "%d.json"}`, j, i+1)
		}
		if err := os.WriteFile(fmt.Sprintf("%d.json", i), []byte(head+objects+"]}"), 0o666); err != nil {
			panic(err)
		}
	}
	return `[{"prefab": "0.json"}]`
}

func recordingLimits() []limit {
	const head = "facet-replay 1\narch amd64\nseed 7\n"
	const started = head + "hash 0980a81e5ac0903b\n1 dt=1ms\n"
	read := func(head string, line func(i int) string) func() error {
		return func() error {
			return errorOf(replay.Read(io.MultiReader(strings.NewReader(head), &pieces{next: line})))
		}
	}
	return []limit{
		{name: "recording frames", says: "4000000", room: 512, fails: read(started, func(i int) string { return fmt.Sprintln(i + 2) })},
		{name: "recording size", says: "256 MiB", fails: func() error {
			return errorOf(replay.Read(endless(head, "#"+strings.Repeat(" ", 999)+"\n")))
		}},
		{name: "recording line", says: "8192", fails: func() error { return errorOf(replay.Read(endless(head, "a"))) }},
		{name: "recording settings", says: "256", fails: read(head, func(i int) string { return fmt.Sprintf("set s%d \"\"\n", i) })},
		{name: "recording binds", says: "65536", fails: read(started, func(int) string { return "bind \"jump\" Space\n" })},
		{name: "recording labels", says: "65536", fails: read(started, func(int) string { return "label A \"a\"\n" })},
	}
}

// pngHead claims a square picture, and has none of it.
func pngHead(side uint32) string {
	chunk := []byte("IHDR")
	chunk = binary.BigEndian.AppendUint32(chunk, side)
	chunk = binary.BigEndian.AppendUint32(chunk, side)
	chunk = append(chunk, 8, 6, 0, 0, 0) // 8 bits a channel, in RGBA
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk))
	return "\x89PNG\r\n\x1a\n\x00\x00\x00\x0d" + string(chunk)
}

// wavHead is for 8-bit mono.
func wavHead(samples uint32) string {
	var head bytes.Buffer
	fields := []any{
		[]byte("RIFF"), 36 + samples,
		[]byte("WAVEfmt "), uint32(16), [2]uint16{1, 1}, [2]uint32{8000, 8000}, [2]uint16{1, 8},
		[]byte("data"), samples,
	}
	for _, field := range fields {
		_ = binary.Write(&head, binary.LittleEndian, field)
	}
	return head.String()
}

func assetFileLimits() []limit {
	loadModel := func(path string) error { return errorOf(asset.LoadModel(path)) }
	loadTexture := func(path string) error { return errorOf(asset.LoadTexture(path)) }
	gltf := func(members ...string) error {
		return withFile(`{"asset": {"version": "2.0"}, `+strings.Join(members, ", ")+"}", 0, loadModel)
	}
	hdr := func(resolution string) error {
		return withFile("#?RADIANCE\n\n"+resolution+"\n", 0, func(path string) error { return errorOf(asset.LoadPanorama(path)) })
	}
	zeros := func(count int) string {
		return fmt.Sprintf(`"accessors": [{"type": "VEC3", "componentType": 5126, "count": %d}]`, count)
	}
	mesh := func(primitives, morphs int) string {
		targets := ""
		if morphs > 0 {
			targets = `, "targets": ` + list(morphs, `{"POSITION": 0}`)
		}
		return `"meshes": [{"primitives": ` + list(primitives, `{"attributes": {"POSITION": 0}`+targets+"}") + "}]"
	}
	shown := func(times int) string { return `"nodes": ` + list(times, `{"mesh": 0}`) }
	return []limit{
		{name: "model file size", says: "limit", fails: func() error { return withFile("{", 1<<30+1, loadModel) }},
		{name: "model values", says: "4194304", fails: func() error { return gltf(`"nodes": ` + list(4_194_304+1, "0")) }},
		{name: "model nodes", says: "nodes pass the limit", fails: func() error {
			return gltf(`"nodes": ` + list(262_144+1, "{}"))
		}},
		{name: "model scenes", says: "scenes pass the limit", fails: func() error {
			return gltf(`"scenes": ` + list(4096+1, "{}"))
		}},
		{name: "model joints", says: "joints pass the limit", fails: func() error {
			return gltf(`"nodes": [{}]`, `"skins": [{"joints": `+list(4096+1, "0")+"}]")
		}},
		{name: "model vertices", says: "16777216", tiny: true, fails: func() error {
			return gltf(zeros(1<<30), mesh(1, 0), shown(1))
		}},
		{name: "model morphs", says: "morph targets", fails: func() error {
			return gltf(zeros(3), mesh(1, asset.MaxMorphs+1), shown(1))
		}},
		{name: "model parts", says: "parts pass the limit", fails: func() error {
			return gltf(zeros(3), mesh(1000, 0), shown(1100))
		}},
		{name: "model weights", says: "weights pass the limit", fails: func() error {
			return gltf(zeros(3), mesh(1, 1000), shown(1100))
		}},
		{name: "model expansion", says: "decoded data", room: 512, fails: func() error {
			return gltf(zeros(3_000_000), mesh(100, 10), shown(1))
		}},
		{name: "picture side", says: "16384", fails: func() error { return withFile(pngHead(16_384+1), 0, loadTexture) }},
		{name: "picture expansion", says: "decoded data", fails: func() error { return withFile(pngHead(16_384), 0, loadTexture) }},
		{name: "WebP expansion", says: "decoded data", fails: func() error {
			// A lossless picture has its sides, less one, in 14 bits each.
			return withFile("RIFF\x12\x00\x00\x00WEBPVP8L\x05\x00\x00\x00\x2F\xFF\xFF\xFF\x0F\x00", 0, loadTexture)
		}},
		{name: "meshopt expansion", says: "decoded data", fails: func() error {
			return gltf(`"accessors": [{"bufferView": 0, "type": "VEC3", "componentType": 5126, "count": 3}]`,
				`"bufferViews": [{"byteLength": 1200000000, "extensions": {"EXT_meshopt_compression":
					{"byteLength": 1, "mode": "ATTRIBUTES", "count": 100000000, "byteStride": 12}}}]`,
				`"buffers": [{"byteLength": 1, "uri": "data:,%A0"}]`, mesh(1, 0), shown(1))
		}},
		{name: "panorama size", says: "8192x4096", fails: func() error { return hdr("-Y 30000 +X 60000") }},
		{name: "panorama expansion", says: "decoded data", fails: func() error { return hdr("-Y 4096 +X 8192") }},
		{name: "height map file", says: "2049", fails: func() error {
			return withFile(pngHead(1<<16), 0, func(path string) error { return errorOf(asset.LoadHeightMap(path)) })
		}},
		{name: "shader file", says: "262144", tiny: true, fails: func() error {
			return withFile("", 1<<30, func(path string) error { return errorOf(asset.LoadShader(path)) })
		}},
		{name: "font file", says: "1073741824", fails: func() error {
			return withFile("", 1<<30+1, func(path string) error { return errorOf(asset.LoadFont(path)) })
		}},
		{name: "sound parts", says: "4096 joined", fails: func() error {
			return withFile(strings.Repeat(wavHead(2)+"ab", 4096+1), 0, func(path string) error { return errorOf(asset.LoadSound(path)) })
		}},
		{name: "sound file", says: "limit", room: 64, fails: func() error {
			const samples = 1<<26 + 2
			return withFile(wavHead(samples), 44+samples, func(path string) error { return errorOf(asset.LoadSound(path)) })
		}},
	}
}

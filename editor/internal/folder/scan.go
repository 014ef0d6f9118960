package folder

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/facet/facet/internal/format/jsonc"
)

const (
	format = "facet-scene"
	// maxVisited bounds the search, as a scene file may lie in a home folder.
	maxVisited = 100_000
	// maxPrefabBytes keeps large data files from being read only to be turned down.
	maxPrefabBytes = 16 << 20
)

// entry is a model or a prefab.
type entry struct {
	path     string // on the disk
	relative string // from the scene's folder, with slashes
}

// verdict says whether a file of a size and a time is a prefab.
type verdict struct {
	size     int64
	modified time.Time
	isPrefab bool
}

// scanner lists the files that can be placed. It reads a file again only once that has changed.
type scanner struct {
	scenePath string
	verdicts  map[string]verdict
}

// IsModel reports whether a file is named as a model is.
func IsModel(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".glb" || extension == ".gltf"
}

// scan leaves out what is hidden or cannot be read. It reports false if there were too many files to look at all.
func (s *scanner) scan() (entries []entry, whole bool) {
	root := filepath.Dir(s.scenePath)
	visited := 0
	_ = fs.WalkDir(os.DirFS(root), ".", func(name string, file fs.DirEntry, err error) error {
		visited++
		path := filepath.Join(root, filepath.FromSlash(name))
		switch {
		case visited > maxVisited:
			return fs.SkipAll
		case err != nil || name == ".":
		case strings.HasPrefix(file.Name(), "."):
			if file.IsDir() {
				return fs.SkipDir
			}
		case !file.IsDir() && (IsModel(path) || s.isPrefab(path)):
			entries = append(entries, entry{path, name})
		}
		return nil
	})
	return entries, visited <= maxVisited
}

func (s *scanner) isPrefab(path string) bool {
	if !strings.EqualFold(filepath.Ext(path), ".json") || path == s.scenePath {
		return false
	}
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxPrefabBytes {
		return false
	}
	known := s.verdicts[path]
	if known.size != info.Size() || !known.modified.Equal(info.ModTime()) {
		text, _ := os.ReadFile(path) // What cannot be read is no prefab.
		known = verdict{info.Size(), info.ModTime(), hasOneRoot(text)}
		s.verdicts[path] = known
	}
	return known.isPrefab
}

// hasOneRoot is true of a broken scene file too, so that it stays listed and placing it tells what is wrong.
func hasOneRoot(text []byte) bool {
	file, err := jsonc.Read(bytes.NewReader(text))
	if err != nil {
		return bytes.Contains(text, []byte(`"`+format+`"`))
	}
	objects := member(file, "objects", jsonc.Array)
	if objects.Missing() || !holds(member(file, "format", jsonc.String), format) {
		return false
	}
	roots := 0
	for _, o := range objects.Elements() {
		if member(o, "parent", jsonc.String).Missing() {
			roots++
		}
	}
	return roots == 1
}

func holds(v jsonc.Value, text string) bool {
	return !v.Missing() && strings.EqualFold(string(v.Bytes()), text)
}

// member returns an object's value for a key, if that is of a kind.
func member(object jsonc.Value, key string, kind jsonc.Kind) (found jsonc.Value) {
	if object.Kind() != jsonc.Object {
		return found
	}
	for name, value := range object.Members() {
		if holds(name, key) && value.Kind() == kind {
			found = value
		}
	}
	return found
}

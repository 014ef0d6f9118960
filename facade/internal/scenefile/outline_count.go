package scenefile

import (
	"github.com/facet/facet/internal/assetfile"
	"github.com/facet/facet/internal/format/jsonc"
)

// This file counts a file's objects before its outline is made, since a few small prefabs within each other can stand for billions.

// countedFile is a file that another refers to, and the number of objects that it stands for.
type countedFile struct {
	file    *File
	err     error
	objects int
}

// readIncluded returns a prefab or a level, which a load parses only once.
func (l *loader) readIncluded(path string) *countedFile {
	key := l.Catalog.assets.Key(path)
	c := l.counted[key]
	if c == nil {
		c = &countedFile{file: l.pinned[key]}
		if c.file == nil {
			c.file, c.err = Read(l.Catalog, path)
		}
		l.counted[key] = c
	}
	return c
}

// countObjects counts up to one past the limit. It passes over every mistake, which making the outline then reports.
func (l *loader) countObjects(h header, depth int) int {
	count := 0
	countIn := func(path jsonc.Value) int {
		if path.Kind() != jsonc.String || depth > maxNesting {
			return 1
		}
		return l.countIncluded(assetfile.Resolve(h.folder, string(path.Bytes())), depth+1)
	}
	for _, level := range h.keys[keyLevels].Elements() {
		count = min(count+countIn(assetfile.Member(level, levelKeys[keyLevelFile])), maxObjects+1)
	}
	for _, entry := range h.keys[keyObjects].Elements() {
		count = min(count+countIn(assetfile.Member(entry, objectKeys[keyPrefab])), maxObjects+1)
	}
	return count
}

func (l *loader) countIncluded(path string, depth int) int {
	c := l.readIncluded(path)
	if c.objects > 0 {
		return c.objects
	}
	c.objects = 1 // This stands if the file is broken, and ends the count if it contains itself.
	if c.err != nil {
		return c.objects
	}
	if h, err := c.file.readHeader(&l.Decoder); err == nil {
		c.objects = max(l.countObjects(h, depth), 1)
	}
	return c.objects
}

package assetfile

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/facet/facet/internal/assetfile/loaded"
)

// Resolve returns the path that one in a file stands for. The folder is empty unless the file has relative paths.
func Resolve(folder, name string) string {
	if folder == "" || filepath.IsAbs(name) {
		return name
	}
	return filepath.ToSlash(filepath.Join(folder, strings.ReplaceAll(name, `\`, "/")))
}

// relativeTo is the reverse of Resolve, but may give the system's own separators.
func relativeTo(folder, name string) string {
	if folder == "" {
		return name
	}
	from, err := filepath.Abs(folder)
	to, otherErr := filepath.Abs(name)
	relative, lastErr := filepath.Rel(from, to)
	if cmp.Or(err, otherErr, lastErr) != nil {
		return name // It is on another drive.
	}
	return relative
}

// Key returns what is the same for all spellings of a path.
func (c *Catalog) Key(name string) string {
	if c.Library != nil {
		return loaded.CleanName(name)
	}
	absolute, _ := filepath.Abs(name)
	return cmp.Or(absolute, name)
}

// OpenFile opens a file of the library, or else of the disk.
func (c *Catalog) OpenFile(name string) (fs.File, error) {
	stat := os.Stat
	open := func(name string) (fs.File, error) { return os.Open(name) }
	if c.Library != nil {
		name = c.Key(name)
		stat = func(name string) (fs.FileInfo, error) { return fs.Stat(c.Library.Files(), name) }
		open = c.Library.Files().Open
	}
	// Opening a pipe would wait for ever.
	if info, err := stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is a folder or a device, not a file")
	}
	return open(name)
}

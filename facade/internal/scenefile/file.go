package scenefile

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/facet/facet/internal/assetfile"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
)

// File is a scene file or a prefab's that has been parsed as JSON. It can be read several times.
type File struct {
	catalog *Catalog
	path    string // It is empty for a stream.
	root    jsonc.Value
	// checked has the files and assets that Check has found, so that Load finds the same.
	checked *loader
}

// Parse reads the text of a file. The path is where its relative paths start from.
func Parse(catalog *Catalog, path string, r io.Reader) (*File, error) {
	root, err := jsonc.Read(r)
	if err != nil {
		return nil, err
	}
	return &File{catalog: catalog, path: path, root: root}, nil
}

// Read is Parse for a file of the scene's library, or else of the disk.
func Read(catalog *Catalog, path string) (*File, error) {
	file, err := catalog.assets.OpenFile(path)
	if cause, is := errors.AsType[*fs.PathError](err); is {
		return nil, cause.Err // The caller names the path.
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Parse(catalog, path, file)
}

// header is the keys of a file, and the folder that its paths start from if they are relative.
type header struct {
	keys   [fileKeyCount]jsonc.Value
	folder string
}

func (f *File) readHeader(d *codec.Decoder) (h header, err error) {
	// The version comes before all else, since a newer file may have keys that are not known.
	if err := checkVersion(d, f.root); err != nil {
		return h, err
	}
	if err := fileKeys.Sort(f.root, h.keys[:]); err != nil {
		return h, err
	}
	if h.keys[keyObjects].Missing() {
		return h, f.root.Errorf(`the file has no "objects"`)
	}
	relative := false
	err = cmp.Or(
		h.keys[keyObjects].Expect(jsonc.Array),
		assetfile.ExpectOrNull(h.keys[keyLevels], jsonc.Array),
		assetfile.Read(d, fileKeys[keyRelativePaths], h.keys[keyRelativePaths], &relative),
	)
	if relative {
		h.folder = filepath.Dir(f.path)
	}
	return h, err
}

func checkVersion(d *codec.Decoder, root jsonc.Value) error {
	format := assetfile.Member(root, fileKeys[keyFormat])
	if format.Kind() != jsonc.String || !strings.EqualFold(string(format.Bytes()), fileFormat) {
		return root.Errorf(`this is not a scene file, which has "format": %q`, fileFormat)
	}
	version := assetfile.Member(root, fileKeys[keyVersion])
	number := 0
	if err := assetfile.Read(d, fileKeys[keyVersion], version, &number); err != nil {
		return err
	}
	switch {
	case number > fileVersion:
		return version.Errorf("the file has version %d, which is newer than this program's %d; use a newer program", number, fileVersion)
	case number < 1:
		return cmp.Or(version, root).Errorf(`the file needs a "version", from 1 to %d`, fileVersion)
	}
	return nil
}

package document

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/facet/facet/asset"
)

// paths leads between the disk's paths and the scene's, which start from its library or else from the working folder.
type paths struct {
	file string // It is absolute.
	name string // It is the file's path for the scene.
	// root is the folder that the scene's paths start from. It is empty for a library that is not around the file.
	root       string
	hasLibrary bool
}

func newPaths(library *asset.Library, file string) (p paths, err error) {
	p.file, err = filepath.Abs(file)
	if err != nil {
		return p, err
	}
	p.hasLibrary = library != nil
	if p.hasLibrary {
		p.root = findRoot(library.Files(), filepath.Dir(p.file))
	} else {
		p.root, _ = os.Getwd() // Without one, paths are absolute.
	}
	p.name, err = p.forScene(p.file)
	if err != nil {
		p.name = filepath.Base(p.file) // The file can still be edited, and its paths start from the library's root.
	}
	return p, nil
}

// findRoot returns the nearest folder, from one upwards, that a library's files come from.
func findRoot(files fs.FS, folder string) string {
	var folders []string
	for ; !slices.Contains(folders, folder); folder = filepath.Dir(folder) {
		folders = append(folders, folder)
	}
	root, _ := fs.Stat(files, ".")
	for _, folder := range folders {
		if info, err := os.Stat(folder); err == nil && os.SameFile(root, info) {
			return folder
		}
	}

	// An embedded library has a copy of some of the folder's files.
	entries, _ := fs.ReadDir(files, ".")
	for _, folder := range folders {
		isMissing := func(entry fs.DirEntry) bool { return !exists(filepath.Join(folder, entry.Name())) }
		if len(entries) > 0 && !slices.ContainsFunc(entries, isMissing) {
			return folder
		}
	}
	return ""
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func (p *paths) forScene(diskPath string) (string, error) {
	absolute, err := filepath.Abs(diskPath)
	if err != nil {
		return "", err
	}
	relative, err := filepath.Rel(p.root, absolute)
	switch {
	case err == nil && filepath.IsLocal(relative):
		return filepath.ToSlash(relative), nil
	case !p.hasLibrary:
		return filepath.ToSlash(absolute), nil
	case p.root == "":
		return "", errors.New("the scene file is outside the folder of the game's library, and so are the files beside it; move it in there")
	}
	return "", fmt.Errorf("%s is outside the game's library; move it into %s", diskPath, p.root)
}

// LoadPath returns the path by which the scene loads a file on the disk.
func (d *Document) LoadPath(diskPath string) (string, error) { return d.paths.forScene(diskPath) }

// AssetPath returns the path that the text would have for a file on the disk.
func (d *Document) AssetPath(diskPath string) (string, error) {
	path, err := d.LoadPath(diskPath)
	if err != nil || !d.hasRelativePaths() {
		return path, err
	}
	return relativePath(d.Folder(), diskPath), nil
}

func (d *Document) hasRelativePaths() bool { return d.root().Get(keyRelativePaths).IsTrue() }

// diskPath is the reverse of AssetPath.
func (d *Document) diskPath(assetPath string) string {
	path := filepath.FromSlash(strings.ReplaceAll(assetPath, `\`, "/"))
	switch {
	case filepath.IsAbs(path):
		return path
	case d.hasRelativePaths():
		return filepath.Join(d.Folder(), path)
	}
	return filepath.Join(d.paths.root, path)
}

// relativePath returns the way from an absolute folder to a file, or the file's whole path if it is on another drive.
func relativePath(folder, file string) string {
	if absolute, err := filepath.Abs(file); err == nil {
		file = absolute
	}
	if relative, err := filepath.Rel(folder, file); err == nil {
		file = relative
	}
	return filepath.ToSlash(file)
}

// nameOfFile returns a file's name without its folder and its extension.
func nameOfFile(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}

package progress

import (
	"os"
	"path/filepath"
	"strconv"

	"github.com/facet/facet/facade"
)

// HasSave reports whether the file exists. A folder does not count, or Save would rename it as damaged.
func HasSave(file string) bool {
	info, err := os.Stat(file)
	return err == nil && info.Mode().IsRegular()
}

// Save writes a scene to a file, and makes its folder if need be.
// An old file that fails the check is kept under a name that ends in .damaged, since somebody may yet mend it.
func Save(scene *facade.Scene, file string, check func(file string) error) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	if HasSave(file) && check(file) != nil {
		if err := os.Rename(file, unusedName(file+".damaged")); err != nil {
			return err
		}
	}
	return scene.SaveFile(file)
}

// unusedName adds a number from 2 up to the name, if a file has it already.
func unusedName(name string) string {
	candidate := name
	for n := 2; ; n++ {
		if _, err := os.Lstat(candidate); err != nil {
			return candidate
		}
		candidate = name + strconv.Itoa(n)
	}
}

// Package safefile replaces a file so that a crash at any moment leaves either the old one or the new one, whole.
package safefile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	draftSuffix = ".facet-draft"
	// abandonedAfter is the age from which a draft must be one that a crash left behind.
	abandonedAfter = 10 * time.Minute
)

// Write writes data beside the file, and then renames it. The file keeps its permissions, and a link to it stays a link.
func Write(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		return os.WriteFile(path, data, 0o666) // a device or a pipe must not be replaced
	}
	folder := filepath.Dir(path)
	draft := filepath.Join(folder, "."+rand.Text()+draftSuffix)
	if err = writeDraft(draft, data, old); err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		_ = os.Remove(draft)
		if cause := errors.Unwrap(err); cause != nil {
			err = cause // the draft's name would only confuse
		}
		return &fs.PathError{Op: "write", Path: path, Err: err}
	}
	settle(folder)
	return nil
}

func writeDraft(name string, data []byte, old fs.FileInfo) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer file.Close()
	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	if _, err := file.Write(data); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	return file.Close()
}

// settle makes the rename last, where the system can, and clears old drafts away. The file is safe without either.
func settle(folder string) {
	dir, err := os.Open(folder)
	if err != nil {
		return
	}
	defer dir.Close()
	_ = dir.Sync()
	entries, _ := dir.ReadDir(-1)
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), draftSuffix) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}

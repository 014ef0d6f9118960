// Package safefile replaces a file so that a crash at any moment leaves either the old one or the new one, whole.
package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

var errReadOnly = fmt.Errorf("%w: the file is read-only; make it writable, or choose another name", fs.ErrPermission)

// Write writes data beside the file, and then renames it. The file keeps its permissions, and a link to it stays a link.
// A file that is read-only is refused.
func Write(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		return os.WriteFile(path, data, 0o666) // A device or a pipe must not be replaced.
	}
	if err == nil && isReadOnly(path, old) {
		return &fs.PathError{Op: "write", Path: path, Err: errReadOnly}
	}

	// Old drafts are cleared first, or a program that always crashes as it saves would never clear any.
	folder := filepath.Dir(path)
	clearAbandoned(folder)

	draft := filepath.Join(folder, newDraftName())
	err = writeDraft(draft, data, old)
	if err == nil {
		err = retry(func() error { return os.Rename(draft, path) }, transientErrors, time.Sleep)
	}
	if err != nil {
		_ = os.Remove(draft)
		if cause := errors.Unwrap(err); cause != nil {
			err = cause // The outer error names the draft, which would only confuse.
		}
		return &fs.PathError{Op: "write", Path: path, Err: err}
	}
	syncFolder(folder)
	return nil
}

// isReadOnly reports whether a file is protected from this program. A rename would not say, as it needs only the folder's permission.
func isReadOnly(path string, info fs.FileInfo) bool {
	// The system lets root open any file, so the mode is looked at first.
	if info.Mode().Perm()&0o222 == 0 {
		return true
	}
	open := func() error {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return file.Close()
	}
	return errors.Is(retry(open, transientErrors, time.Sleep), fs.ErrPermission)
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

// syncFolder makes the rename survive a power cut, where the system can. Without it the file is still whole, but may be the old one.
func syncFolder(folder string) {
	if dir, err := os.Open(folder); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
}

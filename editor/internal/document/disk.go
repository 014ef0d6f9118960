package document

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/facet/facet/internal/sys/safefile"
)

// ErrChangedOnDisk says that another program has changed the file, so that either its version or the editor's would be lost.
var ErrChangedOnDisk = errors.New("the file has been changed on the disk")

// RecoverySuffix ends the name of the file that keeps unsaved work. It is no .json, so that nothing takes it for a scene or a prefab.
const RecoverySuffix = ".recovery"

// disk is what is known of the file on the disk.
type disk struct {
	saved contents // It is as it was last read or written.
	// isEdited says that the text is not the saved one, and isDeleted that the file has gone since.
	isEdited, isDeleted bool
}

// IsDirty reports whether closing would lose anything.
func (d *Document) IsDirty() bool { return d.disk.isEdited || d.disk.isDeleted }

// Save writes the file, and removes the recovery file. It returns ErrChangedOnDisk if that would lose what another program has written.
func (d *Document) Save() error {
	now, err := readContents(d.paths.file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !bytes.Equal(now.raw, d.disk.saved.raw) && !bytes.Equal(now.text, d.text):
		return ErrChangedOnDisk
	}
	return d.Overwrite()
}

// Overwrite is Save, whatever the disk has.
func (d *Document) Overwrite() error {
	next := d.disk.saved.with(d.text)
	if err := writeFile(d.paths.file, next.raw); err != nil {
		return err
	}
	d.disk = disk{saved: next}
	return d.DiscardRecovery()
}

func writeFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return safefile.Write(path, data)
}

// DiskChanged takes the disk's text as an undo step if nothing is unsaved, and otherwise returns ErrChangedOnDisk.
// It does nothing if the file is as it was saved. A file that has been deleted leaves the document dirty.
func (d *Document) DiskChanged() error {
	now, err := readContents(d.paths.file)
	d.disk.isDeleted = errors.Is(err, fs.ErrNotExist) && d.disk.saved.raw != nil
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case bytes.Equal(now.raw, d.disk.saved.raw):
		return nil
	case d.disk.isEdited && !bytes.Equal(now.text, d.text):
		return ErrChangedOnDisk
	}
	return d.takeAsSaved(now)
}

// TakeDisk takes the disk's text as an undo step, even if something is unsaved. If that text is broken, the present one stays.
func (d *Document) TakeDisk() error {
	now, err := readContents(d.paths.file)
	if err != nil {
		return err
	}
	return d.takeAsSaved(now)
}

func (d *Document) takeAsSaved(now contents) error {
	if err := d.take(now.text); err != nil {
		return err
	}
	d.disk = disk{saved: now}
	return nil
}

func (d *Document) take(text []byte) error {
	return d.Group(func() error { return d.setText(text) })
}

func (d *Document) recoveryPath() string { return d.paths.file + RecoverySuffix }

// WriteRecovery keeps unsaved work beside the file, to be found after a crash. It does nothing if there is none.
func (d *Document) WriteRecovery() error {
	if !d.IsDirty() {
		return nil
	}
	return writeFile(d.recoveryPath(), d.text)
}

// Recovery reports whether there is a recovery file whose text is not the document's.
func (d *Document) Recovery() (found bool) {
	kept, err := readContents(d.recoveryPath())
	return err == nil && !bytes.Equal(kept.text, d.text)
}

// Recover takes the recovery file's text as an undo step. That file stays until Save or DiscardRecovery.
func (d *Document) Recover() error {
	kept, err := readContents(d.recoveryPath())
	if err != nil {
		return err
	}
	if err := d.take(kept.text); err != nil {
		return fmt.Errorf("the text of %s does not load: %w", d.recoveryPath(), err)
	}
	return nil
}

// DiscardRecovery removes the recovery file, if there is one.
func (d *Document) DiscardRecovery() error {
	if err := os.Remove(d.recoveryPath()); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

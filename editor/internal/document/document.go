// Package document holds the scene file that is being edited. Its text is the truth:
// an edit changes the text, and the engine applies what differs to the live objects.
package document

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/facet/facet/editor/internal/document/jsonedit"
	"github.com/facet/facet/facade"
)

// newScene is the text of a new file, which can be played as it is.
const newScene = `{
  "format": "facet-scene",
  "version": 2,
  "relativePaths": true,
  "objects": [
    {
      "name": "Sun",
      "position": [0, 6, 0],
      "degrees": [-50, 30, 0],
      "components": {
        "Light": {
          "Shadows": true
        }
      }
    },
    {
      "name": "Camera",
      "position": [0, 4, 10],
      "degrees": [-20, 0, 0],
      "components": {
        "Camera": {}
      }
    }
  ]
}
`

// Document is an open scene file. An edit that returns an error has changed nothing. Any other is one undo step, unless it is in a Group.
type Document struct {
	scene *facade.Scene
	paths paths
	types []facade.FileComponent

	file *facade.File
	// isClosed says that Rebuild could not open the text again.
	isClosed bool

	text []byte         // It is UTF-8 with no byte order mark, and is never written to.
	tree *jsonedit.Node // It is nil until it is needed. During an edit it is ahead of the text.

	index     index
	selection selection
	edit      edit
	history   history
	disk      disk
}

// Open adds the objects of a file on the disk to a scene. A file that is missing or empty is a new one.
func Open(scene *facade.Scene, path string) (*Document, error) {
	d := &Document{scene: scene, types: scene.FileComponents()}
	var err error
	d.paths, err = newPaths(scene.Library(), path)
	if err != nil {
		return nil, err
	}
	contents, err := readContents(d.paths.file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if len(bytes.TrimSpace(contents.text)) == 0 {
		contents.text = []byte(newScene)
	}
	d.file, err = scene.OpenText(d.paths.name, contents.text)
	if err != nil {
		return nil, err
	}
	d.text = contents.text
	d.disk.saved = contents
	return d, nil
}

// File returns the open file.
func (d *Document) File() *facade.File { return d.file }

// Objects returns the objects in the file's order. Do not write to the slice.
func (d *Document) Objects() []facade.FileObject { return d.file.Objects() }

// Version returns a number that grows whenever the objects or the text may have changed.
func (d *Document) Version() int { return d.file.Version() }

// Text returns the text, in UTF-8 whatever the file is in. Do not write to it.
func (d *Document) Text() []byte { return d.text }

// Path returns the file's absolute path.
func (d *Document) Path() string { return d.paths.file }

// Folder returns the absolute path of the file's folder.
func (d *Document) Folder() string { return filepath.Dir(d.paths.file) }

// Rebuild tears the objects down and makes them again from the text, as after play.
// If that fails there are no objects until it is tried again, but the text can still be saved.
func (d *Document) Rebuild() error {
	d.isClosed = true
	return d.setText(d.text)
}

// setText takes the objects to another text. On an error both stay as they were.
func (d *Document) setText(text []byte) error {
	apply := d.file.Update
	if d.isClosed {
		apply = d.file.Reopen
	}
	if err := apply(text); err != nil {
		return err
	}
	d.isClosed = false
	d.text = text
	d.tree = nil
	d.disk.isEdited = !bytes.Equal(text, d.disk.saved.text)
	return nil
}

// index finds the objects of one version.
type index struct {
	version  int
	byID     map[string]int
	byObject map[*facade.GameObject]int
}

func (d *Document) currentIndex() *index {
	x := &d.index
	if x.byID != nil && x.version == d.Version() {
		return x
	}
	objects := d.Objects()
	if x.byID == nil {
		x.byID = make(map[string]int, len(objects))
		x.byObject = make(map[*facade.GameObject]int, len(objects))
	}
	clear(x.byID)
	clear(x.byObject)
	for i, o := range objects {
		x.byID[o.ID] = i
		x.byObject[o.Object] = i
	}
	x.version = d.Version()
	return x
}

// Find returns the object that has an ID.
func (d *Document) Find(id string) (facade.FileObject, bool) {
	if i, found := d.currentIndex().byID[id]; found {
		return d.Objects()[i], true
	}
	return facade.FileObject{}, false
}

// IDOf returns "" for an object that is not one of the file's.
func (d *Document) IDOf(object *facade.GameObject) string {
	if i, found := d.currentIndex().byObject[object]; found {
		return d.Objects()[i].ID
	}
	return ""
}

// object is Find for an edit.
func (d *Document) object(id string) (facade.FileObject, error) {
	o, found := d.Find(id)
	switch {
	case !found:
		return o, fmt.Errorf("there is no object %q", id)
	case o.Object.IsDestroyed():
		return o, fmt.Errorf("the game has destroyed %q; stop playing first", id)
	}
	return o, nil
}

package facade

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/facet/facet/facade/internal/scenefile"
)

// File is a scene file that stays open: it knows its objects, and can take them to a new version of its text.
// ChangeScene closes it, and what it keeps across scenes becomes ordinary objects.
type File struct {
	scene  *Scene
	opened any // It is a *scenefile.Opened, or nil once the file is closed.
	closed any // It is what opened was, and holds the last good prefabs and assets for Reopen.

	objects []FileObject
	version int
	// reloadErr says why the disk's version could not be taken, perhaps for want of another file.
	reloadErr error
}

// FileObject is one of a File's objects.
type FileObject struct {
	// ID is the object's "id", or else its name, with a number if that is not its own. A member's begins with its instance's and a slash.
	ID string
	// Parent is the ID of the parent that the file gives it, or empty.
	Parent string
	Object *GameObject
	// Entry is the index among the file's "objects". Member is the key in that entry's "overrides", and is empty for the entry's own object.
	Entry  int
	Member string
	// Prefab is the path of the prefab, if the object is the root of an instance.
	Prefab string
}

// FileReference is a place where a file's text refers to an object.
type FileReference struct {
	// Offset is that of the string's opening quote, in the text as UTF-8 with no byte order mark.
	Offset int
	ID     string
}

func openedOf(f *File) *scenefile.Opened { return f.opened.(*scenefile.Opened) }

// OpenFile is LoadFile for a level. Reload then brings its changes into the scene, and Save refers to it in place of the scenery that is as it was.
// Like an asset's, the path leads into the scene's library if it has one.
func (s *Scene) OpenFile(path string) (*File, error) {
	file, err := scenefile.Read(catalogOf(s), path)
	return s.open("OpenFile", path, file, err, true)
}

// OpenText is OpenFile for a text that the caller keeps, as an editor does. The path is only where relative paths start from,
// so Reload does not read it, and Save writes all of its objects.
func (s *Scene) OpenText(path string, text []byte) (*File, error) {
	file, err := scenefile.Parse(catalogOf(s), path, bytes.NewReader(text))
	return s.open("OpenText", path, file, err, false)
}

// open takes the *scenefile.File as an interface, for the reason given at sceneInternals.
func (s *Scene) open(call, path string, file any, err error, isLevel bool) (opened *File, _ error) {
	s.mustBeOpen(call)
	if err == nil {
		into := &fileDestination{scene: s}
		err = into.fill(func() error {
			level, err := file.(*scenefile.File).Open(into, isLevel)
			if err == nil {
				opened = s.keepOpen(level)
			}
			return err
		})
	}
	return opened, failure(call+" "+path, err)
}

func (s *Scene) keepOpen(opened any) *File {
	f := &File{scene: s, opened: opened}
	internalsOf(s).files = append(internalsOf(s).files, f)
	return f
}

func (s *Scene) forgetFiles() {
	for _, f := range internalsOf(s).files {
		f.forget()
	}
	internalsOf(s).files = nil
}

func (f *File) forget() {
	if f.opened != nil {
		f.closed = f.opened
	}
	f.opened = nil
	f.changed()
}

func (f *File) changed() {
	f.objects = nil
	f.version++
}

var errFileClosed = errors.New("the file has been closed, by Close or by ChangeScene; open it again")

// Update takes the objects to a new version of the file's text. It writes only the fields that differ between the two versions,
// so all else keeps its state, and an object that the game has destroyed stays so. On an error nothing changes.
func (f *File) Update(text []byte) error {
	f.scene.mustBeOpen("File.Update")
	if f.opened == nil {
		return failure("File.Update", errFileClosed)
	}
	path := openedOf(f).Path()
	next, err := scenefile.Parse(catalogOf(f.scene), path, bytes.NewReader(text))
	if err == nil {
		err = update(f, func(into scenefile.Destination) error { return openedOf(f).Update(next, into) })
	}
	return failure("updating "+path, err)
}

func update(f *File, apply func(scenefile.Destination) error) error {
	into := &fileDestination{scene: f.scene}
	return into.fill(func() error {
		var err error
		// The last hooks of the objects that the file has lost run as Defer ends, and may use the file in their turn.
		f.scene.world.Defer(func() {
			err = apply(into)
			if err == nil {
				f.changed()
			}
		})
		return err
	})
}

// Close tears the file's objects down at once. A second Close does nothing.
func (f *File) Close() {
	s := f.scene
	s.mustBeSerial("File.Close")
	objects := f.Objects()
	f.forget()
	internalsOf(s).files = slices.DeleteFunc(internalsOf(s).files, func(other *File) bool { return other == f })
	s.world.Defer(func() {
		for _, listed := range objects {
			listed.Object.OnDestroy()
		}
	})
}

// Reopen closes the file if it is open, and makes all objects afresh from a text. On an error it stays closed.
// A prefab that is now broken keeps its last good version, and is one of the Problems. For that, a closed File holds on to its prefabs and assets.
func (f *File) Reopen(text []byte) error {
	s := f.scene
	s.mustBeOpen("File.Reopen")
	f.Close()
	last := f.closed.(*scenefile.Opened)
	next, err := scenefile.Parse(catalogOf(s), last.Path(), bytes.NewReader(text))
	if err == nil {
		err = update(f, func(into scenefile.Destination) error {
			opened, err := last.Reopen(next, into)
			if err == nil {
				f.opened = opened
				f.closed = nil
				internalsOf(s).files = append(internalsOf(s).files, f)
			}
			return err
		})
	}
	if err == nil && f.opened != nil {
		f.reloadErr = update(f, openedOf(f).ReloadPrefabs)
	}
	return failure("File.Reopen "+last.Path(), err)
}

// Version returns a number that grows whenever the file is updated, reloaded or closed.
func (f *File) Version() int { return f.version }

// Objects returns the file's objects in its order, with the members of an instance after it. Do not write to the slice.
func (f *File) Objects() []FileObject {
	if f.objects == nil && f.opened != nil {
		list := openedOf(f).List()
		f.objects = make([]FileObject, len(list))
		for i, o := range list {
			f.objects[i] = FileObject{o.ID, o.Parent, o.Object.(*GameObject), o.Entry, o.Member, o.Prefab}
		}
	}
	return f.objects
}

// Problems returns what would have been errors had the scene not been editing: prefabs that cannot be read, and members that they lack.
// It also has the reason, if an older version stands in for the disk's.
func (f *File) Problems() []error {
	if f.opened == nil {
		return nil
	}
	problems := openedOf(f).Problems()
	if f.reloadErr != nil {
		problems = append(problems, f.reloadErr)
	}
	return problems
}

// References returns where the file's own text refers to objects, but for the parents, in the order of the text.
func (f *File) References() (references []FileReference) {
	if f.opened != nil {
		add := func(offset int, id string) { references = append(references, FileReference{offset, id}) }
		openedOf(f).References(&fileDestination{scene: f.scene}, add)
	}
	slices.SortFunc(references, func(a, b FileReference) int { return a.Offset - b.Offset })
	return references
}

// Encode returns the JSON that this file would have for the value that a pointer leads to, such as a field of a script.
func (f *File) Encode(pointer any) ([]byte, error) {
	if value := reflect.ValueOf(pointer); value.Kind() != reflect.Pointer || value.IsNil() {
		panic(fmt.Sprintf("facade: File.Encode: give a pointer to the value, and not a %T or nil", pointer))
	}
	if f.opened == nil {
		return nil, failure("File.Encode", errFileClosed)
	}
	text, err := openedOf(f).Encode(fileSource{f.scene}, pointer)
	return text, failure("File.Encode", err)
}

// reloadFiles is the part of Reload for scene files.
func (s *Scene) reloadFiles(path string) (err error) {
	for _, f := range slices.Clone(internalsOf(s).files) {
		if f.opened == nil {
			continue // A hook has closed it.
		}
		opened := openedOf(f)
		isUsed := opened.Uses(path)
		if !isUsed && f.reloadErr == nil {
			continue
		}
		f.reloadErr = update(f, opened.Reload)
		if isUsed && f.reloadErr != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", opened.Path(), f.reloadErr))
		}
	}
	return err
}

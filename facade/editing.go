package facade

import (
	"reflect"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/assetfile"
)

// SetEditing is for a tool that shows a scene without playing it, and so does not step it. While it is on, new scripts get no hook,
// and a file's prefab that cannot be read leaves an empty object and one of the File's Problems. Turning it off wakes the scripts.
// Turning it on drops a ChangeScene that is still to come.
func (s *Scene) SetEditing(editing bool) {
	s.mustBeOpen("SetEditing")
	wakes := s.editing && !editing
	s.editing = editing
	if editing {
		s.buildNext = nil
	}
	if !wakes {
		return
	}
	var asleep []*script
	for _, o := range s.objects.byAge {
		for _, script := range o.scripts {
			if script.stage == uninitialised {
				asleep = append(asleep, script)
			}
		}
	}
	s.wake(asleep)
}

// IsEditing reports what SetEditing has set.
func (s *Scene) IsEditing() bool { return s.editing }

// Library returns the one that WithLibrary has given the scene, or nil.
func (s *Scene) Library() *asset.Library { return assetfile.Of(s.engine).Library }

// FileComponent is a component or a script that the scene's files can hold.
type FileComponent struct {
	Name string
	// Type is a pointer for a script. A component's description, if it has one, is at component.TypeOf.
	Type     reflect.Type
	IsScript bool
}

// FileComponents returns them all, in the order of their names.
func (s *Scene) FileComponents() (types []FileComponent) {
	for _, named := range catalogOf(s).NamedTypes() {
		types = append(types, FileComponent(named))
	}
	return types
}

package facade

import (
	"io"
	"reflect"

	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade/internal/scenefile"
	"github.com/facet/facet/systems"
)

// kept tags an object that ChangeScene carries over.
type kept struct{}

func (kept) Describe() component.Description {
	return component.Description{Name: "KeptAcrossScenes", Default: kept{}}
}

// IsKeptAcrossScenes reports what SetKeptAcrossScenes has set.
func (o *GameObject) IsKeptAcrossScenes() bool { return ecs.Has[kept](o.scene.world, o.entity) }

// SetKeptAcrossScenes has ChangeScene carry the object and its descendants over, like Unity's DontDestroyOnLoad.
// If its parent is not carried over too, it becomes a root where it stands.
func (o *GameObject) SetKeptAcrossScenes(keep bool) {
	if keep {
		ecs.Set(o.scene.world, o.entity, kept{})
	} else {
		ecs.Remove[kept](o.scene.world, o.entity)
	}
}

// ChangeScene goes on to another level at the end of the frame (outside a frame, of the next one). Every entity that
// is not kept is torn down and its memory given back, the environment, the physics' settings and the time scale are put back to their defaults,
// and build is called to fill the scene again. Of several calls in one frame, the last counts. One from the old scene's last hooks does not.
//
// It is still the same *Scene, so the window, assets, systems, resources, input and pointers to kept objects all stay.
func (s *Scene) ChangeScene(build func(*Scene)) {
	s.mustBeSerial("ChangeScene")
	if build == nil {
		panic("facade: ChangeScene: the function is nil; give one that makes or loads the next scene's objects")
	}
	if !s.changing {
		s.buildNext = build
	}
}

// ChangeSceneFrom is ChangeScene to what a scene file holds. The file is checked at once, and on an error the scene goes on as it is.
// An object that the file keeps across scenes takes the place of any of its name that is kept here, so a saved hero is not doubled.
func (s *Scene) ChangeSceneFrom(r io.Reader) error {
	return failure("ChangeSceneFrom", s.changeFrom("", r))
}

// ChangeSceneFromFile is ChangeSceneFrom a file.
func (s *Scene) ChangeSceneFromFile(path string) error {
	return withFile("ChangeSceneFromFile", path, s.changeFrom)
}

func (s *Scene) changeFrom(path string, r io.Reader) error {
	s.mustBeOpen("ChangeSceneFrom")
	file, err := scenefile.Parse(catalogOf(s), path, r)
	if err != nil {
		return err
	}
	// A file is read for the entities that are next to be spawned, so it must be read again when the time comes.
	keptInFile, err := file.Check(&fileDestination{scene: s}, reflect.TypeFor[kept]())
	if err != nil {
		return err
	}
	s.ChangeScene(func(s *Scene) {
		for _, e := range s.entitiesByAge() {
			if ecs.Has[kept](s.world, e) && keptInFile[s.ObjectOf(e).name] {
				s.ObjectOf(e).Destroy()
			}
		}
		s.sweep()
		if err := loadInto(s, file); err != nil {
			panic(failure("ChangeSceneFrom", err)) // The file has been checked, so a limit of the world has been passed.
		}
	})
	return nil
}

// Quit ends window.Run after this frame. A loop of your own sees it in Window.Poll, or in IsQuitting.
func (s *Scene) Quit() {
	s.mustBeSerial("Quit")
	systems.Quit(s.world)
}

// IsQuitting reports whether Quit has been called.
func (s *Scene) IsQuitting() bool { return systems.Quitting(s.world) }

// maxSweeps bounds how often ChangeScene clears away what the last hooks of the old scene have made.
const maxSweeps = 8

func (s *Scene) changeIfDue() {
	if s.buildNext == nil || s.closing {
		return
	}
	s.sweep()
	// The request is cleared only after the sweep, so that after a panic in a last hook the next frame finishes the change.
	build := s.buildNext
	s.buildNext = nil
	if !s.closing {
		s.forgetFiles()
		s.world.Shrink()
		scenefile.ResetSettings(s.world)
		s.clock.SetTimeScale(1)
		build(s)
	}
}

// sweep tears down all that is not kept, and then what the last hooks of those objects have made.
func (s *Scene) sweep() {
	s.changing = true
	defer func() { s.changing = false }()
	for sweeps := 0; sweeps < maxSweeps && s.destroyUnkept(); sweeps++ {
		s.destroyQueue.flush(s.world)
	}
}

// destroyUnkept destroys each root that is not kept, after making roots of the kept objects beneath it.
// It reports whether there was anything to destroy.
func (s *Scene) destroyUnkept() (found bool) {
	var unkeptRoots, newRoots []ecs.Entity
	for _, root := range s.entitiesByAge() {
		if treeOf(s).Parent(root) != 0 {
			continue
		}
		treeOf(s).Walk(root, func(e ecs.Entity) bool {
			stays := ecs.Has[kept](s.world, e) && !s.isDestroyed(e)
			if stays && e != root {
				newRoots = append(newRoots, e)
			} else if !stays && e == root {
				unkeptRoots = append(unkeptRoots, e)
			}
			return !stays
		})
	}
	for _, e := range newRoots {
		if treeOf(s).SetParent(e, 0) != nil {
			_ = treeOf(s).SetParentLocal(e, 0) // It has no finite pose to keep.
		}
	}
	for _, e := range unkeptRoots {
		s.ObjectOf(e).Destroy()
	}
	return len(unkeptRoots) > 0
}

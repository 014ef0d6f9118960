package facade

import (
	"io"
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/format/jsonc"
	"github.com/facet/facet/systems"
)

// kept tags an object that ChangeScene carries over.
type kept struct{}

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
// is not kept is torn down, the environment, the physics' settings and the time scale are put back to their defaults,
// and build is called to fill the scene again. Of several calls in one frame, the last counts. One from the old scene's last hooks does not.
//
// It is still the same *Scene, so the window, assets, systems, resources, input and pointers to kept objects all stay.
func (s *Scene) ChangeScene(build func(*Scene)) {
	if build == nil {
		panic("facade: ChangeScene: the function is nil; give one that makes or loads the next scene's objects")
	}
	if !s.changing {
		s.next = build
	}
}

// ChangeSceneFrom is ChangeScene to what a scene file holds. The file is checked at once, and on an error the scene goes on as it is.
// An object that the file keeps across scenes takes the place of any of its name that is kept here, so a saved hero is not doubled.
func (s *Scene) ChangeSceneFrom(r io.Reader) error {
	return failure("ChangeSceneFrom", s.changeFrom(r))
}

// ChangeSceneFromFile is ChangeSceneFrom a file.
func (s *Scene) ChangeSceneFromFile(path string) error {
	return withFile("ChangeSceneFromFile", path, s.changeFrom)
}

func (s *Scene) changeFrom(r io.Reader) error {
	s.mustBeOpen("ChangeSceneFrom")
	root, err := jsonc.Read(r)
	if err != nil {
		return err
	}
	// Drafts are for the entities that are next to be spawned, so they must be made again when the time comes.
	trial := s.newLoader(root)
	if err := trial.readFile(root); err != nil {
		return err
	}
	replaced := map[string]bool{}
	files := trial.files
	for _, d := range trial.drafts {
		if slices.ContainsFunc(d.values, func(value any) bool { _, is := value.(kept); return is }) {
			replaced[d.object.name] = true
		}
	}
	s.ChangeScene(func(s *Scene) {
		for _, e := range s.entitiesByAge() {
			if ecs.Has[kept](s.world, e) && replaced[s.ObjectOf(e).name] {
				s.ObjectOf(e).Destroy()
			}
		}
		s.sweep()
		l := s.newLoader(root)
		l.files = files
		if err := l.load(root); err != nil {
			panic(failure("ChangeSceneFrom", err)) // only a limit of the world is left to pass
		}
	})
	return nil
}

// Quit ends window.Run after this frame. A loop of your own sees it in Window.Poll, or in IsQuitting.
func (s *Scene) Quit() { systems.Quit(s.world) }

// IsQuitting reports whether Quit has been called.
func (s *Scene) IsQuitting() bool { return systems.Quitting(s.world) }

// maxSweeps bounds how often ChangeScene clears away what the last hooks of the old scene have made.
const maxSweeps = 8

func (s *Scene) changeIfDue() {
	if s.next == nil || s.closing {
		return
	}
	s.sweep()
	// Only now, so that a panic in a last hook leaves the change to be finished by the next frame.
	build := s.next
	s.next = nil
	if !s.closing {
		defaultSettings().apply(s)
		s.clock.SetTimeScale(1)
		build(s)
	}
}

func (s *Scene) sweep() {
	s.changing = true
	defer func() { s.changing = false }()
	for sweeps := 0; sweeps < maxSweeps && s.destroyUnkept(); sweeps++ {
		s.reaper.reap()
	}
}

// destroyUnkept reports whether there was anything to destroy.
func (s *Scene) destroyUnkept() (found bool) {
	var doomed, freed []ecs.Entity
	for _, root := range s.entitiesByAge() {
		if s.tree.Parent(root) != 0 {
			continue
		}
		s.tree.Walk(root, func(e ecs.Entity) bool {
			stays := ecs.Has[kept](s.world, e) && !s.isDestroyed(e)
			if stays && e != root {
				freed = append(freed, e)
			} else if !stays && e == root {
				doomed = append(doomed, e)
			}
			return !stays
		})
	}
	for _, e := range freed {
		if s.tree.SetParent(e, 0) != nil {
			_ = s.tree.SetParentLocal(e, 0) // it has no finite pose to keep
		}
	}
	for _, e := range doomed {
		s.ObjectOf(e).Destroy()
	}
	return len(doomed) > 0
}

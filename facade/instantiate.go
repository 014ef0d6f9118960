package facade

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/spatial"
)

// Placement is where a copy of a prefab goes. Its scale is the prefab's.
type Placement struct {
	// Position and Rotation are in the parent's space. A zero Rotation keeps the prefab's.
	Position mgl32.Vec3
	Rotation mgl32.Quat
	// Parent is nil for a root.
	Parent *Transform
}

// Instantiate makes a copy of a prefab, and returns its root. The copy is whole and in its place before any of its scripts gets Init.
func (s *Scene) Instantiate(prefab *Prefab, at Placement) *GameObject {
	s.checkPlacement("Instantiate", prefab, &at)
	var buffer scriptBuffer
	root, scripts := s.stampOf(prefab).press(prefab, &at, buffer[:0])
	s.wake(scripts)
	return root
}

// InstantiateMany makes a copy of a prefab for each placement. All of them are there before any script gets Init.
func (s *Scene) InstantiateMany(prefab *Prefab, placements []Placement) []*GameObject {
	for i := range placements {
		s.checkPlacement("InstantiateMany", prefab, &placements[i])
	}
	roots := make([]*GameObject, len(placements))
	if len(placements) == 0 {
		return roots
	}
	st := s.stampOf(prefab)
	scripts := make([]*script, 0, len(placements)*len(prefab.scripts))
	defer func() { s.wake(scripts) }() // even if the world has refused a later one
	for i := range placements {
		roots[i], scripts = st.press(prefab, &placements[i], scripts)
	}
	return roots
}

func (s *Scene) checkPlacement(call string, prefab *Prefab, at *Placement) {
	s.mustBeOpen(call)
	switch {
	case prefab == nil || len(prefab.nodes) == 0:
		panic("facade: " + call + ": there is no prefab; make one with NewPrefab or PrefabOf")
	case !spatial.Finite(at.Position[0], at.Position[1], at.Position[2]) || !spatial.Finite(at.Rotation.V[0]+at.Rotation.W, at.Rotation.V[1], at.Rotation.V[2]):
		panic(fmt.Sprintf("facade: %s of %q: the position %v or the rotation %v is NaN or infinite", call, prefab.nodes[0].name, at.Position, at.Rotation))
	case at.Parent != nil:
		parent := mustHaveOwner(at.Parent.object, call)
		parent.mustBeAlive(call)
		if parent.scene != s {
			panic(fmt.Sprintf("facade: %s of %q: the parent %q is in another scene; call that scene's %[1]s", call, prefab.nodes[0].name, parent.name))
		}
	}
}

// wake gives new scripts Init and OnEnable in running order, now or once the open Tables loop has ended.
func (s *Scene) wake(scripts []*script) {
	if len(scripts) > 1 && !slices.IsSortedFunc(scripts, compareScripts) {
		slices.SortFunc(scripts, compareScripts)
	}
	if len(scripts) > 0 && s.world.Deferring() {
		later := slices.Clone(scripts)
		s.world.AfterLoop(func() { s.wake(later) })
		return
	}
	var life lifecycle
	for _, script := range scripts {
		life.sync(script)
	}
	life.raise()
}

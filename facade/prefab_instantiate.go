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
	root, records := spawnerOf(s, prefab).spawn(prefab, &at, buffer[:0])
	s.renewObject(root)
	s.wake(records)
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
	sp := spawnerOf(s, prefab)
	records := make([]*script, 0, len(placements)*len(prefab.scripts))
	defer func() { s.wake(records) }() // This runs even if the world has refused a later copy.
	for i := range placements {
		roots[i], records = sp.spawn(prefab, &placements[i], records)
		s.renewObject(roots[i])
	}
	return roots
}

func (s *Scene) checkPlacement(call string, prefab *Prefab, at *Placement) {
	s.mustBeOpen(call)
	p := &at.Position
	q := &at.Rotation
	switch {
	case prefab == nil || len(prefab.nodes) == 0:
		panic("facade: " + call + ": there is no prefab; make one with NewPrefab or PrefabOf")
	case !prefab.fitsIn(s):
		panic(fmt.Sprintf("facade: %s of %q: it has a joint to an object of another scene; make that object part of the prefab", call, prefab.nodes[0].name))
	case !spatial.Finite(p[0], p[1], p[2]) || !spatial.Finite(q.V[0]+q.W, q.V[1], q.V[2]):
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
func (s *Scene) wake(records []*script) {
	if len(records) > 1 && !slices.IsSortedFunc(records, compareScripts) {
		slices.SortFunc(records, compareScripts)
	}
	if len(records) > 0 && s.world.Deferring() {
		later := slices.Clone(records)
		s.world.AfterLoop(func() { s.wake(later) })
		return
	}
	var life lifecycle
	for _, script := range records {
		life.sync(script)
	}
	life.raise()
}

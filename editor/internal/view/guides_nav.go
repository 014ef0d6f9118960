package view

import (
	"cmp"
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/input"
	"github.com/facet/facet/systems/nav"
)

var navColors = [...]mgl32.Vec3{
	nav.DebugWall:   {0.15, 0.85, 1},
	nav.DebugPortal: {0.15, 0.45, 0.85},
	nav.DebugArea:   {1, 0.6, 0.1},
	nav.DebugLink:   {1, 0.3, 1},
}

var errNoNavMesh = errors.New("there is no navigation mesh to show; add a NavMesh to an object")

// drawNavMeshes bakes each mesh from the scenery as it is, and draws its polygons.
func (v *View) drawNavMeshes() (failure error) {
	lift := mgl32.Vec3{0, 0.05, 0} // This keeps the lines from sinking into the floor.
	p := &v.guides.nav
	p.clear()
	p.opacity = 0.95
	if v.shown&NavMesh == 0 {
		return nil
	}
	w := v.game.World()
	for _, e := range slices.Collect(v.guides.navMeshes.Entities()) {
		// The mesh is put back unbaked, or the game would later walk on the scenery as it is now.
		unbaked := *ecs.Read[nav.Mesh](w).Of(e)
		surface := nav.Of(w).Surface(e)
		surface.Bake()
		surface.DebugLines(func(from, to mgl32.Vec3, kind nav.DebugKind) {
			p.color = navColors[kind]
			p.line(from.Add(lift), to.Add(lift))
		})
		failure = cmp.Or(failure, surface.Err())
		ecs.Set(w, e, unbaked)
	}
	if v.guides.navMeshes.Count() == 0 {
		failure = errNoNavMesh
	}
	return failure
}

// updateNavMeshes reports whether the lines have changed.
func (v *View) updateNavMeshes() bool {
	g := &v.guides
	var wanted contentVersion
	if v.shown&NavMesh != 0 {
		wanted = v.content
	}
	// A bake is slow, so it waits while a slider is making an edit in each frame.
	if wanted == g.navFor || v.ui.Input().Held(input.MouseLeft) {
		return false
	}
	g.navFor = wanted

	// A failure is reported once, and not after every edit.
	err := v.drawNavMeshes()
	if err == nil {
		g.navFailure = ""
	} else if err.Error() != g.navFailure {
		g.navFailure = err.Error()
		v.report(err)
	}
	return true
}

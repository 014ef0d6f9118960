package nav

import (
	"errors"
	"fmt"
	"log"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/geom"
	"github.com/facet/facet/systems/internal/colliders"
)

// meshKey says what a mesh was baked for.
type meshKey struct {
	bakeKey
	source *asset.Mesh
}

func (n *Navigator) meshOf(e ecs.Entity) *Mesh {
	mesh := n.meshes.Of(e)
	if mesh == nil {
		panic(fmt.Sprintf("nav: %v has no Mesh; give it one from NewMesh", e))
	}
	return mesh
}

// refreshed returns an entity's polygons. It first bakes them if the Mesh has changed, and carves them if a modifier has.
func (n *Navigator) refreshed(e ecs.Entity) *polyMesh {
	mesh := n.meshOf(e)
	key := meshKey{bakeKey{world: n.weakWorld, entity: e, settings: mesh.Settings}, mesh.Source}
	old := mesh.polygons
	var plan *floorPlan
	if old != nil && old.key == key {
		plan = old.floorPlan
	} else {
		mustBeInRange("Mesh", e, mesh.Check())
		old = nil
		plan = n.bakePlan(e, mesh)
	}

	n.readModifiers(plan.layout)
	if old != nil && slices.Equal(old.volumes, n.modifiers.volumes) && slices.Equal(old.linkEnds, n.modifiers.links) {
		return old
	}
	m := newPolyMesh(plan, &n.modifiers, old, n.world.Workers())
	m.placeLinks(math.MaxInt)
	m.key = key
	mesh.polygons = m
	mesh.checksum = m.checksum
	if err := m.err(); err != nil && old == nil {
		log.Print(err) // Most bakes are started by an agent, and so have no caller to tell.
	}
	return m
}

func (n *Navigator) bakePlan(e ecs.Entity, mesh *Mesh) *floorPlan {
	settings := mesh.WithDefaults()
	matrix := n.finiteMatrix(e)
	if mesh.Source != nil {
		return n.planFromSource(settings, mesh.Source, &matrix)
	}
	l := newLayout(settings, matrix.Col(3), false)
	var shapes []geom.Shape
	for _, c := range colliders.Solid(n.world, geom.VecOf(&l.centre), l.reach()) {
		if !n.leaving(c.Entity) && !n.moves(c.Entity) && !n.carves(c.Entity) {
			shapes = append(shapes, c.Shape)
		}
	}
	return bakeFloorPlan(l, shapes, n.world.Workers())
}

// carves reports whether an entity, or one of its ancestors, is an obstacle.
func (n *Navigator) carves(e ecs.Entity) bool {
	for e != 0 && !ecs.Has[Obstacle](n.world, e) {
		e = n.tree.Parent(e)
	}
	return e != 0
}

// planFromSource bakes an artist's mesh like any other scenery. So it needs no welding, and obstacles can carve it.
func (n *Navigator) planFromSource(settings Settings, source *asset.Mesh, matrix *mgl32.Mat3x4) *floorPlan {
	shape, err := placeSource(source, matrix)
	if err == nil {
		settings.Size = shape.Extent().Add(geom.Splat(float64(settings.CellSize))).Scale(2).Vec3()
		err = checkForMesh(settings)
	}
	if err != nil {
		settings.Size = mgl32.Vec3{settings.CellSize, 1, settings.CellSize}
		plan := bakeFloorPlan(newLayout(settings, mgl32.Vec3{}, true), nil, 1)
		plan.failure = fmt.Errorf("nav: the mesh's Source cannot be baked: %w", err)
		return plan
	}
	return bakeFloorPlan(newLayout(settings, shape.Centre.Vec3(), true), []geom.Shape{shape}, n.world.Workers())
}

func placeSource(source *asset.Mesh, matrix *mgl32.Mat3x4) (geom.Shape, error) {
	data := source.Data()
	surface, err := geom.NewMesh(source.Count(), func(yield func([3]mgl32.Vec3) bool) {
		for i := range source.Count() {
			var corners [3]mgl32.Vec3
			for j := range corners {
				index := 3*i + j
				if len(data.Indices) > 0 {
					index = int(data.Indices[index])
				}
				corners[j] = matrix.Mul4x1(data.Positions[index].Vec4(1))
			}
			if !yield(corners) {
				return
			}
		}
	})
	if err != nil {
		return geom.Shape{}, err
	}
	return surface.Placed(&geom.Identity, geom.Vec{}), nil
}

// errNoGround starts the error of a bake that found nothing to walk on.
var errNoGround = errors.New("nav: the bake found no walkable ground")

func noGround(s Settings, centre mgl32.Vec3) error {
	return fmt.Errorf("%w in the box of %v about %v; it needs a solid collider there that does not move, "+
		"is no steeper than MaxSlope, and has room for the AgentRadius of %v and the AgentHeight of %v",
		errNoGround, s.Size, centre, s.AgentRadius, s.AgentHeight)
}

// err says why a mesh has no polygons, and is nil if it has any.
func (m *polyMesh) err() error {
	switch {
	case len(m.polygons) > 0:
		return nil
	case m.failure != nil:
		return m.failure
	case m.isEroded:
		return fmt.Errorf("%w on the Source; it needs triangles that are no steeper than MaxSlope, and two cells wide", errNoGround)
	}
	return noGround(m.Settings, m.centre)
}

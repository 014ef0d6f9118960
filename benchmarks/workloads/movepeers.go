package workloads

import (
	"reflect"

	"github.com/go-gl/mathgl/mgl32"
	arche "github.com/mlange-42/arche/ecs"
	"github.com/mlange-42/arche/generic"
	ark "github.com/mlange-42/ark/ecs"
	"github.com/facet/facet/internal/math/kernel"
	"github.com/facet/facet/systems/transform"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"
)

// Like Facet's, a peer's frame has two systems, since in a game more than one thing moves objects:
// one moves, and one copies positions into matrices.

type (
	position = transform.Position
	rotation = transform.Rotation
	scale    = transform.Scale
	matrix   = mgl32.Mat3x4
)

// peerMovers gives each entity the tags whose bits its Kind has within a mask.
func peerMovers(mask uint32) builders {
	return builders{
		"arche":   func(n, _ int) population { return archeMovers(n, mask) },
		"ark":     func(n, _ int) population { return arkMovers(n, mask) },
		"donburi": func(n, _ int) population { return donburiMovers(n, mask) },
	}
}

func archeMovers(n int, mask uint32) population {
	w := new(arche.NewWorld())
	entities := make([]arche.Entity, n)
	mapper := generic.NewMap5[position, rotation, scale, matrix, velocity](w)
	matrices := generic.NewMap[matrix](w)
	moving := generic.NewFilter2[position, velocity]()
	placed := generic.NewFilter2[position, matrix]()
	moving.Register(w)
	placed.Register(w)
	return population{
		Spawn: func(place int, b *body) {
			entities[place] = mapper.NewWith(
				(*position)(&b.Position), (*rotation)(&b.Rotation), (*scale)(&b.Scale), new(matrixOf(b)), (*velocity)(&b.Velocity))
			for _, tag := range tagsOf(b.Kind & mask) {
				w.Add(entities[place], arche.TypeID(w, reflect.TypeOf(tags[tag].value)))
			}
		},
		Destroy: func(place int) { w.RemoveEntity(entities[place]) },
		Frame: func() {
			movers := moving.Query(w)
			for movers.Next() {
				p, v := movers.Get()
				advanceOne(p, v, frameSeconds)
			}
			all := placed.Query(w)
			for all.Next() {
				p, m := all.Get()
				kernel.Place(m, (*mgl32.Vec3)(p))
			}
		},
		Result: func(sum *checksum) {
			for _, e := range entities {
				sum.Add(matrices.Get(e)[:]...)
			}
		},
	}
}

func arkMovers(n int, mask uint32) population {
	w := ark.NewWorld()
	entities := make([]ark.Entity, n)
	mapper := ark.NewMap5[position, rotation, scale, matrix, velocity](w)
	matrices := ark.NewMap[matrix](w)
	moving := ark.NewFilter2[position, velocity](w).Register()
	placed := ark.NewFilter2[position, matrix](w).Register()
	return population{
		Spawn: func(place int, b *body) {
			entities[place] = mapper.NewEntity(
				(*position)(&b.Position), (*rotation)(&b.Rotation), (*scale)(&b.Scale), new(matrixOf(b)), (*velocity)(&b.Velocity))
			for _, tag := range tagsOf(b.Kind & mask) {
				w.Unsafe().Add(entities[place], ark.TypeID(w, reflect.TypeOf(tags[tag].value)))
			}
		},
		Destroy: func(place int) { w.RemoveEntity(entities[place]) },
		Frame: func() {
			movers := moving.Query()
			for movers.NextTable() {
				p, v := movers.GetColumns()
				advance(p, v, frameSeconds)
			}
			all := placed.Query()
			for all.NextTable() {
				p, m := all.GetColumns()
				kernel.PlaceAll(m, kernel.Vectors(p))
			}
		},
		Result: func(sum *checksum) {
			for _, e := range entities {
				sum.Add(matrices.Get(e)[:]...)
			}
		},
	}
}

// Donburi's component types belong to the program, not to a world.
var (
	donburiPosition = donburi.NewComponentType[position]()
	donburiRotation = donburi.NewComponentType[rotation]()
	donburiScale    = donburi.NewComponentType[scale]()
	donburiMatrix   = donburi.NewComponentType[matrix]()
	donburiVelocity = donburi.NewComponentType[velocity]()
	donburiHealth   = donburi.NewComponentType[health]()
)

func donburiMovers(n int, mask uint32) population {
	w := donburi.NewWorld()
	entries := make([]*donburi.Entry, n)
	moving := donburi.NewQuery(filter.Contains(donburiPosition, donburiVelocity))
	placed := donburi.NewQuery(filter.Contains(donburiPosition, donburiMatrix))
	return population{
		Spawn: func(place int, b *body) {
			types := []donburi.IComponentType{donburiPosition, donburiRotation, donburiScale, donburiMatrix, donburiVelocity}
			for _, tag := range tagsOf(b.Kind & mask) {
				types = append(types, tags[tag].donburi)
			}
			e := w.Entry(w.Create(types...))
			donburiPosition.SetValue(e, position(b.Position))
			donburiRotation.SetValue(e, rotation(b.Rotation))
			donburiScale.SetValue(e, scale(b.Scale))
			donburiMatrix.SetValue(e, matrixOf(b))
			donburiVelocity.SetValue(e, velocity(b.Velocity))
			entries[place] = e
		},
		Destroy: func(place int) { entries[place].Remove() },
		Frame: func() {
			for e := range moving.Iter(w) {
				advanceOne(donburiPosition.Get(e), donburiVelocity.Get(e), frameSeconds)
			}
			for e := range placed.Iter(w) {
				kernel.Place(donburiMatrix.Get(e), (*mgl32.Vec3)(donburiPosition.Get(e)))
			}
		},
		Result: func(sum *checksum) {
			for _, e := range entries {
				sum.Add(donburiMatrix.Get(e)[:]...)
			}
		},
	}
}

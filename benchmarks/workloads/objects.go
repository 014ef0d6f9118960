package workloads

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/benchmarks/classic"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/transform"
)

// classicStage and facadeStage hold one object for each place. Their frame is the scene's, and their result every world matrix.
type classicStage struct {
	*classic.Scene
	objects []*classic.GameObject
}

type facadeStage struct {
	*facade.Scene
	objects []*facade.GameObject
}

func newFacadeStage(n, threads int) *facadeStage {
	scene := facade.NewScene(facade.WithEngineOptions(systems.WithWorkers(threads)))
	return &facadeStage{Scene: scene, objects: make([]*facade.GameObject, n)}
}

// onStages returns the three layouts that have objects.
func onStages(asClassic func(*classicStage) population, asFacade func(*facadeStage) population) builders {
	return builders{
		"classic": func(n, _ int) population {
			return asClassic(&classicStage{Scene: classic.NewScene(), objects: make([]*classic.GameObject, n)})
		},
		"classic-tuned": func(n, _ int) population {
			return asClassic(&classicStage{Scene: classic.NewTunedScene(), objects: make([]*classic.GameObject, n)})
		},
		"facade": func(n, threads int) population { return asFacade(newFacadeStage(n, threads)) },
	}
}

// withComponents is onStages for a workload that needs nothing but components on its objects.
func withComponents(forClassic func(int, *body) []classic.Component, forFacade func(int, *body) []facade.Component) builders {
	return onStages(
		func(s *classicStage) population { return s.population(forClassic) },
		func(s *facadeStage) population { return s.population(forFacade) },
	)
}

// posable is what the two kinds of Transform have in common.
type posable interface {
	SetLocalPosition(mgl32.Vec3)
	SetLocalRotation(mgl32.Quat)
	SetLocalScale(mgl32.Vec3)
}

func pose(t posable, b *body) {
	t.SetLocalPosition(b.Position)
	t.SetLocalRotation(b.Rotation)
	t.SetLocalScale(b.Scale)
}

// scorer is a script that has a result of its own.
type scorer interface{ score() float32 }

func addResult(sum *checksum, matrix mgl32.Mat3x4, script scorer) {
	sum.Add(matrix[:]...)
	if script != nil {
		sum.Add(script.score())
	}
}

func (s *classicStage) population(components func(place int, b *body) []classic.Component) population {
	return population{
		Spawn: func(place int, b *body) {
			s.objects[place] = s.NewGameObject("Object", components(place, b)...)
			pose(s.objects[place].GetTransform(), b)
		},
		Destroy: func(place int) { s.objects[place].Destroy() },
		Settle:  func() { s.Step(0) },
		Frame:   func() { s.Step(frameTime) },
		Result: func(sum *checksum) {
			for _, o := range s.objects {
				addResult(sum, *o.GetTransform().GetWorldMatrix(), classic.GetScript[scorer](o))
			}
		},
	}
}

func (s *facadeStage) population(components func(place int, b *body) []facade.Component) population {
	return population{
		Spawn: func(place int, b *body) {
			s.objects[place] = s.NewGameObject("Object", components(place, b)...)
			pose(s.objects[place].GetTransform(), b)
		},
		Destroy: func(place int) { s.objects[place].Destroy() },
		Settle:  func() { s.Step(0) },
		Frame:   func() { s.Step(frameTime) },
		Result: func(sum *checksum) {
			for _, o := range s.objects {
				addResult(sum, storedMatrix(s.World(), o.Entity()), facade.GetComponent[scorer](o))
			}
		},
	}
}

// storedMatrix reads the component and computes nothing, so a frame that left a matrix stale fails the checksum.
func storedMatrix(w *ecs.World, e ecs.Entity) mgl32.Mat3x4 {
	return mgl32.Mat3x4(*ecs.Read[transform.WorldMatrix](w).Of(e))
}

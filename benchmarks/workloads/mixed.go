package workloads

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/benchmarks"
	"github.com/facet/facet/benchmarks/classic"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/systems"
)

var heroVelocity = mgl32.Vec3{3, 0, 4}

func mixed() benchmarks.Workload {
	const summary = "in random order, 30% walk, 20% walk and heal in FixedUpdate, 20% spin, " +
		"10% watch a hero in LateUpdate, and 20% are scenery"
	return workload("mixed", summary, onStages(mixedClassic, mixedFacade), onMatched(mixedMatched), builders{"systems": mixedSystems})
}

func mixedClassic(s *classicStage) population {
	hero := s.NewGameObject("Hero", &classicWalker{Velocity: heroVelocity}).GetTransform()
	r := roles[classic.Component]{
		walker:  func(b *body) classic.Component { return &classicWalker{Velocity: b.Velocity} },
		healer:  func(b *body) classic.Component { return &classicHealer{health: healthOf(b)} },
		spinner: func(b *body) classic.Component { return &classicSpinner{spin: spinOf(b)} },
		watcher: func(*body) classic.Component { return &classicWatcher{Hero: hero} },
	}
	return s.population(r.components)
}

func mixedFacade(s *facadeStage) population {
	hero := s.NewGameObject("Hero", &facadeWalker{Velocity: heroVelocity}).GetTransform()
	r := roles[facade.Component]{
		walker:  func(b *body) facade.Component { return &facadeWalker{Velocity: b.Velocity} },
		healer:  func(b *body) facade.Component { return &facadeHealer{health: healthOf(b)} },
		spinner: func(b *body) facade.Component { return &facadeSpinner{spin: spinOf(b)} },
		watcher: func(*body) facade.Component { return &facadeWatcher{Hero: hero} },
	}
	return s.population(r.components)
}

// roles makes one layout's component for each thing that an object can do.
type roles[C any] struct{ walker, healer, spinner, watcher func(*body) C }

// components picks an object's components by its Kind.
func (r roles[C]) components(_ int, b *body) []C {
	switch b.Kind % 10 {
	case 0, 1, 2:
		return []C{r.walker(b)}
	case 3, 4:
		return []C{r.walker(b), r.healer(b)}
	case 5, 6:
		return []C{r.spinner(b)}
	case 7:
		return []C{r.watcher(b)}
	}
	return nil
}

type classicHealer struct {
	classic.MonoBehaviour
	health
}

type facadeHealer struct {
	facade.MonoBehaviour
	health
}

func (*classicHealer) Phases() classic.Phases { return classic.PhaseFixedUpdate }
func (h *classicHealer) FixedUpdate()         { h.heal(h.DeltaTime()) }
func (h *facadeHealer) FixedUpdate()          { h.heal(h.DeltaTime()) }

type spin struct {
	Axis  mgl32.Vec3
	Speed float32
}

func spinOf(b *body) spin { return spin{b.Velocity, b.Scale[0]} }

type classicSpinner struct {
	classicScript
	spin
}

type facadeSpinner struct {
	facade.MonoBehaviour
	spin
}

func (s *classicSpinner) Update() { s.GetTransform().Rotate(s.Axis, s.Speed*s.DeltaTime()) }
func (s *facadeSpinner) Update()  { s.GetTransform().Rotate(s.Axis, s.Speed*s.DeltaTime()) }

// watch is the seconds for which the hero has been near.
type watch struct{ Seen float32 }

func (w *watch) score() float32 { return w.Seen }

func (w *watch) look(from, at mgl32.Vec3, dt float32) {
	x := at[0] - from[0]
	y := at[1] - from[1]
	z := at[2] - from[2]
	if float32(x*x)+float32(y*y)+float32(z*z) < 50*50 {
		w.Seen += dt
	}
}

type classicWatcher struct {
	classic.MonoBehaviour
	Hero *classic.Transform
	watch
}

type facadeWatcher struct {
	facade.MonoBehaviour
	Hero *facade.Transform
	watch
}

func (*classicWatcher) Phases() classic.Phases { return classic.PhaseLateUpdate }

func (w *classicWatcher) LateUpdate() {
	w.look(w.GetTransform().GetPosition(), w.Hero.GetPosition(), w.DeltaTime())
}

func (w *facadeWatcher) LateUpdate() {
	w.look(w.GetTransform().GetPosition(), w.Hero.GetPosition(), w.DeltaTime())
}

func mixedSystems(n, threads int) population {
	s := newTableStage(n, threads, true)
	hero := s.w.Spawn(position{}, velocity(heroVelocity))
	places := ecs.Read[position](s.w)
	healths := ecs.Write[health](s.w)
	watches := ecs.Write[watch](s.w)
	spins := ecs.Read[spin](s.w)
	positions := ecs.Write[position](s.w)
	velocities := ecs.Write[velocity](s.w)
	rotations := ecs.Write[rotation](s.w)

	s.addSystem(systems.FixedUpdate, func(table ecs.Table, dt float32) {
		h := healths.In(table)
		for i := range h {
			h[i].heal(dt)
		}
	}, healths)
	s.addSystem(systems.Update, func(table ecs.Table, dt float32) {
		p := positions.In(table)
		v := velocities.In(table)
		for i := range p {
			bounce((*mgl32.Vec3)(&p[i]), (*mgl32.Vec3)(&v[i]))
			advanceOne(&p[i], &v[i], dt)
		}
	}, positions, velocities)
	s.addSystem(systems.Update, func(table ecs.Table, dt float32) {
		r := rotations.In(table)
		spin := spins.In(table)
		for i := range r {
			spatial.Turn((*mgl32.Quat)(&r[i]), spin[i].Axis[0], spin[i].Axis[1], spin[i].Axis[2], spin[i].Speed*dt)
		}
	}, rotations, spins)
	s.addSystem(systems.LateUpdate, func(table ecs.Table, dt float32) {
		at := mgl32.Vec3(*places.Of(hero))
		w := watches.In(table)
		p := places.In(table)
		for i := range w {
			w[i].look(mgl32.Vec3(p[i]), at, dt)
		}
	}, watches, places)

	r := roles[any]{
		walker:  func(b *body) any { return velocity(b.Velocity) },
		healer:  func(b *body) any { return healthOf(b) },
		spinner: func(b *body) any { return spinOf(b) },
		watcher: func(*body) any { return watch{} },
	}
	p := s.population(r.components)
	p.Result = func(sum *checksum) {
		for _, e := range s.entities {
			var scored scorer
			if h := healths.Of(e); h != nil {
				scored = h
			} else if w := watches.Of(e); w != nil {
				scored = w
			}
			addResult(sum, storedMatrix(s.w, e), scored)
		}
	}
	return p
}

// addSystem adds a system that goes through the tables that have some columns.
func (s *tableStage) addSystem(phase systems.Phase, visit func(ecs.Table, float32), columns ...ecs.Term) {
	query := s.w.Query(columns...)
	s.Add(phase, ecs.System{Access: columns, Run: func(ctx *ecs.Context) {
		for table := range query.Tables() {
			visit(table, ctx.DeltaTime())
		}
	}})
}

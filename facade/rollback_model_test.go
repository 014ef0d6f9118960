package facade_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
	"pgregory.net/rapid"
)

// rewinder changes a scene of several pages of objects, and goes back and forth among a ring of snapshots.
type rewinder struct {
	*rand.Rand
	t       *rapid.T
	scene   *facade.Scene
	objects []*facade.GameObject // It has all that were ever made.
	groups  []*facade.GameObject
	ring    [3]rewindPoint
}

type rewindPoint struct {
	snapshot systems.Snapshot
	hash     uint64
	views    []objectView
	nextHash uint64 // It is the hash a step later.
}

// objectView is what a game can learn of an object through the pointers that it has kept.
type objectView struct {
	object    *facade.GameObject
	name      string
	destroyed bool
	transform *facade.Transform
	renderer  *facade.MeshRenderer
	position  mgl32.Vec3
	hit       ecs.Entity
}

func (r *rewinder) place() mgl32.Vec3 {
	return mgl32.Vec3{r.Float32() * 200, r.Float32(), r.Float32() * 200}
}

func (r *rewinder) spawn() {
	o := r.scene.NewGameObject(fmt.Sprint(len(r.objects)), facade.NewTransform(r.place()), facade.NewSphereCollider(1))
	r.objects = append(r.objects, o)
	if r.IntN(4) == 0 {
		r.regroup(o)
	}
}

// regroup keeps the local pose, so that a child's row need not show that it has another parent.
func (r *rewinder) regroup(o *facade.GameObject) {
	group := r.groups[r.IntN(len(r.groups))]
	expect.NoError(r.t, transform.TreeOf(r.scene.World()).SetParentLocal(o.Entity(), group.Entity()))
}

func (r *rewinder) step() {
	if r.IntN(4) == 0 {
		r.scene.Step(systems.DefaultFixedStep / 3)
	}
	r.scene.Step(systems.DefaultFixedStep)
}

func (r *rewinder) change() {
	o := r.objects[r.IntN(len(r.objects))]
	if o.IsDestroyed() {
		return
	}
	changes := []func(){
		r.spawn,
		r.step,
		o.Destroy,
		o.OnDestroy,
		func() { r.regroup(o) },
		func() { r.regroup(o) },
		func() { o.SetName(fmt.Sprint(r.Int())) },
		func() { o.SetActive(!o.IsActive()) },
		func() { o.GetTransform().SetPosition(r.place()) },
		func() { r.groups[r.IntN(len(r.groups))].GetTransform().SetPosition(r.place()) },
		func() { o.AddComponent(facade.NewTransform(r.place())) },
		func() { o.AddComponent(facade.NewMeshRenderer(asset.Cube(), nil)) },
		func() { o.AddComponent(facade.NewRigidbody()) },
		func() { ecs.Set(r.scene.World(), o.Entity(), render.MeshRenderer{}) },
		func() { ecs.Remove[physics.Collider](r.scene.World(), o.Entity()) },
		r.scene.World().Shrink,
	}
	changes[r.IntN(len(changes))]()
}

func (r *rewinder) views() (views []objectView) {
	for _, o := range r.objects {
		if o.GetName() == "" {
			continue
		}
		view := objectView{object: o, name: o.GetName(), destroyed: o.IsDestroyed(), transform: o.GetTransform(), renderer: o.GetMeshRenderer()}
		view.position = view.transform.GetPosition()
		hit, _ := r.scene.Physics().Raycast(view.position.Add(up.Mul(9)), up.Mul(-1), 20, physics.Filter{})
		view.hit = hit.Entity
		expect.Same(r.t, r.scene.ObjectOf(o.Entity()), o)
		views = append(views, view)
	}
	return views
}

func (r *rewinder) save(p *rewindPoint) {
	engine := r.scene.Engine()
	p.views = r.views()
	expect.NoError(r.t, engine.Snapshot(&p.snapshot))
	p.hash = engine.Hash()
	engine.Step(systems.DefaultFixedStep)
	p.nextHash = engine.Hash()
}

func (r *rewinder) restore(p *rewindPoint) {
	engine := r.scene.Engine()
	r.views() // This brings the index of queries, and each Transform's row, up to date with the future that is abandoned.
	expect.NoError(r.t, engine.Restore(&p.snapshot))
	expect.Same(r.t, engine.Hash(), p.hash)
	views := r.views()
	expect.Same(r.t, len(views), len(p.views))
	for i, view := range views {
		expect.Same(r.t, view, p.views[i])
	}
	if r.IntN(2) == 0 {
		engine.Step(systems.DefaultFixedStep)
		expect.Same(r.t, engine.Hash(), p.nextHash)
	}
}

func TestASceneComesBackFromAnySnapshotOfARing(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		r := &rewinder{Rand: rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), t: t, scene: facade.NewScene()}
		for range 3 {
			r.groups = append(r.groups, r.scene.NewGameObject("group", facade.NewTransform(r.place())))
		}
		for range 380 {
			r.spawn()
		}
		for range 15 {
			for range r.IntN(5) {
				r.change()
			}
			if p := &r.ring[r.IntN(len(r.ring))]; p.views == nil || r.IntN(2) == 0 {
				r.save(p)
			} else {
				r.restore(p)
			}
		}
	})
}

func TestRollingBackBesideSceneryAllocatesNothingAndReportsOnlyTheMover(t *testing.T) {
	s := facade.NewScene()
	for i := range 1000 {
		s.NewGameObject("wall", facade.NewTransform(mgl32.Vec3{3 * float32(i)}), facade.NewSphereCollider(1))
	}
	ball := s.NewGameObject("ball", facade.NewTransform(up.Mul(50)), facade.NewSphereCollider(1), facade.NewRigidbody())
	matrices := s.World().Query(ecs.Changed[transform.WorldMatrix](s.World()))
	s.Step(systems.DefaultFixedStep)
	matrices.Changes()
	var saved systems.Snapshot
	expect.NoAllocations(t, 5, func() {
		expect.NoError(t, s.Engine().Snapshot(&saved))
		s.Step(systems.DefaultFixedStep)
		expect.NoError(t, s.Engine().Restore(&saved))
		s.Step(systems.DefaultFixedStep)
	})
	expect.Equal(t, matrices.Changes().Changed, []ecs.Entity{ball.Entity()})
}

package physics_test

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

var (
	playgroundRocks    = []*asset.Mesh{rock(1), rock(2)}
	playgroundSheets   = []*asset.Mesh{meshOf(sheet(5, 3, plain)...), meshOf(sheet(5, 4, hills)...)}
	playgroundTerrains = []physics.Terrain{coarseLand(plain), coarseLand(hills)}
)

// coarseLand has few triangles, since a forged body may cover them all.
func coarseLand(height func(x, z float64) float64) physics.Terrain {
	data := asset.HeightMapData{Columns: 7, Rows: 7, Spacing: 5}
	for i := range data.Columns * data.Rows {
		data.Heights = append(data.Heights, float32(height(float64(i%7), float64(i/7))))
	}
	heightMap, _ := asset.NewHeightMap(data)
	return physics.NewTerrain(heightMap, nil)
}

// playground is a world with some of everything that physics has, and a game that changes it at random.
type playground struct{ mutator }

// emptyPlayground takes its chances from the engine, so that a state which is sent takes them along.
func emptyPlayground(t expect.T, options ...systems.Option) *playground {
	for i := range 2 {
		options = append(options,
			systems.WithAsset(fmt.Sprint("rock", i), playgroundRocks[i]),
			systems.WithAsset(fmt.Sprint("sheet", i), playgroundSheets[i]),
			systems.WithAsset(fmt.Sprint("land", i), playgroundTerrains[i].HeightMap),
		)
	}
	l := newLab(t, options...)
	return &playground{mutator{lab: l, Rand: &l.engine.Random().Rand, bodies: true, all: l.world.Query(ecs.IncludeInactive())}}
}

func newPlayground(t expect.T, seed uint64, options ...systems.Option) *playground {
	p := emptyPlayground(t, options...)
	for range rand.New(rand.NewPCG(seed, 0)).IntN(5000) {
		p.Uint64()
	}
	box := physics.Box(unit)
	p.fixed(vec{0, -3, 0}, playgroundTerrains[1])
	p.fixed(vec{0, -0.5, 0}, physics.Box(vec{12, 1, 12}))
	p.fixed(vec{9, 0, 0}, physics.Mesh(playgroundSheets[0]))
	p.moving(vec{9, 0.5, 0}, vec{}, box)
	p.moving(vec{9, 0.6, 1.5}, vec{}, physics.Convex(playgroundRocks[0]))
	p.moving(vec{-9, 0, 0}, vec{}, physics.Cylinder(0.5, 1))
	p.fixed(vec{4, 0.5, 4}, trigger(physics.Sphere(1)))
	for level := range 3 {
		p.moving(vec{4, 0.5 + float32(level), 4}, vec{}, box)
	}
	var previous ecs.Entity
	for kind := range 6 {
		previous = p.moving(vec{float32(kind) - 4, 2, -4}, vec{}, physics.Sphere(0.3), joined(p.jointOfKind(kind, previous)))
	}
	platform := p.kinematic(vec{-4, 0.2, 4}, vec{0.2, 0, 0}, physics.Box(vec{2, 0.2, 2}))
	expect.NoError(t, p.tree.SetParentLocal(p.kinematic(vec{0, 0, -2}, vec{}, box), platform))
	expect.NoError(t, p.tree.SetParentLocal(p.moving(vec{2, 1, 0}, vec{}, physics.Capsule(0.3, 1)), platform))
	expect.NoError(t, p.tree.SetParentLocal(p.fixed(vec{0, 3, 0}, physics.Sphere(0.2)), platform))
	p.fixed(vec{-4, 1.25, 4}, physics.Capsule(0.4, 1.8), rider())
	p.fixed(vec{0, 0.5, -2}, box, transform.Velocity{0.3, 0, 0}, transform.Scale(unit))
	for range 4 {
		p.spawn()
	}
	return p
}

func rider() physics.Character {
	c := physics.NewCharacter()
	c.RidesPlatforms = true
	c.TurnsWithPlatforms = true
	c.PushForce = 100
	return c
}

func (p *playground) jointOfKind(kind int, other ecs.Entity) physics.Joint {
	anchor := p.vec(0.5)
	axis := p.vec(1)
	motorised := limited(physics.HingeJoint(other, anchor, axis), -1, 1)
	motorised.Motor = physics.Motor{Speed: 1, Force: 5}
	j := []physics.Joint{
		physics.FixedJoint(other),
		motorised,
		physics.BallJoint(other, anchor, axis),
		limited(physics.SliderJoint(other, axis), -1, 1),
		physics.DistanceJoint(other, anchor, vec{}),
		physics.SpringJoint(other, anchor, vec{}, 50, 1),
	}[kind]
	if p.IntN(4) == 0 {
		j.BreakForce = 30
	}
	return j
}

// change makes one change that leaves no entity out of range.
func (p *playground) change() {
	all := slices.Collect(p.all.Entities())
	if len(all) < 5 {
		p.spawn()
		return
	}
	e := all[p.IntN(len(all))]
	other := all[p.IntN(len(all))]
	switch p.IntN(24) {
	case 0:
		ecs.Set(p.world, e, physics.Convex(playgroundRocks[p.IntN(2)]))
	case 1:
		ecs.Set(p.world, e, physics.Mesh(playgroundSheets[p.IntN(2)]))
	case 2:
		for terrain := range p.world.Query(ecs.With[physics.Terrain](p.world)).Entities() {
			ecs.Set(p.world, terrain, playgroundTerrains[p.IntN(2)])
		}
	case 3, 4:
		if other != e {
			ecs.Set(p.world, e, joined(p.jointOfKind(p.IntN(6), other), p.jointOfKind(p.IntN(6), 0)))
		}
	case 5:
		ecs.Remove[physics.Joints](p.world, e)
	case 6:
		p.Wake(e)
	case 7:
		if b := p.body(e); b != nil {
			b.MoveTo(p.vec(3))
			b.AddForce(p.vec(10))
		}
	case 8:
		p.world.Shrink()
	case 9:
		ecs.Set(p.world, e, transform.Scale(unit.Add(p.vec(0.5))))
	default:
		p.act()
	}
	p.removeSurfacesFromBodies()
}

func (p *playground) removeSurfacesFromBodies() {
	for e := range p.all.Entities() {
		if p.bodyAbove(e) == 0 {
			continue
		}
		ecs.Remove[physics.Terrain](p.world, e)
		c := ecs.Read[physics.Collider](p.world).Of(e)
		if c != nil && c.Shape == physics.ShapeMesh && !ecs.Read[physics.Body](p.world).Of(p.bodyAbove(e)).Kinematic {
			ecs.Set(p.world, e, physics.Box(unit))
		}
	}
}

// walk moves each character that can be moved.
func (p *playground) walk() {
	colliders := ecs.Read[physics.Collider](p.world)
	for _, e := range slices.Collect(p.world.Query(colliders, ecs.With[physics.Character](p.world)).Entities()) {
		if colliders.Of(e).Shape != physics.ShapeMesh {
			p.Walk(e, vec{0.01, -0.05, 0}, dt, nil)
		}
	}
}

// play runs some steps, and changes something after one in so many.
func (p *playground) play(steps, oneIn int) {
	for range steps {
		p.run(1)
		p.walk()
		for p.IntN(oneIn) == 0 {
			p.change()
		}
	}
}

// ask makes each kind of query, and returns what some of them find.
func (p *playground) ask() (hits []physics.Hit) {
	for x := float32(-9); x < 10; x += 4.5 {
		hits = p.AppendRaycastAll(hits, vec{x, 9, 0.1}, vec{0, -1, 0}, 20, physics.Filter{Triggers: true})
	}
	p.SphereCast(vec{-12, 1, 0}, 0.5, vec{1, 0, 0.2}, 30, physics.Filter{})
	p.OverlapSphere(vec{}, 6, physics.Filter{})
	for e := range p.all.Entities() {
		p.AppendContacts(nil, e)
		p.JointState(physics.JointRef{Entity: e})
		p.DrawnPose(e, 0.5)
	}
	for range p.DrawnMatrices(0.5) {
	}
	return hits
}

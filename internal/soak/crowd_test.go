package soak

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/transform"
)

// joinedRows is the table size from which velocities and matrices are done in one pass.
const joinedRows = 4096

// crowd is one table of moving entities whose size wanders about joinedRows, and its model.
type crowd struct {
	*round
	scene   *facade.Scene
	world   *ecs.World
	members []*member
	anchor  *facade.Transform
	busy    int // the phase of this frame's operations; the others leave the table alone
}

type member struct {
	entity             ecs.Entity
	transform          *facade.Transform // kept once it has been asked for
	position, velocity mgl32.Vec3
	scale              mgl32.Vec3
	rotation           mgl32.Quat
	serial             int
	inactive, anchored bool
}

type flagged struct{}

var anchorPosition = mgl32.Vec3{5, 6, 7}

func playCrowd(r *round) {
	options := facade.WithEngineOptions(systems.WithWorkers(1+r.IntN(3)), systems.WithVectorKernels(!r.oneIn(4)))
	c := &crowd{round: r, scene: newScene(options)}
	defer c.scene.Close()
	c.world = c.scene.World()
	c.anchor = c.scene.NewGameObject("anchor", facade.NewTransform(anchorPosition)).GetTransform()
	for range joinedRows + 40 {
		c.spawn()
	}
	phases := []systems.Phase{systems.FrameStart, systems.FixedUpdate, systems.Update, systems.LateUpdate, systems.FrameEnd}
	for i, phase := range phases {
		c.scene.Engine().Add(phase, ecs.System{Name: "operate", Run: func(*ecs.Context) { c.operateIn(i) }})
	}
	c.scene.Engine().Add(systems.Update, ecs.System{Name: "model", Run: func(ctx *ecs.Context) {
		for _, m := range c.members {
			if !m.inactive {
				m.position = m.position.Add(m.velocity.Mul(ctx.DeltaTime()))
			}
		}
	}})
	for !c.over() {
		c.busy = c.IntN(len(phases) + 2)
		c.operateIn(len(phases))
		c.count("crowd: step")
		c.scene.Step(time.Duration(c.IntN(5)) * 10 * time.Millisecond)
		c.check()
	}
}

// operateIn repeats one kind of operation, since a second kind would mark the table and hide a mark that the first forgot.
func (c *crowd) operateIn(phase int) {
	if phase != c.busy {
		return
	}
	kind := c.IntN(12)
	repeat := func() {
		for range 1 + c.IntN(size(200, 60)) {
			c.count("crowd: change")
			c.operate(kind, c.members[c.IntN(len(c.members))])
		}
	}
	switch {
	case c.oneIn(20):
		c.moveWholeTable()
	case c.oneIn(3):
		for range c.world.Query().Tables() {
			repeat()
			break
		}
	default:
		repeat()
	}
}

func (c *crowd) spawn() {
	m := &member{position: c.vector(9), velocity: c.vector(3), scale: c.scale(), rotation: c.rotation(), serial: c.IntN(1e9)}
	m.entity = c.world.Spawn(transform.Position(m.position), transform.Rotation(m.rotation), transform.Scale(m.scale),
		transform.Velocity(m.velocity), transform.WorldMatrix{}, newPayload(m.serial))
	c.members = append(c.members, m)
}

func (c *crowd) operate(kind int, m *member) {
	if m.transform == nil {
		m.transform = c.scene.ObjectOf(m.entity).GetTransform()
	}
	switch kind {
	case 0:
		m.position = c.vector(9)
		m.transform.SetLocalPosition(m.position)
	case 1:
		offset := c.vector(1)
		m.position = m.position.Add(offset)
		m.transform.Translate(offset)
	case 2:
		m.position = c.vector(9)
		*ecs.Write[transform.Position](c.world).Of(m.entity) = transform.Position(m.position)
	case 3:
		m.rotation = c.rotation()
		m.transform.SetRotation(m.rotation)
	case 4:
		m.scale = c.scale()
		m.transform.SetLocalScale(m.scale)
	case 5:
		m.velocity = c.vector(3)
		ecs.Set(c.world, m.entity, transform.Velocity(m.velocity))
	case 6:
		m.inactive = c.oneIn(100)
		m.transform.GetGameObject().SetActive(!m.inactive)
	case 7:
		var parent *facade.Transform
		m.anchored = c.oneIn(100)
		if m.anchored {
			parent = c.anchor
		}
		same(c.round, "SetParentLocal's error", m.transform.SetParentLocal(parent), nil)
	case 8, 9:
		c.spawn()
	default:
		if len(c.members) > joinedRows {
			c.world.Despawn(take(c.round, &c.members).entity)
		}
	}
}

func (c *crowd) moveWholeTable() {
	c.count("crowd: move a whole table")
	movers := c.world.Query(ecs.With[transform.Velocity](c.world))
	ecs.SetAll(movers, flagged{})
	if !c.oneIn(8) {
		ecs.RemoveAll[flagged](movers)
	}
}

func (c *crowd) check() {
	same(c.round, "the number of entities", c.world.Len(), len(c.members)+1)
	positions := ecs.Read[transform.Position](c.world)
	matrices := ecs.Read[transform.WorldMatrix](c.world)
	payloads := ecs.Read[payload](c.world)
	for _, m := range c.members {
		position := mgl32.Vec3(*positions.Of(m.entity))
		c.near("a mover's position", position[:], m.position[:])
		m.position = position // The model takes the engine's value, so that rounding does not add up.
		if m.anchored {
			position = position.Add(anchorPosition)
		}
		got := matrices.Of(m.entity).Mat4()
		want := compose(position, m.rotation, m.scale)
		c.near("a mover's stored axes", got[:12], want[:12])
		same(c.round, "a mover's stored place", got.Col(3).Vec3(), position)
		c.must(m.transform == nil || m.transform.GetLocalPosition() == m.position, "a kept Transform reads its own row")
		held := payloads.Of(m.entity)
		c.must(held.Serial == m.serial && *held.Box == m.serial, "the collector leaves a row's pointers alone")
	}
	for table := range c.world.Query(positions).Tables() {
		if table.Len() >= joinedRows {
			c.tally["(frames with a table of 4,096 rows or more)"]++
		}
	}
}

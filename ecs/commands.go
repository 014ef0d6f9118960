package ecs

import "slices"

// Commands records structural changes for a system that may not make them itself. They are applied in the
// order of the systems and, from a parallel loop, of tables and rows, so entity ids never depend on the
// worker count. See System for when. A command for an entity that is dead by then is ignored.
type Commands struct {
	list    []command
	queues  []valueQueue
	spawns  int
	run     uint64   // It counts resets, so that a Spawned from an earlier run is known.
	spawned []Entity // It is filled in as the list is applied.
	locked  bool     // A parallel loop is running, whose chunks have commands of their own.
}

// Spawned stands for an entity that a command will spawn. Only the Commands that returned it can use it.
type Spawned struct {
	commands *Commands
	index    int
	run      uint64
}

// Target is what a command can change.
type Target interface{ Entity | Spawned }

type commandKind uint8

const (
	spawnValues commandKind = iota
	spawnTemplate
	despawnEntity
	setValue
	removeValue
	sendValue
	callFunction
	applyChunk
)

type command struct {
	kind    commandKind
	spawned bool // The entity is an index into Commands.spawned.
	value   uint32
	entity  Entity
	operand any // By kind, it is a []any, *Template, valueQueue, func(*World) or *Commands.
}

// Spawn records World.Spawn.
func (c *Commands) Spawn(components ...any) Spawned {
	return c.spawn(command{kind: spawnValues, operand: slices.Clone(components)})
}

// SpawnFrom records Template.Spawn. With SetLater it spawns without allocating.
func (c *Commands) SpawnFrom(template *Template) Spawned {
	return c.spawn(command{kind: spawnTemplate, operand: template})
}

// Despawn records World.Despawn.
func (c *Commands) Despawn(e Entity) { c.record(command{kind: despawnEntity, entity: e}) }

// Do records a call that may do anything, such as spawn two entities and parent one to the other.
func (c *Commands) Do(change func(*World)) { c.record(command{kind: callFunction, operand: change}) }

// SetLater records Set.
func SetLater[T any, E Target](c *Commands, target E, value T) {
	queue := queueOf[T](c)
	c.record(aimAt(c, target, command{kind: setValue, operand: queue, value: queue.push(value)}))
}

// RemoveLater records Remove.
func RemoveLater[T any](c *Commands, e Entity) {
	c.record(command{kind: removeValue, entity: e, operand: queueOf[T](c)})
}

// SendLater records Sender.Send. It needs no entry in Access.
func SendLater[T any](c *Commands, event T) {
	queue := queueOf[T](c)
	c.record(command{kind: sendValue, operand: queue, value: queue.push(event)})
}

func aimAt[E Target](c *Commands, target E, next command) command {
	switch target := any(target).(type) {
	case Entity:
		next.entity = target
	case Spawned:
		if target.commands != c || target.run != c.run {
			panic("ecs: SetLater: the Spawned is from other Commands or an earlier run; use it where it was made, or use Commands.Do")
		}
		next.entity = Entity(target.index)
		next.spawned = true
	}
	return next
}

func (c *Commands) spawn(next command) Spawned {
	c.record(next)
	c.spawns++
	return Spawned{c, c.spawns - 1, c.run}
}

func (c *Commands) record(next command) {
	c.mustNotBeLocked()
	c.list = append(c.list, next)
}

func (c *Commands) mustNotBeLocked() {
	if c.locked {
		panic("ecs: the system's Commands were used inside its parallel loop; use those of the Context that comes with the chunk")
	}
}

func (c *Commands) apply(w *World) {
	for i := 0; i < len(c.list); i++ {
		next := c.list[i]
		if next.spawned {
			next.entity = c.spawned[next.entity]
		}
		switch next.kind {
		case spawnValues:
			c.spawned = append(c.spawned, w.Spawn(next.operand.([]any)...))
		case spawnTemplate:
			template := next.operand.(*Template)
			if template.world != w {
				panic("ecs: SpawnFrom: the template belongs to another world; make it from this one")
			}
			c.spawned = append(c.spawned, template.Spawn())
		case despawnEntity:
			w.Despawn(next.entity)
		case setValue, removeValue, sendValue:
			next.operand.(valueQueue).apply(w, next)
		case callFunction:
			next.operand.(func(*World))(w)
		case applyChunk:
			next.operand.(*Commands).apply(w)
		}
	}
}

func (c *Commands) reset() {
	c.run++
	clear(c.list)
	c.list = c.list[:0]
	c.spawned = c.spawned[:0]
	c.spawns = 0
	for _, queue := range c.queues {
		queue.reset()
	}
}

// valueQueue holds the recorded values of one type, unboxed. The type may be new to the world,
// which cannot register it while systems run side by side.
type valueQueue interface {
	apply(*World, command)
	reset()
}

type typedQueue[T any] struct{ values []T }

func queueOf[T any](c *Commands) *typedQueue[T] {
	c.mustNotBeLocked()
	for _, queue := range c.queues {
		if typed, ok := queue.(*typedQueue[T]); ok {
			return typed
		}
	}
	typed := &typedQueue[T]{}
	c.queues = append(c.queues, typed)
	return typed
}

func (q *typedQueue[T]) push(value T) uint32 {
	q.values = append(q.values, value)
	return uint32(len(q.values) - 1)
}

func (q *typedQueue[T]) apply(w *World, next command) {
	switch next.kind {
	case setValue:
		Set(w, next.entity, q.values[next.value])
	case removeValue:
		Remove[T](w, next.entity)
	case sendValue:
		NewSender[T](w).Send(q.values[next.value])
	}
}

func (q *typedQueue[T]) reset() {
	clear(q.values)
	q.values = q.values[:0]
}

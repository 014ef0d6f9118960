package ecs

import (
	"reflect"
	"unsafe"

	arche "github.com/mlange-42/arche/ecs"
	"github.com/facet/facet/internal/values/grow"
)

// This file is all of Facet's use of arche, which allocates the memory of each table's columns and grows it.
//
// An archetype never gives rows back, so World.Shrink moves the tables to a new arche world.
// Facet moves values between rows itself: arche would
// move them as raw bytes, with no write barrier, so a collection in progress would free what their pointers lead to.
// That also takes about three times as long. Facet has its own entity ids too, since arche panics on an unknown one,
// accepts a free slot's next generation, and knows nothing of changes that wait for the end of a loop.

const (
	// maxStoredTypes is below the 256 that arche registers, as past 240 it cannot make another archetype.
	maxStoredTypes = 240
	// maxColumnBytes is the most that one column of one table can hold, as arche's offsets are 32 bits.
	maxColumnBytes uint64 = 1 << 32
	// minRowBytes is the width of the column of ids that arche adds to each archetype.
	minRowBytes = unsafe.Sizeof(arche.Entity{})

	// blockRows is how many rows one of arche's entities holds, as an array in each column. Its records take 32 bytes
	// for each entity. The number is small because each table pays for one block in each column.
	blockRows = 8
	// maxBlocksAtOnce is the most blocks that are taken at a time, unless more are needed.
	maxBlocksAtOnce = 8
)

// storage owns the memory of the columns. It is an interface so that arche's generic types
// are not compiled again in each package that mentions a World.
type storage interface {
	// addType is called once for each component type, in the order of their ids.
	addType(reflect.Type)
	// grow raises a table's capacity to at least n rows, and reports whether its columns have moved.
	grow(t *table, n int) (moved bool)
}

type archeStorage struct {
	world      arche.World
	ids        []arche.ID  // They go by component id.
	archetypes []archetype // They go by table id.
}

// archetype is how arche knows one table.
type archetype struct {
	ids        []arche.ID
	firstBlock arche.Entity
}

func newStorage() storage { return &archeStorage{world: arche.NewWorld(1)} }

func (s *archeStorage) addType(t reflect.Type) {
	s.ids = append(s.ids, arche.TypeID(&s.world, reflect.ArrayOf(blockRows, t)))
}

func (s *archeStorage) grow(t *table, n int) (moved bool) {
	s.archetypes = grow.ToLen(s.archetypes, int(t.id)+1)
	a := &s.archetypes[t.id]
	if t.capacity == 0 {
		a.ids = make([]arche.ID, len(t.columns))
		for i, column := range t.columns {
			a.ids[i] = s.ids[column.component.id]
		}
		a.firstBlock = s.world.NewEntity(a.ids...)
		t.capacity = blockRows
	}
	if n > t.capacity {
		needed := (n - t.capacity + blockRows - 1) / blockRows
		blocks := max(needed, min(t.capacity/blockRows, maxBlocksAtOnce))
		s.world.Batch().New(blocks, a.ids...)
		t.capacity += blocks * blockRows
	}

	for i, column := range t.columns {
		base := s.world.GetUnchecked(a.firstBlock, a.ids[i])
		moved = moved || base != column.Base
		column.Base = base
	}
	return moved
}

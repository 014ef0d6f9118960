package render

import (
	"cmp"
	"slices"
)

// batcher sorts visible objects into as few draw calls as their looks allow.
type batcher struct {
	opaque      []Batch
	batchOf     map[Look]int
	lastBatch   int // neighbouring rows mostly look alike, which spares the map
	solids      []solid
	translucent []ghost
}

type solid struct {
	instance Instance
	batch    int
}

type ghost struct {
	instance Instance
	look     Look
	depth    float32
}

// reset makes room for every object at once, so that turning the camera never allocates.
func (b *batcher) reset(objects int) {
	if b.batchOf == nil {
		b.batchOf = map[Look]int{}
	}
	clear(b.batchOf)
	b.opaque, b.translucent = b.opaque[:0], b.translucent[:0]
	b.solids = slices.Grow(b.solids[:0], objects)
}

func (b *batcher) add(look Look, instance Instance, depth float32) {
	if look.Translucent {
		b.translucent = append(b.translucent, ghost{instance, look, depth})
		return
	}
	if b.lastBatch >= len(b.opaque) || b.opaque[b.lastBatch].Look != look {
		batch, known := b.batchOf[look]
		if !known {
			batch = len(b.opaque)
			b.batchOf[look] = batch
			b.opaque = append(b.opaque, Batch{Look: look})
		}
		b.lastBatch = batch
	}
	b.opaque[b.lastBatch].Count++
	b.solids = append(b.solids, solid{instance, b.lastBatch})
}

func (b *batcher) fill(list *DrawList) {
	first := 0
	for _, batch := range b.opaque {
		list.Batches = append(list.Batches, Batch{Look: batch.Look, First: first})
		first += batch.Count
	}
	list.Instances = slices.Grow(list.Instances, cap(b.solids))[:len(b.solids)]
	for i := range b.solids {
		batch := &list.Batches[b.solids[i].batch]
		list.Instances[batch.First+batch.Count] = b.solids[i].instance
		batch.Count++
	}

	slices.SortStableFunc(b.translucent, func(x, y ghost) int { return cmp.Compare(y.depth, x.depth) })
	for i, ghost := range b.translucent {
		if i == 0 || ghost.look != b.translucent[i-1].look {
			list.Batches = append(list.Batches, Batch{Look: ghost.look, First: len(list.Instances)})
		}
		list.Batches[len(list.Batches)-1].Count++
		list.Instances = append(list.Instances, ghost.instance)
	}
}

package render

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/culling"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/systems/transform"
)

// instanceCache holds every instance that could be shown, before culling. Any number of views read it.
type instanceCache struct {
	version uint64 // It rises by one with each update that changes anything.
	// toldSince is the version from which the regions tell of all changes. They do so for one frame.
	toldSince uint64
	kinds     []*drawableKind

	itemList
	entities []ecs.Entity // There is one for each item. That of a hole is zero.
	// levelPages has the levelRange of each item that isLevel. A page with no such item is nil.
	levelPages []*[levelsPerPage]levelRange
	poses      Poses
	looks      lookTable
	regions    regionIndex

	// These are for rigid items. movedTo has the matrix of each that has moved in this frame, in its table, and is otherwise nil.
	anyMoved bool // It is since the last refill.
	movedTo  []*mgl32.Mat3x4
	matrices drawnMatrices

	isScrambled bool    // Most items move, and they are no longer in the order of their rows.
	holes       []int32 // These items belong to no entity.
	wastedPoses int     // This many joints and morphs belong to no item.
}

const levelsPerPage = 64

// itemList has four things for each item. They are apart because few loops need more than one.
type itemList struct {
	items     []cullItem
	lookOf    []int32       // They are indices into the lookTable. In a Drawing, those that the table lacks count down from firstNewLook.
	boxes     []culling.Box // They are in world space, and always finite.
	instances []Instance
}

// cullItem is what culling needs to know of an instance, beside its box and its look.
type cullItem struct {
	layer  transform.Layer
	traits itemTraits
	// extractedAt is the low bits of the version in which the item was last extracted.
	extractedAt uint16
}

const (
	// noLook marks an item that is never drawn, because its pose is not finite or it is a hole.
	noLook       = 0
	firstNewLook = -1
)

type itemTraits uint8

const (
	castsShadow itemTraits = 1 << iota
	isTranslucent
	isLevel // It is shown only at some sizes on screen.
	isRigid // It is of a rigid kind, so the instanceMover may have left its instance's matrix behind.
)

// resize sets the number of items. New ones are not cleared.
func (l *itemList) resize(n int) {
	l.items = resized(l.items, n)
	l.lookOf = resized(l.lookOf, n)
	l.boxes = resized(l.boxes, n)
	l.instances = resized(l.instances, n)
}

func (c *instanceCache) level(item int32) *levelRange {
	return &c.levelPages[item/levelsPerPage][item%levelsPerPage]
}

// copyInstance sets an instance to an item's. It goes field by field, for the reason given at copyMatrix.
func (c *instanceCache) copyInstance(to *Instance, item int32) {
	from := &c.instances[item]
	matrix := &from.Matrix
	if c.anyMoved && c.items[item].traits&isRigid != 0 {
		matrix = cmp.Or(c.matrices.of(c.entities[item]), matrix)
	}
	copyMatrix(&to.Matrix, matrix)
	to.Tint = from.Tint
	to.FirstJoint = from.FirstJoint
	to.FirstMorph = from.FirstMorph
	to.Emissive = from.Emissive
}

// copyMatrix copies 16 bytes at a time. For more Go calls a function, in case the two overlap.
func copyMatrix(to, from *mgl32.Mat3x4) {
	*(*mgl32.Vec4)(to[0:]) = *(*mgl32.Vec4)(from[0:])
	*(*mgl32.Vec4)(to[4:]) = *(*mgl32.Vec4)(from[4:])
	*(*mgl32.Vec4)(to[8:]) = *(*mgl32.Vec4)(from[8:])
}

// updateInstance is copyInstance, and reports whether it has changed any bits. So a NaN that stays is no change.
func (c *instanceCache) updateInstance(to *Instance, item int32) (changed bool) {
	type instanceBits = [unsafe.Sizeof(Instance{})]byte
	before := *to
	c.copyInstance(to, item)
	return *(*instanceBits)(unsafe.Pointer(&before)) != *(*instanceBits)(unsafe.Pointer(to))
}

// posedSince reports whether an item's joints or morphs may have changed since a version, which its instance would not show.
func (c *instanceCache) posedSince(item int32, version uint64) bool {
	age := uint16(c.version) - c.items[item].extractedAt
	return uint64(age) < c.version-version && c.looks.entries[c.lookOf[item]].Poses != nil
}

// isWasteful reports whether so much of the cache is unused that it should be filled again.
func (c *instanceCache) isWasteful() bool {
	const slack = 256
	poses := len(c.poses.Joints) + len(c.poses.Morphs)
	// All poses are uploaded whenever one changes, so far fewer of them may be waste.
	return len(c.holes) > len(c.items)/2+slack || c.wastedPoses > poses/2+len(c.items)/16+slack
}

// beginRefill empties the cache, and makes room for the number of items that are expected.
func (c *instanceCache) beginRefill(expected int) {
	c.version++
	c.toldSince = c.version
	c.anyMoved = false
	c.isScrambled = false
	for _, kind := range c.kinds {
		forgetSpans(kind.itemSpans, c.entities)
		forgetSpans(kind.poseSpans, c.entities)
	}
	for i := range c.looks.entries {
		c.looks.entries[i].users = 0
	}
	c.items = slices.Grow(c.items[:0], expected)
	c.lookOf = slices.Grow(c.lookOf[:0], expected)
	c.boxes = slices.Grow(c.boxes[:0], expected)
	c.instances = slices.Grow(c.instances[:0], expected)
	c.entities = slices.Grow(c.entities[:0], expected)
	c.poses = Poses{Version: c.version, Joints: c.poses.Joints[:0], Morphs: c.poses.Morphs[:0]}
	c.holes = c.holes[:0]
	c.wastedPoses = 0
}

// forgetSpans clears the spans of some entities, which are all that have any. Of many entities, few may draw.
func forgetSpans[T any](spans []T, entities []ecs.Entity) {
	const clearedPerLookup = 8
	if len(spans) <= clearedPerLookup*len(entities) {
		clear(spans)
		return
	}
	var none T
	for _, e := range entities {
		if e.Index() < len(spans) {
			spans[e.Index()] = none
		}
	}
}

// shrink frees most of the memory after a refill, if far less is in use than before. It reports whether it did.
func (c *instanceCache) shrink(expected int) bool {
	if cap(c.items) <= 4*max(len(c.items), expected)+1024 {
		return false
	}
	c.items = grow.Tight(c.items)
	c.lookOf = grow.Tight(c.lookOf)
	c.boxes = grow.Tight(c.boxes)
	c.instances = grow.Tight(c.instances)
	c.entities = grow.Tight(c.entities)
	c.levelPages = grow.Trimmed(c.levelPages[:min(len(c.levelPages), len(c.items)/levelsPerPage+1)])
	c.poses.Joints = grow.Tight(c.poses.Joints)
	c.holes = nil
	c.movedTo = nil
	c.regions = regionIndex{}
	for _, kind := range c.kinds {
		kind.itemSpans = grow.Trimmed(kind.itemSpans)
		kind.poseSpans = grow.Trimmed(kind.poseSpans)
		kind.changed = nil
	}
	return true
}

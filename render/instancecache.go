package render

import (
	"math"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/culling"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/systems/transform"
)

// groupSize is how many neighbouring items share a bounding box, so that one test can accept or reject them all.
// That needs no spatial index, since things that were made one after another mostly lie together.
const groupSize = 64

// minCasterAlpha is the least opacity at which an object casts a shadow.
const minCasterAlpha = 0.5

// instanceCache holds every instance that could be shown, before culling. Any number of views read it.
type instanceCache struct {
	version     uint64 // rises with each refill or patch
	items       []cullItem
	instances   []Instance   // one for each item
	entities    []ecs.Entity // one for each item, but nil except in the cache that Pick makes
	poses       Poses
	groupBounds []asset.Box // one for each run of groupSize items

	looks       []cachedLook
	lookIndices map[Look]int32
	// recentLooks is a direct-mapped cache of lookIndices, by lookHash. It spares most lookups in the map.
	recentLooks [256]int32

	patchState
}

// cullItem is what culling needs to know of an instance.
type cullItem struct {
	box         asset.Box // in world space
	look        int32     // an index into looks, or noLook
	entity      uint32    // its index, or noEntity. That also orders translucent items of equal depth whatever their rows.
	layer       transform.Layer
	castsShadow bool
	translucent bool
}

// noLook marks an item that is never drawn, because its pose is not finite or it is a hole.
const noLook = -1

// noEntity marks a hole: an item whose entity no longer draws it.
const noEntity = math.MaxUint32

type cachedLook struct {
	Look     // It is zero if the entry is free.
	material materialState
	users    int32
}

// materialState is the part of a material that a cache's contents depend on.
// A game may change a material at any time, and no table records that.
type materialState struct {
	alphaMode   asset.AlphaMode
	shaderReach float32
}

func materialStateOf(material *asset.Material) materialState {
	state := materialState{alphaMode: material.AlphaMode}
	if material.Shader != nil {
		state.shaderReach = material.Shader.Reach
	}
	return state
}

// materialsChanged reports whether a change to a material has made the contents wrong.
func (c *instanceCache) materialsChanged() bool {
	return slices.ContainsFunc(c.looks, func(look cachedLook) bool {
		return look.Material != nil && look.material != materialStateOf(look.Material)
	})
}

// reset empties the cache for a refill, and keeps its memory.
func (c *instanceCache) reset() {
	if c.lookIndices == nil {
		c.lookIndices = map[Look]int32{}
	}
	clear(c.lookIndices)
	clear(c.looks) // so that their assets can be freed
	c.looks = c.looks[:0]
	c.items = c.items[:0]
	c.instances = c.instances[:0]
	c.groupBounds = c.groupBounds[:0]
	c.patchState.reset()
	c.version++
	c.poses = Poses{Version: c.version, Joints: c.poses.Joints[:0], Morphs: c.poses.Morphs[:0]}
}

// add appends an instance, given its bounding box in its own space, and returns it.
// The caller sets the look's Mirrored only if a skin's joints mirror the mesh; add allows for the matrix.
func (c *instanceCache) add(look Look, matrix *mgl32.Mat3x4, localBox *asset.Box, params *entityParams) *Instance {
	alphaMode := look.Material.AlphaMode
	look.Mirrored = look.Mirrored != spatial.Mirrors(matrix)
	look.Translucent = params.tint[3] < 1 || alphaMode >= asset.Blend
	lookIndex := &c.recentLooks[lookHash(look.Mesh, look.Material)]
	if int(*lookIndex) >= len(c.looks) || c.looks[*lookIndex].Look != look {
		*lookIndex = c.findOrAddLook(look)
	}

	c.items = growByOne(c.items)
	c.instances = growByOne(c.instances)
	if c.entities != nil {
		c.entities = append(c.entities, params.entity)
	}
	item := &c.items[len(c.items)-1]
	instance := &c.instances[len(c.instances)-1]

	// Both are filled field by field, since a struct literal would be built on the stack and then copied.
	item.look = *lookIndex
	item.entity = uint32(params.entity.Index())
	item.layer = params.layer
	item.translucent = look.Translucent
	item.castsShadow = !params.noShadow && params.tint[3] >= minCasterAlpha && alphaMode != asset.Add

	box := &item.box
	culling.PlaceBox((*culling.Box)(box), matrix, (*culling.Box)(localBox))
	if !spatial.Finite(box.Center[0]+box.HalfSize[0], box.Center[1]+box.HalfSize[1], box.Center[2]+box.HalfSize[2]) {
		item.look = noLook
	} else {
		c.looks[*lookIndex].users++
	}
	if reach := c.looks[*lookIndex].material.shaderReach; reach > 0 {
		box.HalfSize = box.HalfSize.Add(mgl32.Vec3{reach, reach, reach})
	}

	instance.Matrix = *matrix
	instance.Tint = params.tint
	instance.FirstJoint = 0
	instance.FirstMorph = 0
	return instance
}

// lookHash is a Fibonacci hash of two addresses.
func lookHash(mesh *asset.Mesh, material *asset.Material) uint8 {
	const goldenRatio = 0x9E3779B97F4A7C15
	addresses := uintptr(unsafe.Pointer(mesh)) ^ (uintptr(unsafe.Pointer(material)) << 1)
	return uint8((uint64(addresses) * goldenRatio) >> 56)
}

func (c *instanceCache) findOrAddLook(look Look) int32 {
	index, known := c.lookIndices[look]
	if !known {
		index = c.takeLookIndex()
		c.lookIndices[look] = index
		c.looks[index] = cachedLook{Look: look, material: materialStateOf(look.Material)}
	}
	return index
}

// growByOne returns s with one more element. That is not cleared, so the caller must set all of it.
func growByOne[T any](s []T) []T {
	if len(s) == cap(s) {
		s = slices.Grow(s, len(s)+1)
	}
	return s[:len(s)+1]
}

// finishFill ends a refill. It frees most of the memory if far less is in use than before.
func (c *instanceCache) finishFill() {
	if cap(c.items) > 4*len(c.items)+1024 {
		c.items = grow.Tight(c.items)
		c.instances = grow.Tight(c.instances)
		c.groupBounds = nil
		c.poses.Joints = grow.Tight(c.poses.Joints)
		c.patchState = patchState{poseSpans: c.poseSpans}
	}
	c.groupBounds = grow.ToLen(c.groupBounds, (len(c.items)+groupSize-1)/groupSize)
	for group := range c.groupBounds {
		c.boundGroup(group)
	}
}

func (c *instanceCache) boundGroup(group int) {
	items := c.items[group*groupSize : min((group+1)*groupSize, len(c.items))]
	var bounds culling.Bounds
	bounds.Reset()
	for i := range items {
		box := &items[i].box
		bounds.Add(0, box.Center[0], box.HalfSize[0])
		bounds.Add(1, box.Center[1], box.HalfSize[1])
		bounds.Add(2, box.Center[2], box.HalfSize[2])
	}
	c.groupBounds[group] = asset.Box(bounds.Box())
}

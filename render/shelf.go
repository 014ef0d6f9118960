package render

import (
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/culling"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/systems/transform"
)

// shelf holds everything that some tables could show, for any number of views to pick from. It is filled again only when they change.
type shelf struct {
	version   uint64
	items     []item
	instances []Instance   // one for each item
	owners    []ecs.Entity // likewise, but nil unless something is to be picked
	poses     Poses
	groups    []asset.Box // each around groupSize items

	looks  []shelvedLook
	lookAt map[Look]int32
	recent [256]int32 // a guess at each look's place, by its assets' addresses, which mostly spares the map
}

// item is what culling needs of an instance.
type item struct {
	box    asset.Box // in the world
	look   int32
	entity uint32 // its index, which orders translucent items at one depth whatever their rows
	layer  transform.Layer
	casts  bool
	sorted bool
}

// unseen is the look of an item that is nowhere, as its pose is not finite.
const unseen = -1

type shelvedLook struct {
	Look
	traits traits
}

// traits are what the shelf has gone by of a material, which a game may change at any time.
type traits struct {
	mode  asset.AlphaMode
	reach float32
}

func traitsOf(material *asset.Material) traits {
	if material.Shader == nil {
		return traits{material.AlphaMode, 0}
	}
	return traits{material.AlphaMode, material.Shader.Reach}
}

func (s *shelf) outdated() bool {
	return slices.ContainsFunc(s.looks, func(l shelvedLook) bool { return l.traits != traitsOf(l.Material) })
}

func (s *shelf) reset() {
	if s.lookAt == nil {
		s.lookAt = map[Look]int32{}
	}
	clear(s.lookAt)
	clear(s.looks) // so that their assets can be freed
	s.items = s.items[:0]
	s.instances = s.instances[:0]
	s.looks = s.looks[:0]
	s.groups = s.groups[:0]
	s.version++
	s.poses = Poses{s.version, s.poses.Joints[:0], s.poses.Morphs[:0]}
}

// groupSize is how many items are culled as one, if they can be. Things that were made one after another mostly lie together.
const groupSize = 64

// group comes when the shelf is full.
func (s *shelf) group() {
	for items := range slices.Chunk(s.items[min(len(s.groups)*groupSize, len(s.items)):], groupSize) {
		var around culling.Hull
		around.Reset()
		for i := range items {
			b := &items[i].box
			around.Add(0, b.Center[0], b.HalfSize[0])
			around.Add(1, b.Center[1], b.HalfSize[1])
			around.Add(2, b.Center[2], b.HalfSize[2])
		}
		s.groups = append(s.groups, asset.Box(around.Box()))
	}
}

// trim gives back the room of tables that have left for good.
func (s *shelf) trim() {
	if cap(s.items) > 4*len(s.items)+1024 {
		s.items = slices.Clone(s.items)
		s.instances = slices.Clone(s.instances)
	}
}

// owner is what the instances of one entity have in common.
type owner struct {
	entity   ecs.Entity
	tint     mgl32.Vec4
	layer    transform.Layer
	noShadow bool
}

// add shelves an instance, given its box in its own space, and returns it. The look needs its Mirrored only for what joints do.
func (s *shelf) add(look Look, matrix *mgl32.Mat3x4, box *asset.Box, o *owner) *Instance {
	mode := look.Material.AlphaMode
	look.Mirrored, look.Translucent = look.Mirrored != spatial.Mirrors(matrix), o.tint[3] < 1 || mode >= asset.Blend
	at := &s.recent[uint64(uintptr(unsafe.Pointer(look.Mesh))^uintptr(unsafe.Pointer(look.Material))<<1)*0x9E3779B97F4A7C15>>56]
	if int(*at) >= len(s.looks) || s.looks[*at].Look != look {
		*at = s.findLook(look)
	}
	s.items, s.instances = extended(s.items), extended(s.instances)
	if s.owners != nil {
		s.owners = append(s.owners, o.entity)
	}
	it := &s.items[len(s.items)-1]
	instance := &s.instances[len(s.instances)-1]
	it.look, it.entity, it.layer, it.sorted = *at, uint32(o.entity.Index()), o.layer, look.Translucent
	it.casts = !o.noShadow && o.tint[3] >= 0.5 && mode != asset.Add
	culling.PlaceBox((*culling.Box)(&it.box), matrix, (*culling.Box)(box))
	if c, h := &it.box.Center, &it.box.HalfSize; !spatial.Finite(c[0]+h[0], c[1]+h[1], c[2]+h[2]) {
		it.look = unseen
	}
	if reach := s.looks[*at].traits.reach; reach > 0 {
		it.box.HalfSize = it.box.HalfSize.Add(mgl32.Vec3{reach, reach, reach})
	}
	instance.Matrix = *matrix
	instance.Tint = o.tint
	instance.FirstJoint = 0
	instance.FirstMorph = 0
	return instance
}

func (s *shelf) findLook(look Look) int32 {
	at, known := s.lookAt[look]
	if !known {
		at = int32(len(s.looks))
		s.lookAt[look], s.looks = at, append(s.looks, shelvedLook{look, traitsOf(look.Material)})
	}
	return at
}

// extended returns s with one more element, which is left as it was for the caller to fill.
func extended[T any](s []T) []T {
	if len(s) == cap(s) {
		s = slices.Grow(s, len(s)+1)
	}
	return s[:len(s)+1]
}

package render

import (
	"math"
	"unsafe"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/math/culling"
)

// lookTable numbers the looks that a cache's items have.
type lookTable struct {
	entries []lookEntry     // The first is for noLook.
	shapes  []culling.Shape // They go with the entries, and are those of the whole meshes, for moving rigid items.
	indices map[Look]int32
	free    []int32
}

type lookEntry struct {
	Look     // It is zero if the entry is free.
	material materialState
	users    int32
}

func newLookTable() lookTable {
	// No box of this shape is finite, so the mover has an item with noLook extracted again.
	noShape := culling.Shape{Margin: float32(math.NaN())}
	return lookTable{entries: []lookEntry{noLook: {}}, shapes: []culling.Shape{noLook: noShape}, indices: map[Look]int32{}}
}

// materialState is the part of a material that a cache's contents depend on.
// A game may change a material at any time, and no table records that.
type materialState struct {
	alphaMode   asset.AlphaMode
	shaderReach float32
	order       int
}

func materialStateOf(material *asset.Material) materialState {
	return materialState{alphaMode: material.AlphaMode, shaderReach: shaderReach(material), order: material.Order}
}

func shaderReach(material *asset.Material) float32 {
	if material.Shader != nil && material.Shader.Reach > 0 {
		return material.Shader.Reach
	}
	return 0
}

// recentLooks is a direct-mapped cache of a table's indices, by lookHash. It spares most lookups in the map.
type recentLooks [256]int32

// lookHash is a Fibonacci hash of two addresses.
func lookHash(mesh *asset.Mesh, material *asset.Material) uint8 {
	const goldenRatio = 0x9E3779B97F4A7C15
	addresses := uintptr(unsafe.Pointer(mesh)) ^ (uintptr(unsafe.Pointer(material)) << 1)
	return uint8((uint64(addresses) * goldenRatio) >> 56)
}

// find returns a look's index. It does not write to the table, so all workers may call it at once.
func (t *lookTable) find(look *Look, recent *recentLooks) (index int32, known bool) {
	guess := &recent[lookHash(look.Mesh, look.Material)]
	if int(*guess) < len(t.entries) && t.entries[*guess].Look == *look {
		return *guess, true
	}
	index, known = t.indices[*look]
	*guess = index
	return index, known
}

func (t *lookTable) findOrAdd(look *Look, recent *recentLooks) int32 {
	index, known := t.find(look, recent)
	if known {
		return index
	}
	if last := len(t.free) - 1; last >= 0 {
		index = t.free[last]
		t.free = t.free[:last]
	} else {
		index = int32(len(t.entries))
		t.entries = append(t.entries, lookEntry{})
		t.shapes = resized(t.shapes, len(t.entries))
	}
	t.indices[*look] = index
	t.entries[index].Look = *look
	t.readAssets(int(index))
	return index
}

func (t *lookTable) readAssets(index int) {
	e := &t.entries[index]
	e.material = materialStateOf(e.Material)
	t.shapes[index] = culling.Shape{Box: culling.Box(e.Mesh.Bounds().Box), Margin: e.material.shaderReach, Mirrored: e.Mirrored}
}

// readMaterials takes in the materials that have changed, and reports whether there were any.
func (t *lookTable) readMaterials() (changed bool) {
	for i := range t.entries {
		if entry := &t.entries[i]; entry.Material != nil && entry.material != materialStateOf(entry.Material) {
			t.readAssets(i)
			changed = true
		}
	}
	return changed
}

// dropUnused frees the looks that no item has, so that their assets can be freed too.
// It waits for the end of an update, since until then a Drawing may hold their indices.
func (t *lookTable) dropUnused() {
	t.free = t.free[:0]
	for i := len(t.entries) - 1; i > noLook; i-- {
		entry := &t.entries[i]
		if entry.users > 0 {
			continue
		}
		if entry.Material != nil {
			delete(t.indices, entry.Look)
			*entry = lookEntry{}
		}
		if i == len(t.entries)-1 {
			t.entries = t.entries[:i]
		} else {
			t.free = append(t.free, int32(i))
		}
	}
}

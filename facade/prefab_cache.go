package facade

import (
	"maps"
	"runtime"
	"sync/atomic"
	"weak"
)

// spawnerCache has a spawner for each prefab that a scene has copied, for as long as the prefab lives.
type spawnerCache struct {
	spawners map[weak.Pointer[Prefab]]*prefabSpawner
	last     *prefabSpawner
	prunedAt uint64 // the value of collectedPrefabs
}

// collectedPrefabs tells scenes when to prune. Asking the weak pointers in each frame would keep the prefabs alive.
var collectedPrefabs atomic.Uint64

// weakPrefab returns the key of a new prefab's spawners.
func weakPrefab(p *Prefab) weak.Pointer[Prefab] {
	runtime.AddCleanup(p, func(count *atomic.Uint64) { count.Add(1) }, &collectedPrefabs)
	return weak.Make(p)
}

func spawnerOf(s *Scene, p *Prefab) *prefabSpawner {
	c := &internalsOf(s).spawners
	if c.last != nil && c.last.source == p.self {
		return c.last
	}
	c.last = c.spawners[p.self]
	if c.last != nil {
		return c.last
	}
	if c.spawners == nil {
		c.spawners = map[weak.Pointer[Prefab]]*prefabSpawner{}
	}
	c.last = newSpawner(s, p)
	c.spawners[p.self] = c.last
	return c.last
}

func (c *spawnerCache) needsPruning() bool {
	return len(c.spawners) > 0 && c.prunedAt != collectedPrefabs.Load()
}

// prune drops the spawners of prefabs that are gone, and with them the assets in their templates.
func (c *spawnerCache) prune() {
	c.prunedAt = collectedPrefabs.Load()
	c.last = nil
	maps.DeleteFunc(c.spawners, func(p weak.Pointer[Prefab], _ *prefabSpawner) bool { return p.Value() == nil })
}

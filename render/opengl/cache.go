//go:build cgo

package opengl

// maxIdleFrames is how long something stays in graphics memory after it was last drawn.
const maxIdleFrames = 600

// memoryUsage counts the OpenGL objects and the bytes that the renderer holds, and the frames by which they age.
type memoryUsage struct {
	frame          uint64
	objects, bytes int
	uploaded       int // in this frame
}

// resource is something in graphics memory.
type resource interface {
	size() (objects, bytes int)
	free()
}

// cache keeps resources for as long as they are drawn.
type cache[K comparable, V resource] struct {
	entries map[K]*entry[V]
}

type entry[V resource] struct {
	value    V
	lastUsed uint64
}

// find returns a resource and marks it as used in this frame, or returns nil.
func (c *cache[K, V]) find(key K, m *memoryUsage) *V {
	e := c.entries[key]
	if e == nil {
		return nil
	}
	e.lastUsed = m.frame
	return &e.value
}

func (c *cache[K, V]) add(key K, value V, m *memoryUsage) *V {
	if c.entries == nil {
		c.entries = map[K]*entry[V]{}
	}
	objects, bytes := value.size()
	m.objects += objects
	m.bytes += bytes
	m.uploaded += bytes

	e := &entry[V]{value: value, lastUsed: m.frame}
	c.entries[key] = e
	return &e.value
}

// findOrReplace is for a cache of one large resource for each layer. If the key is new, it first frees those that this frame has not used.
func (c *cache[K, V]) findOrReplace(key K, create func(K) V, m *memoryUsage) *V {
	if v := c.find(key, m); v != nil {
		return v
	}
	c.evict(1, m)
	return c.add(key, create(key), m)
}

// evictable is a cache of any kind.
type evictable interface {
	evict(idle uint64, m *memoryUsage)
}

// evict frees what has been idle for at least some frames. With 0 it frees everything.
func (c *cache[K, V]) evict(idle uint64, m *memoryUsage) {
	c.evictIf(m, func(_ K, frames uint64) bool { return frames >= idle })
}

// evictIf frees what a function chooses, given each key and the frames since it was used.
func (c *cache[K, V]) evictIf(m *memoryUsage, chosen func(key K, idle uint64) bool) {
	for key, e := range c.entries {
		if chosen(key, m.frame-e.lastUsed) {
			objects, bytes := e.value.size()
			m.objects -= objects
			m.bytes -= bytes
			e.value.free()
			delete(c.entries, key)
		}
	}
}

//go:build cgo

package opengl

// idleFrames is how long something stays in graphics memory after it was last drawn.
const idleFrames = 600

// memory counts frames, and what the renderer holds and has sent.
type memory struct {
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

func (c *cache[K, V]) find(key K, m *memory) *V {
	e := c.entries[key]
	if e == nil {
		return nil
	}
	e.lastUsed = m.frame
	return &e.value
}

func (c *cache[K, V]) add(key K, value V, m *memory) *V {
	if c.entries == nil {
		c.entries = map[K]*entry[V]{}
	}
	objects, bytes := value.size()
	m.objects = m.objects + objects
	m.bytes = m.bytes + bytes
	m.uploaded = m.uploaded + bytes
	c.entries[key] = &entry[V]{value, m.frame}
	return &c.entries[key].value
}

// findOnly is for something large that there is one of: a new key frees the old one at once.
func (c *cache[K, V]) findOnly(key K, create func(K) V, m *memory) *V {
	if v := c.find(key, m); v != nil {
		return v
	}
	c.sweep(0, m)
	return c.add(key, create(key), m)
}

// sweep frees what has not been used for some frames.
func (c *cache[K, V]) sweep(idle uint64, m *memory) {
	for key, e := range c.entries {
		if m.frame-e.lastUsed >= idle {
			objects, bytes := e.value.size()
			m.objects = m.objects - objects
			m.bytes = m.bytes - bytes
			e.value.free()
			delete(c.entries, key)
		}
	}
}

// generate returns a new name from one of OpenGL's Gen functions.
func generate(gen func(int32, *uint32)) (name uint32) {
	gen(1, &name)
	return name
}

func remove(remove func(int32, *uint32), name uint32) {
	if name != 0 {
		remove(1, &name)
	}
}

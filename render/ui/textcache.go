package ui

import "hash/maphash"

const (
	// maxCacheBytes bounds the layouts of one fontStack. It holds about a million characters, or 25,000 short labels.
	maxCacheBytes = 32 << 20
	// layoutBytes is about what a layout takes beside its arrays, with its place in the map.
	layoutBytes = 256
	// keptFrames is for how many frames after its last use a layout is safe from being reused.
	keptFrames = 1
	// maxUndrawnLayouts bounds a cache that has seen no frame, as on a server, where nothing tells which texts are still shown.
	maxUndrawnLayouts = 1024
)

var layoutSeed = maphash.MakeSeed()

// layoutKey is a hash, so that the cache keeps no string of the caller's, and a text made on the stack can stay there.
func layoutKey(text string, options textOptions) uint64 {
	return maphash.String(layoutSeed, text) ^ maphash.Comparable(layoutSeed, options)
}

// layoutCache lists layouts by their last use. A new text takes over the oldest if that is no longer shown,
// so a counter that changes in every frame goes round a few layouts, and allocates nothing.
type layoutCache struct {
	byKey          map[uint64]*textLayout
	newest, oldest *textLayout
	bytes          int
	frame          uint64
}

// find returns the layout with a key, or nil, and counts that as a use.
func (c *layoutCache) find(key uint64) *textLayout {
	l := c.byKey[key]
	if l != nil {
		c.unlink(l)
		c.linkAsNewest(l)
	}
	return l
}

// takeSpare returns a layout that is not in the cache, to be filled and added under a key.
func (c *layoutCache) takeSpare(key uint64) *textLayout {
	if other := c.byKey[key]; other != nil {
		c.remove(other) // It is another text with the same hash.
	}
	l := c.oldest
	unused := l != nil && c.frame-l.lastFrame > keptFrames
	full := c.frame == 0 && len(c.byKey) >= maxUndrawnLayouts
	if !unused && !full {
		return &textLayout{}
	}
	c.remove(l)
	return l
}

// add drops the oldest layouts if the new one needs their room. Those are not reused, as a caller may still hold one.
func (c *layoutCache) add(key uint64, l *textLayout) {
	c.bytes += layoutBytes + l.set.Bytes()
	for c.bytes > maxCacheBytes && c.oldest != nil {
		c.remove(c.oldest)
	}
	if c.byKey == nil {
		c.byKey = map[uint64]*textLayout{}
	}
	l.key = key
	c.byKey[key] = l
	c.linkAsNewest(l)
}

func (c *layoutCache) remove(l *textLayout) {
	c.unlink(l)
	delete(c.byKey, l.key)
	c.bytes -= layoutBytes + l.set.Bytes()
}

func (c *layoutCache) linkAsNewest(l *textLayout) {
	l.lastFrame = c.frame
	l.older = c.newest
	if c.newest != nil {
		c.newest.newer = l
	} else {
		c.oldest = l
	}
	c.newest = l
}

func (c *layoutCache) unlink(l *textLayout) {
	if l.newer != nil {
		l.newer.older = l.older
	} else {
		c.newest = l.older
	}
	if l.older != nil {
		l.older.newer = l.newer
	} else {
		c.oldest = l.newer
	}
	l.newer = nil
	l.older = nil
}

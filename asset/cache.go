package asset

import (
	"runtime"
	"sync"
	"weak"
)

// cache loads each key once, however many goroutines ask. It forgets failures, and values that nobody holds.
type cache[T any] struct {
	// keep makes the cache itself hold the values.
	keep    bool
	mutex   sync.Mutex
	entries map[string]*cacheEntry[T]
	// loaders outlast the entries, since a copy or a part of an asset may be in use when the asset itself is not.
	loaders map[string]fileLoader[T]
}

// fileLoader reads a file again that has been loaded by a name.
type fileLoader[T any] struct {
	name string
	load func() (*T, error)
}

// fileVersion tells one version of a file from another. It is zero where files are taken never to change.
type fileVersion struct{ size, modified int64 }

type cacheEntry[T any] struct {
	version fileVersion
	// ready is done once value and kept are set, or the load has failed.
	ready sync.WaitGroup
	value weak.Pointer[T]
	kept  *T // it keeps value alive, if the cache has keep set
}

// get returns the value for a version of a key. The first caller loads it, and the others wait for that.
func (c *cache[T]) get(key string, version fileVersion, load func() (*T, error)) (*T, error) {
	for {
		entry, isNew := c.findOrAdd(key, version)
		if isNew {
			return c.fill(key, entry, load)
		}
		entry.ready.Wait()
		if value := entry.value.Value(); value != nil {
			return value, nil
		}
		// The other load failed, or its value has been collected. So this caller tries for itself.
		c.forget(key, entry)
	}
}

// getFile is get for an asset that may be reloaded. Its error names the file.
func (c *cache[T]) getFile(name, key string, version fileVersion, load func() (*T, error)) (*T, error) {
	value, err := c.get(key, version, func() (*T, error) {
		value, err := load()
		if err == nil {
			c.remember(key, fileLoader[T]{name, load})
		}
		return value, err
	})
	return value, loadError(name, err)
}

func (c *cache[T]) remember(key string, loader fileLoader[T]) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.loaders == nil {
		c.loaders = map[string]fileLoader[T]{}
	}
	c.loaders[key] = loader
}

// peek returns a key's value, of whatever version, or nil.
func (c *cache[T]) peek(key string) *T {
	c.mutex.Lock()
	entry := c.entries[key]
	c.mutex.Unlock()
	if entry == nil {
		return nil
	}
	entry.ready.Wait()
	return entry.value.Value()
}

// put replaces a key's value.
func (c *cache[T]) put(key string, version fileVersion, value *T) {
	c.drop(key)
	_, _ = c.get(key, version, func() (*T, error) { return value, nil })
}

func (c *cache[T]) drop(key string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	delete(c.entries, key)
}

// findOrAdd returns a key's entry. If that is new, the caller must fill it.
func (c *cache[T]) findOrAdd(key string, version fileVersion) (entry *cacheEntry[T], isNew bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if entry := c.entries[key]; entry != nil && entry.version == version {
		return entry, false
	}
	if c.entries == nil {
		c.entries = map[string]*cacheEntry[T]{}
	}
	entry = &cacheEntry[T]{version: version}
	entry.ready.Add(1)
	c.entries[key] = entry
	return entry, true
}

func (c *cache[T]) fill(key string, entry *cacheEntry[T], load func() (*T, error)) (*T, error) {
	defer entry.ready.Done()
	value, err := load()
	if err != nil {
		c.forget(key, entry)
		return nil, err
	}
	entry.value = weak.Make(value)
	if c.keep {
		entry.kept = value
	} else {
		runtime.AddCleanup(value, func(key string) { c.forget(key, entry) }, key)
	}
	return value, nil
}

// forget removes an entry, unless a newer one has taken its place.
func (c *cache[T]) forget(key string, entry *cacheEntry[T]) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.entries[key] == entry {
		delete(c.entries, key)
	}
}

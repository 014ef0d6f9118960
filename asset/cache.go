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
	entries map[string]*cached[T]
}

// stamp tells one version of a file from another.
type stamp struct{ size, modified int64 }

type cached[T any] struct {
	stamp stamp
	// ready is done once value and kept are set, or the load has failed.
	ready sync.WaitGroup
	value weak.Pointer[T]
	kept  *T
}

func (c *cache[T]) get(key string, version stamp, load func() (*T, error)) (*T, error) {
	for {
		entry, fresh := c.claim(key, version)
		if fresh {
			return c.fill(key, entry, load)
		}
		entry.ready.Wait()
		if value := entry.value.Value(); value != nil {
			return value, nil
		}
		c.forget(key, entry)
	}
}

func (c *cache[T]) claim(key string, version stamp) (entry *cached[T], fresh bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if entry := c.entries[key]; entry != nil && entry.stamp == version {
		return entry, false
	}
	if c.entries == nil {
		c.entries = map[string]*cached[T]{}
	}
	entry = &cached[T]{stamp: version}
	entry.ready.Add(1)
	c.entries[key] = entry
	return entry, true
}

func (c *cache[T]) fill(key string, entry *cached[T], load func() (*T, error)) (*T, error) {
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

func (c *cache[T]) forget(key string, entry *cached[T]) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.entries[key] == entry {
		delete(c.entries, key)
	}
}

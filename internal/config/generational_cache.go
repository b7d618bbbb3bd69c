package config

import (
	"hash/maphash"
	"sync"
)

// maxGenerationSize is measured in bytes of source text. A syntax tree uses about twenty times as much memory.
const maxGenerationSize = 2 << 20

// hashSeeds are the seeds of the two 64-bit halves of a content hash.
var hashSeeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

// generationalCache approximates an LRU cache with two generations. When the current generation exceeds
// maxGenerationSize, it replaces the previous generation, whose entries are evicted unless they were used since.
type generationalCache[K comparable, V any] struct {
	mu                sync.Mutex
	current, previous map[K]func() V
	currentSize       int
}

// getOrCompute returns the value for key, whose source has size bytes. On a miss it calls compute once, outside the
// lock; concurrent callers with the same key wait for that call.
func (c *generationalCache[K, V]) getOrCompute(key K, size int, compute func() V) V {
	c.mu.Lock()
	getValue := c.current[key]
	if getValue == nil {
		getValue = c.previous[key]
		if getValue == nil {
			getValue = sync.OnceValue(compute)
		}
		if c.current == nil || c.currentSize > maxGenerationSize {
			c.previous = c.current
			c.current = map[K]func() V{}
			c.currentSize = 0
		}
		c.current[key] = getValue
		c.currentSize += size
	}
	c.mu.Unlock()
	return getValue()
}

// Package seniority numbers widgets as they are added, for drawing and for scene files. Entities cannot say
// which is newer, as their indices are used again.
package seniority

import "github.com/facet/facet/internal/grow"

// Ranks is a resource that goes by an entity's Index.
type Ranks struct {
	last    uint64
	byIndex []uint64
}

// Renew makes an entity's the newest.
func (r *Ranks) Renew(index int) {
	r.byIndex = grow.ToLen(r.byIndex, index+1)
	r.last++
	r.byIndex[index] = r.last
}

// Of is higher for a newer one, and 0 for one that was never numbered.
func (r *Ranks) Of(index int) uint64 {
	if r == nil || index >= len(r.byIndex) {
		return 0
	}
	return r.byIndex[index]
}

// CopyFrom lets a snapshot reuse its memory.
func (r *Ranks) CopyFrom(from *Ranks) {
	r.last, r.byIndex = from.last, append(r.byIndex[:0], from.byIndex...)
}

package pool

import "fmt"

// Usage says for each id whether it is in use. Zero never is.
type Usage []bool

// Has reports whether an id, which may be any number, is in use.
func (u Usage) Has(id ID) bool { return uint(id) < uint(len(u)) && u[id] }

// Usage returns which ids are in use. It fails unless the pool, which may have been forged, is sound,
// and each of some arrays' lengths is that of a record for each id. Before the first id is taken, an array may be empty.
func (p *IDs) Usage(lengths ...int) (Usage, error) {
	for _, length := range lengths {
		if p.last < 0 || length != int(p.last)+1 && (length != 0 || p.last != 0) {
			return nil, fmt.Errorf("there are %d records for the ids up to %d", length, p.last)
		}
	}
	usage := make(Usage, int(p.last)+1)
	for id := 1; id < len(usage); id++ {
		usage[id] = true
	}
	for _, id := range p.free.Items() {
		if !usage.Has(id) {
			return nil, fmt.Errorf("the free id %d was never taken, or is free twice", id)
		}
		usage[id] = false
	}
	return usage, nil
}

// Count returns how many ids are in use.
func (p *IDs) Count() int { return int(p.last) - p.free.Len() }

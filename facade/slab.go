package facade

// slabLength trades locality for memory: one live value keeps its whole slab.
// With the allocator's header, 31 Transforms just fill a size class.
const slabLength = 31

// slab hands out values that lie side by side in the order they were asked for. That is the order
// in which scripts run, so it stays so after objects have come and gone. A value is never reused:
// a kept pointer must not reach another object.
type slab[T any] struct{ unused []T }

func (s *slab[T]) next() *T {
	if len(s.unused) == 0 {
		s.unused = make([]T, slabLength)
	}
	value := &s.unused[0]
	s.unused = s.unused[1:]
	return value
}

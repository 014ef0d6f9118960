package deep

import (
	"bytes"
	"reflect"
	"unsafe"

	"github.com/facet/facet/internal/values/plan"
)

// Restore puts every value back. It writes only what differs, so data that is shared and never changes may be in use elsewhere.
func (l *Log) Restore() {
	rest := *l
	for _, r := range l.runs {
		rest.restore(r.plan, r.at, r.n)
	}
	for _, m := range l.maps {
		m.restore()
	}
}

// restore takes what it puts back off the front of the log's lists.
func (l *Log) restore(p *plan.Plan, at unsafe.Pointer, n int) {
	if p.Flat {
		l.restoreBytes(bytesAt(at, uintptr(n)*p.Size))
		return
	}
	for i := range uintptr(n) {
		for j := range p.Steps {
			s := &p.Steps[j]
			part := unsafe.Add(at, i*p.Size+s.Offset)
			switch s.Kind {
			case plan.Bytes:
				l.restoreBytes(bytesAt(part, s.Size))
			case plan.String:
				restoreFirst(&l.strings, (*string)(part))
			case plan.Slice:
				restoreFirst(&l.slices, (*sliceHeader)(part))
			case plan.Array:
				l.restore(s.Elem, part, s.Type.Len())
			case plan.OwnCopy:
				s.CopyFrom(part, l.copies[0].value)
				l.copies = l.copies[1:]
			case plan.Interface:
				restoreFirst(&l.words, &(*[2]unsafe.Pointer)(part)[0])
				restoreFirst(&l.words, &(*[2]unsafe.Pointer)(part)[1])
			default:
				restoreFirst(&l.words, (*unsafe.Pointer)(part))
			}
		}
	}
}

func (l *Log) restoreBytes(to []byte) {
	if saved := l.data[:len(to)]; !bytes.Equal(to, saved) {
		copy(to, saved)
	}
	l.data = l.data[len(to):]
}

func restoreFirst[T comparable](saved *[]T, to *T) {
	if *to != (*saved)[0] {
		*to = (*saved)[0]
	}
	*saved = (*saved)[1:]
}

func (m *loggedMap) restore() {
	if m.isUnchanged() {
		return
	}
	m.original.Clear()
	for i := range m.keys.Len() {
		m.original.SetMapIndex(m.keys.Index(i), m.values.Index(i))
	}
}

func (m *loggedMap) isUnchanged() bool {
	if m.original.Len() != m.keys.Len() {
		return false
	}
	t := m.values.Type().Elem()
	scratch := reflect.New(t)
	for i := range m.keys.Len() {
		now := m.original.MapIndex(m.keys.Index(i))
		if !now.IsValid() {
			return false
		}
		scratch.Elem().Set(now)
		then := m.values.Index(i).Addr().UnsafePointer()
		if !bytes.Equal(bytesAt(scratch.UnsafePointer(), t.Size()), bytesAt(then, t.Size())) {
			return false
		}
	}
	return true
}

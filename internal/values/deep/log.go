package deep

import (
	"fmt"
	"reflect"
	"strings"
	"unsafe"

	"github.com/facet/facet/internal/values/plan"
)

// Log records values, with all that they refer to, and later puts each back where it was. Unlike a copy it keeps every
// address, so pointers from anywhere stay good, also those that a func has captured. The zero value is ready to use.
type Log struct {
	Anchors *Anchors
	// Enters is asked about each pointer to a script, or to what is outside snapshots. It says whether to record what that leads to.
	Enters func(pointer any) bool

	runs     []run
	followed map[identity]struct{}
	// pointedTo says that a pointer has been followed, which may lead into the middle of something.
	pointedTo bool

	// These hold the runs' parts, in the order of their steps.
	data    []byte
	words   []unsafe.Pointer
	strings []string
	slices  []sliceHeader
	copies  []ownCopy
	maps    []loggedMap
}

// run is some values that lie side by side.
type run struct {
	at   unsafe.Pointer
	plan *plan.Plan
	n    int
}

// ownCopy is the copy of a part that has a method CopyFrom.
type ownCopy struct {
	of    reflect.Type
	value unsafe.Pointer
}

type loggedMap struct{ original, keys, values reflect.Value }

// Reset empties the log, and keeps its memory.
func (l *Log) Reset() {
	l.runs = emptied(l.runs)
	l.words = emptied(l.words)
	l.strings = emptied(l.strings)
	l.slices = emptied(l.slices)
	l.maps = emptied(l.maps)
	l.data = l.data[:0]
	l.copies = l.copies[:0] // They stay, for CopyFrom to reuse.
	l.pointedTo = false
	clear(l.followed)
}

func emptied[T any](s []T) []T {
	clear(s)
	return s[:0]
}

// Add records a value. A func is kept as it is. A channel or an unsafe.Pointer is an error that names the field.
func (l *Log) Add(p *plan.Plan, at unsafe.Pointer) error {
	l.runs = append(l.runs, run{at, p, 1})
	// What a run refers to is added to the list, so a chain of any length needs no stack.
	for next := len(l.runs) - 1; next < len(l.runs); next++ {
		r := &l.runs[next]
		if err := l.record(r.plan, r.at, r.n); err != nil {
			return l.blame(p, at, err)
		}
	}
	return nil
}

// blame finds the field that leads to a problem, by recording each in a log of its own.
func (l *Log) blame(p *plan.Plan, at unsafe.Pointer, err error) error {
	for i := range p.Steps {
		s := &p.Steps[i]
		trial := Log{Anchors: l.Anchors, Enters: l.Enters}
		trial.note(identity{address: at, plan: p})
		problem := trial.record(&plan.Plan{Steps: p.Steps[i : i+1]}, at, 1)
		for next := 0; problem == nil && next < len(trial.runs); next++ {
			problem = trial.record(trial.runs[next].plan, trial.runs[next].at, trial.runs[next].n)
		}
		if problem != nil {
			path, _ := p.PathTo(s.Offset, s.Type)
			return fmt.Errorf("the field %s %w", strings.TrimPrefix(path, "."), problem)
		}
	}
	return err
}

// addScript records a script that something outside the log points to, if Enters asks for that.
func (l *Log) addScript(s *plan.Step, at unsafe.Pointer) error {
	id := identity{address: at, plan: s.Elem}
	if l == nil || l.has(id) || !l.Enters(plan.Box(s.Type, at)) {
		return nil
	}
	l.note(id)
	return l.Add(s.Elem, at)
}

// has reports whether a referenced thing is in the log, which may be nil.
func (l *Log) has(id identity) bool {
	if l == nil || len(l.followed) == 0 {
		return false
	}
	_, has := l.followed[id]
	return has
}

// note reports whether a referenced thing is met for the first time.
func (l *Log) note(id identity) bool {
	if l.followed == nil {
		l.followed = map[identity]struct{}{}
	}
	before := len(l.followed)
	l.followed[id] = struct{}{}
	return len(l.followed) > before
}

// FollowsPointers reports whether the log has followed one, and so a Checker has something to look at.
func (l *Log) FollowsPointers() bool { return l != nil && l.pointedTo }

func (l *Log) record(p *plan.Plan, at unsafe.Pointer, n int) error {
	if p.Flat {
		l.data = append(l.data, bytesAt(at, uintptr(n)*p.Size)...)
		return nil
	}
	for i := range uintptr(n) {
		for j := range p.Steps {
			s := &p.Steps[j]
			part := unsafe.Add(at, i*p.Size+s.Offset)
			if s.Kind == plan.Bytes {
				l.data = append(l.data, bytesAt(part, s.Size)...)
			} else if (s.Kind == plan.Kept || s.Kind == plan.Pointer) && *(*unsafe.Pointer)(part) == nil {
				l.words = append(l.words, nil)
			} else if err := l.recordPart(s, part); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *Log) recordPart(s *plan.Step, at unsafe.Pointer) error {
	switch s.Kind {
	case plan.String:
		l.strings = append(l.strings, *(*string)(at))
		return nil
	case plan.Array:
		return l.record(s.Elem, at, s.Type.Len())
	case plan.OwnCopy:
		s.CopyFrom(l.nextCopy(s.Elem.Type), at)
		return nil
	case plan.Slice:
		l.slices = append(l.slices, *(*sliceHeader)(at))
	case plan.Interface:
		l.words = append(l.words, (*[2]unsafe.Pointer)(at)[:]...)
	default:
		l.words = append(l.words, *(*unsafe.Pointer)(at))
	}
	return l.follow(s, at)
}

func (l *Log) nextCopy(t reflect.Type) unsafe.Pointer {
	if len(l.copies) == cap(l.copies) {
		l.copies = append(l.copies, ownCopy{})
	} else {
		l.copies = l.copies[:len(l.copies)+1]
	}
	next := &l.copies[len(l.copies)-1]
	if next.of != t {
		*next = ownCopy{t, reflect.New(t).UnsafePointer()}
	}
	return next.value
}

// follow lists what a reference leads to.
func (l *Log) follow(s *plan.Step, at unsafe.Pointer) error {
	address := *(*unsafe.Pointer)(at)
	if address == nil {
		return nil
	}
	switch kind := s.Type.Kind(); {
	case kind == reflect.Chan || kind == reflect.UnsafePointer:
		return fmt.Errorf(`has a %v, which cannot be rolled back; give the field the tag state:"local"`, s.Type)
	case s.Kind == plan.Slice:
		header := *(*sliceHeader)(at)
		l.list(identity{header.data, s.Elem, header.length, header.capacity}, header.length)
	case s.Kind == plan.Map:
		l.followMap(s, reflect.NewAt(s.Type, at).Elem())
	case s.Kind == plan.Interface:
		return l.followInterface(reflect.NewAt(s.Type, at).Elem().Elem(), at)
	case kind == reflect.Pointer && (s.Kind == plan.Kept || s.Script):
		if l.Enters(plan.Box(s.Type, address)) {
			l.list(identity{address: address, plan: plan.Of(s.Type.Elem())}, 1)
		}
	case s.Kind == plan.Pointer && !s.Constant:
		if anchor, _ := l.Anchors.find(address); anchor == nil {
			l.pointedTo = true
			l.list(identity{address: address, plan: s.Elem}, 1)
		}
	}
	return nil
}

func (l *Log) list(id identity, n int) {
	if n > 0 && id.plan.Size > 0 && l.note(id) {
		l.runs = append(l.runs, run{id.address, id.plan, n})
	}
}

// followInterface goes by a copy of a value that is no pointer. The value itself never changes, but what it refers to may.
func (l *Log) followInterface(value reflect.Value, at unsafe.Pointer) error {
	p := plan.Of(value.Type())
	switch {
	case p.Kind == reflect.Pointer && p.Steps[0].Kind != plan.OwnCopy:
		return l.follow(&p.Steps[0], unsafe.Pointer(&(*[2]unsafe.Pointer)(at)[1]))
	case !p.Flat && p.Kind != reflect.String:
		l.runs = append(l.runs, run{addressOf(value), p, 1})
	}
	return nil
}

func (l *Log) followMap(s *plan.Step, m reflect.Value) {
	if !l.note(identity{address: m.UnsafePointer()}) {
		return
	}
	n := m.Len()
	logged := loggedMap{
		original: reflect.ValueOf(m.Interface()),
		keys:     reflect.MakeSlice(reflect.SliceOf(s.Key.Type), n, n),
		values:   reflect.MakeSlice(reflect.SliceOf(s.Elem.Type), n, n),
	}
	entries := m.MapRange()
	for i := 0; entries.Next(); i++ {
		logged.keys.Index(i).SetIterKey(entries)
		logged.values.Index(i).SetIterValue(entries)
	}
	l.maps = append(l.maps, logged)
	if !s.Key.Flat {
		l.runs = append(l.runs, run{logged.keys.UnsafePointer(), s.Key, n})
	}
	if !s.Elem.Flat {
		l.runs = append(l.runs, run{logged.values.UnsafePointer(), s.Elem, n})
	}
}

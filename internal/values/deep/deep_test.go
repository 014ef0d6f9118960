package deep

import (
	"cmp"
	"container/list"
	"errors"
	"io"
	"reflect"
	"testing"
	"time"
	"unsafe"

	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/values/plan"
)

type shared struct{ Uses int }

func (*shared) OutsideSnapshots() {}

type callback struct {
	call   func()
	copies int
}

func (c *callback) CopyFrom(from *callback) {
	c.call = from.call
	c.copies = from.copies + 1
}

type node struct {
	next   *node
	others []node
	number int
}

type everything struct {
	small  uint8
	number int64
	text   string
	lists  [2][]int
	byName map[string][]int
	byNode map[*node]any
	boxed  any
	ring   *node
	asset  *shared
	when   time.Time
	err    error
}

func sample() *everything {
	numbers := []int{1, 2, 3}
	ring := &node{number: 1, others: make([]node, 1)}
	ring.next = &node{next: ring, number: 2}
	ring.others[0].others = ring.others
	v := &everything{
		small: 1, number: 2, text: "three", lists: [2][]int{numbers, numbers}, byName: map[string][]int{},
		byNode: map[*node]any{ring: 1, ring.next: []int{2}}, boxed: &node{number: 5}, ring: ring,
		asset: &shared{}, when: time.Unix(9, 0), err: io.EOF,
	}
	for i := range 20 {
		v.byName[string(rune('a'+i))] = []int{i}
	}
	return v
}

func copyOf[T any](from *T) (*T, error) {
	var checker Checker
	plan := plan.Of(reflect.TypeFor[T]())
	to := new(T)
	if err := cmp.Or(checker.Add(plan, unsafe.Pointer(from), 1), checker.Finish()); err != nil {
		return nil, err
	}
	new(Copier).Copy(plan, unsafe.Pointer(to), unsafe.Pointer(from), 1)
	return to, nil
}

func hashOf[T any](value *T) uint64 {
	var h Hasher
	h.Reset()
	h.Values(plan.Of(reflect.TypeFor[T]()), unsafe.Pointer(value), 1)
	return h.Sum()
}

func TestEveryChangeShowsInTheHashAndNoneReachesACopy(t *testing.T) {
	for name, change := range map[string]func(*everything){
		"number":    func(v *everything) { v.number++ },
		"text":      func(v *everything) { v.text = "four" },
		"list":      func(v *everything) { v.lists[1][2]++ },
		"length":    func(v *everything) { v.lists[1] = v.lists[1][:2] },
		"map value": func(v *everything) { v.byName["c"][0]++ },
		"map swap":  func(v *everything) { v.byName["a"], v.byName["b"] = v.byName["b"], v.byName["a"] },
		"map boxed": func(v *everything) { v.byNode[v.ring.next].([]int)[0]++ },
		"boxed":     func(v *everything) { v.boxed.(*node).number++ },
		"box type":  func(v *everything) { v.byNode[v.ring] = uint(1) },
		"ring":      func(v *everything) { v.ring.next.number++ },
		"ring end":  func(v *everything) { v.ring.next.next = v.ring.next },
		"error":     func(v *everything) { v.err = io.ErrUnexpectedEOF },
		"no asset":  func(v *everything) { v.asset = nil },
	} {
		original := sample()
		want := hashOf(sample())
		copied, err := copyOf(original)
		expect.NoError(t, err)
		change(original)
		if hashOf(original) == want || hashOf(copied) != want {
			t.Errorf("%s: hashes are %x for the changed value and %x for the copy; it was %x", name, hashOf(original), hashOf(copied), want)
		}
	}
}

func TestCopiesShareWhatTheOriginalsShared(t *testing.T) {
	original := sample()
	copied, _ := copyOf(original)
	expect.Same(t, &copied.lists[0][0], &copied.lists[1][0])
	expect.Same(t, copied.ring.next.next, copied.ring)
	expect.Same(t, copied.byNode[copied.ring], any(1))
	expect.Same(t, copied.asset, original.asset)
	expect.Same(t, copied.when, original.when)
	expect.Equal(t, errors.Is(copied.err, io.EOF), true)
}

func TestPaddingIsNotHashed(t *testing.T) {
	type padded [3]struct {
		small uint8
		large uint64
	}
	var clean, dirty padded
	bytesAt(unsafe.Pointer(&dirty), unsafe.Sizeof(dirty))[unsafe.Sizeof(dirty[0])+1] = 0xFF
	expect.Equal(t, hashOf(&dirty), hashOf(&clean))
	dirty[2].small = 1
	dirty[2].large = 0
	expect.NotEqual(t, hashOf(&dirty), hashOf(&clean))
}

func TestWhatCannotBeCopiedIsNamed(t *testing.T) {
	type inner struct{ Done chan int }
	type outer struct{ Parts map[int][]*inner }
	expect.Error(t, plan.Of(reflect.TypeFor[outer]()).Problem(), "deep.outer.Parts[][].Done is a chan", "CopyFrom")

	boxed := struct{ any }{func() {}}
	_, err := copyOf(&boxed)
	expect.Error(t, err, "func() is a func")
}

func TestATypeMayCopyItself(t *testing.T) {
	called := false
	original := []callback{{call: func() { called = true }}}
	expect.NoError(t, plan.Of(reflect.TypeOf(original)).Problem())
	copied, _ := copyOf(&original)
	(*copied)[0].call()
	expect.Equal(t, []any{called, (*copied)[0].copies}, []any{true, 1})
}

func TestEmbeddingDoesNotPutATypeOutside(t *testing.T) {
	expect.Equal(t, plan.IsOutside(reflect.TypeFor[shared]()), true)
	expect.Equal(t, plan.IsOutside(reflect.TypeFor[struct{ *shared }]()), false)
}

func TestHashIgnoresWhetherEqualThingsAreShared(t *testing.T) {
	one, other := &node{number: 1}, &node{number: 1}
	expect.Equal(t, hashOf(&[2]*node{one, one}), hashOf(&[2]*node{one, other}))

	twins := struct {
		all []*node
		set map[*node]bool
	}{[]*node{one, other}, map[*node]bool{one: true, other: true}}
	want := hashOf(&twins)
	for range 20 {
		expect.Equal(t, hashOf(&twins), want)
	}
}

func TestPointersIntoOtherValuesAreRefused(t *testing.T) {
	queue := list.New()
	queue.PushBack(1)
	_, err := copyOf(&queue)
	expect.Error(t, err, "list.Element points into a list.List", "index")

	cursor := struct {
		items   []int
		current *int
	}{items: []int{1, 2, 3}}
	cursor.current = &cursor.items[1]
	_, err = copyOf(&cursor)
	expect.Error(t, err, "points into")
}

func TestSlicesCutFromOneArrayTakeLinearMemory(t *testing.T) {
	arena := make([]int, 400)
	paths := [][]int{make([]int, 0, 50)}
	for i := range 100 {
		paths = append(paths, arena[4*i:4*i+4])
	}
	copied, err := copyOf(&paths)
	expect.NoError(t, err)
	total := 0
	for _, path := range *copied {
		total += cap(path)
	}
	expect.Equal(t, []any{cap((*copied)[0]), total < 50+2*400}, []any{50, true})
}

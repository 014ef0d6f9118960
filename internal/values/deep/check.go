package deep

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/facet/facet/internal/values/plan"
)

// Checker finds what a type alone does not tell: an interface that holds something uncopyable, and
// a pointer into the middle of another value, whose copy would point to a separate one.
type Checker struct {
	// Anchors are not followed, as a copy keeps pointers to them as they are.
	Anchors *Anchors

	visited map[identity]bool
	regions []region
	nesting int
}

// maxNesting keeps a walk well within Go's stack, whose overflow cannot be recovered.
const maxNesting = 100_000

// tooDeep is the error for a value that passes maxNesting.
func tooDeep(p *plan.Plan) error {
	return fmt.Errorf("a chain of references to %v is over %d long, which is the limit; keep its links in a slice, by index", p.Type, maxNesting)
}

// region is memory that a copy would duplicate.
type region struct {
	span
	pointedTo bool // It was reached by a pointer, not as a column or a slice.
	logged    bool // It is in the Anchors' Log instead, and may overlap others that are.
}

// Add goes through n values that lie side by side. Their type must have no Problem.
func (c *Checker) Add(p *plan.Plan, at unsafe.Pointer, n int) error {
	if c.visited == nil {
		c.visited = map[identity]bool{}
	}
	return c.enter(identity{at, p, n, n}, false)
}

// AddRegion notes the memory of n values, without going through them.
func (c *Checker) AddRegion(p *plan.Plan, at unsafe.Pointer, n int) {
	if p.Size > 0 {
		c.regions = append(c.regions, region{span: span{at, uintptr(n) * p.Size, p.Type}})
	}
}

// Finish returns an error if, among all that was added, a pointer leads into the middle of another value.
func (c *Checker) Finish() error {
	if log := c.Anchors.log(); log != nil {
		for _, r := range log.runs {
			c.regions = append(c.regions, region{span{r.at, uintptr(r.n) * r.plan.Size, r.plan.Type}, r.n == 1, true})
		}
	}
	slices.SortStableFunc(c.regions, func(a, b region) int {
		return cmp.Or(cmp.Compare(uintptr(a.start), uintptr(b.start)), cmp.Compare(b.size, a.size))
	})
	var outer region // Of the regions so far, this one ends last.
	for _, r := range c.regions {
		offset, inside := outer.offsetOf(r.start)
		if inside && (r.pointedTo || outer.pointedTo) && !(r.logged && outer.logged) {
			return fmt.Errorf("a reference to a %v points into a %v, and a copy would part the two; "+
				"keep an index or an Entity instead, or give the type that holds them a method CopyFrom(*T)", r.of, outer.of)
		}
		if !inside || offset+r.size > outer.size {
			outer = r
		}
	}
	return nil
}

// enter notes the memory that a reference leads to and goes through it, unless it has been there before.
func (c *Checker) enter(id identity, pointedTo bool) error {
	if id.length == 0 || id.plan.Size == 0 || c.visited[id] {
		return nil
	}
	c.visited[id] = true
	c.regions = append(c.regions, region{span{id.address, uintptr(id.length) * id.plan.Size, id.plan.Type}, pointedTo, false})
	return c.values(id.plan, id.address, id.length)
}

// values follows every reference in n values that lie side by side.
func (c *Checker) values(p *plan.Plan, at unsafe.Pointer, n int) error {
	if p.Flat {
		return nil
	}
	if c.nesting > maxNesting {
		return tooDeep(p)
	}
	c.nesting++
	defer func() { c.nesting-- }()
	for i := range n {
		for j := range p.Steps {
			if err := c.part(&p.Steps[j], unsafe.Add(at, uintptr(i)*p.Size+p.Steps[j].Offset)); err != nil {
				return err
			}
		}
	}
	return nil
}

// part follows the reference that one step of a plan finds at an address.
func (c *Checker) part(s *plan.Step, at unsafe.Pointer) error {
	switch s.Kind {
	case plan.Pointer:
		target := *(*unsafe.Pointer)(at)
		if target != nil && s.Script {
			return c.Anchors.log().addScript(s, target)
		}
		anchor, _ := c.Anchors.find(target)
		if target != nil && anchor == nil && !s.Constant && !c.Anchors.log().has(identity{address: target, plan: s.Elem}) {
			return c.enter(identity{address: target, plan: s.Elem, length: 1}, true)
		}
	case plan.Slice:
		header := *(*sliceHeader)(at)
		if id := (identity{header.data, s.Elem, header.length, header.capacity}); !c.Anchors.log().has(id) {
			return c.enter(id, false)
		}
	case plan.Array:
		return c.values(s.Elem, at, s.Type.Len())
	case plan.Map:
		return c.entries(s, reflect.NewAt(s.Type, at).Elem())
	case plan.Interface:
		if value := reflect.NewAt(s.Type, at).Elem().Elem(); value.IsValid() {
			p := plan.Of(value.Type())
			if err := p.Problem(); err != nil {
				return err
			}
			return c.values(p, addressOf(value), 1)
		}
	}
	return nil
}

// entries follows the references in the keys and values of a map.
func (c *Checker) entries(s *plan.Step, m reflect.Value) error {
	id := identity{address: m.UnsafePointer()}
	if c.visited[id] || s.Key.Flat && s.Elem.Flat || c.Anchors.log().has(id) {
		return nil
	}
	c.visited[id] = true
	for key, value := range m.Seq2() {
		if err := cmp.Or(c.values(s.Key, addressOf(key), 1), c.values(s.Elem, addressOf(value), 1)); err != nil {
			return err
		}
	}
	return nil
}

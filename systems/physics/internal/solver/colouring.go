package solver

import (
	"iter"
	"math/bits"

	"github.com/facet/facet/internal/values/grow"
)

// colouring sorts constraints into colours, so that no two of a colour move the same body.
type colouring struct {
	constraints []colouredConstraint
	bodies      []bodyColours
	// ends counts each colour's constraints. Once they are arranged, it has the slot after each colour's last.
	ends  []int32
	slots []int32
}

type colouredConstraint struct{ a, b, colour int32 }

type bodyColours struct {
	taken uint64 // It has a bit for each of the first colours.
	next  int32  // It is the colour after the highest that the body has.
}

func (c *colouring) reset() {
	c.constraints = c.constraints[:0]
	c.bodies = c.bodies[:0]
	c.ends = c.ends[:0]
}

// add gives a constraint the lowest colour that is free or, if it is to stay in order, the one after all that its bodies have.
func (c *colouring) add(a, b int32, inOrder bool) {
	c.bodies = grow.ToLen(c.bodies, int(max(a, b))+1)
	first := &c.bodies[a]
	second := &c.bodies[b]
	colour := int32(bits.TrailingZeros64(^(first.taken | second.taken)))
	if inOrder || colour == 64 {
		colour = max(first.next, second.next)
	}
	first.take(colour)
	second.take(colour)
	c.bodies[Immovable] = bodyColours{}

	c.constraints = append(c.constraints, colouredConstraint{a: a, b: b, colour: colour})
	c.ends = grow.ToLen(c.ends, int(colour)+1)
	c.ends[colour]++
}

func (b *bodyColours) take(colour int32) {
	b.taken |= 1 << colour
	b.next = max(b.next, colour+1)
}

// arrange returns the constraint in each slot. Each colour begins at a multiple of Lanes.
func (c *colouring) arrange() []int32 {
	const width = Lanes
	var total int32
	for colour, count := range c.ends {
		c.ends[colour] = total
		total += (count + width - 1) / width * width
	}
	c.slots = resized(c.slots, int(total))
	for i := range c.slots {
		c.slots[i] = -1
	}
	for i, constraint := range c.constraints {
		c.slots[c.ends[constraint.colour]] = int32(i)
		c.ends[constraint.colour]++
	}
	for colour, end := range c.ends {
		c.ends[colour] = (end + width - 1) / width * width
	}
	return c.slots
}

// inSlot returns the constraint that has a slot.
func (c *colouring) inSlot(slot int) colouredConstraint { return c.constraints[c.slots[slot]] }

// colourSpans visits each colour's first slot, and the one after its last.
func (c *colouring) colourSpans() iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		from := 0
		for _, end := range c.ends {
			if !yield(from, int(end)) {
				return
			}
			from = int(end)
		}
	}
}

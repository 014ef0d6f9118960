package render

import (
	"cmp"
	"slices"

	"github.com/facet/facet/internal/math/culling"
	"github.com/facet/facet/internal/values/grow"
)

// pass picks from the shelves what a camera or a shadow map sees. It picks again only if its view or a shelf has changed.
type pass struct {
	sight    sight
	versions [shelfCount]uint64
	opaque   [shelfCount]Block
	ghosts   [shelfCount][]ghost

	translucent Block
	blocks      []*Block
}

type sight struct {
	frustum       culling.Frustum
	ignoredLayers uint32
	shadow        bool
}

// ghost is a translucent item.
type ghost struct {
	depth       float32
	entity      uint32
	shelf, item int32
}

// culler is the memory that passes work in.
type culler struct {
	picked []int32
	next   []int // by look: how many are picked, and then where the next goes
	ghosts []ghost
}

// update returns the blocks that have anything in them.
func (p *pass) update(c *culler, shelves *[shelfCount]shelf, s sight) []*Block {
	turned := p.sight != s
	changed := false
	p.sight = s
	p.blocks = p.blocks[:0]
	for i := range shelves {
		if turned || p.versions[i] != shelves[i].version {
			changed = changed || len(p.ghosts[i]) > 0
			p.pick(c, &shelves[i], i)
			c.fill(&p.opaque[i], &shelves[i])
			p.versions[i] = shelves[i].version
			changed = changed || len(p.ghosts[i]) > 0
		}
	}
	if changed {
		p.sortGhosts(c, shelves)
	}
	for _, block := range [...]*Block{&p.opaque[still], &p.opaque[lively], &p.translucent} {
		if len(block.Instances) > 0 {
			p.blocks = append(p.blocks, block)
		}
	}
	return p.blocks
}

func (p *pass) pick(c *culler, from *shelf, shelfAt int) {
	// There is room for every item, so that turning the camera never allocates.
	picked := slices.Grow(c.picked[:0], len(from.items))
	ghosts := p.ghosts[shelfAt][:0]
	s := &p.sight
	c.next = grow.ToLen(c.next[:0], len(from.looks))
	for g := range from.groups {
		if !s.frustum.Meets((*culling.Box)(&from.groups[g])) {
			continue
		}
		whole := s.frustum.Holds((*culling.Box)(&from.groups[g]))
		for i := g * groupSize; i < min((g+1)*groupSize, len(from.items)); i++ {
			switch it := &from.items[i]; {
			case it.look == unseen || s.ignoredLayers>>it.layer&1 != 0 || s.shadow && !it.casts || !whole && !s.frustum.Meets((*culling.Box)(&it.box)):
			case it.sorted && !s.shadow:
				ghosts = append(ghosts, ghost{s.frustum.Depth(&it.box.Center), it.entity, int32(shelfAt), int32(i)})
			default:
				picked = append(picked, int32(i))
				c.next[it.look]++
			}
		}
	}
	c.picked = picked
	p.ghosts[shelfAt] = ghosts
}

// fill gives a block one batch for each look that was picked.
func (c *culler) fill(block *Block, from *shelf) {
	block.reset()
	block.Batches = slices.Grow(block.Batches, len(from.looks))
	first := 0
	for look, count := range c.next {
		c.next[look] = first
		if count > 0 {
			block.Batches = append(block.Batches, Batch{from.looks[look].Look, first, count})
			first = first + count
		}
	}
	if first > cap(block.Instances) || cap(block.Instances) > cap(from.items) {
		block.Instances = make([]Instance, min(2*first+1024, cap(from.items)))
	}
	block.Instances = block.Instances[:first]
	for _, i := range c.picked {
		next := &c.next[from.items[i].look]
		block.Instances[*next] = from.instances[i]
		*next++
	}
}

func (p *pass) sortGhosts(c *culler, shelves *[shelfCount]shelf) {
	c.ghosts = append(append(c.ghosts[:0], p.ghosts[still]...), p.ghosts[lively]...)
	slices.SortFunc(c.ghosts, func(a, b ghost) int {
		if a.depth != b.depth {
			return cmp.Compare(b.depth, a.depth)
		}
		return cmp.Or(cmp.Compare(a.entity, b.entity), int(a.shelf-b.shelf), int(a.item-b.item))
	})
	block := &p.translucent
	block.reset()
	for _, g := range c.ghosts {
		from := &shelves[g.shelf]
		if look := &from.looks[from.items[g.item].look].Look; len(block.Batches) == 0 || block.Batches[len(block.Batches)-1].Look != *look {
			block.Batches = append(block.Batches, Batch{Look: *look, First: len(block.Instances)})
		}
		block.Batches[len(block.Batches)-1].Count++
		block.Instances = append(block.Instances, from.instances[g.item])
	}
}

func (b *Block) reset() {
	clear(b.Batches)
	*b = Block{b.Version + 1, b.Batches[:0], b.Instances[:0]}
}

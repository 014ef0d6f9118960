package render

import (
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/particles"
)

// Looks returns each look that the world draws, in view or not, for a back end to prepare. It allocates, and ends the last Build's list.
func (b *Builder) Looks() []Look {
	b.extractor.extract()
	// Everything is inside the zero frustum.
	var everything visibleSet
	b.culler.add(&everything, cullParams{})
	b.culler.run(&b.extractor)

	var looks []Look
	known := map[Look]bool{}
	add := func(look Look) {
		if !known[look] {
			known[look] = true
			looks = append(looks, look)
		}
	}
	for _, block := range everything.blocks {
		for _, batch := range block.Batches {
			add(batch.Look)
		}
	}

	// An emitter may have no particles yet.
	emitters := ecs.Read[particles.Emitter](b.world)
	query := b.world.Query(emitters)
	defer query.Close()
	ecs.Each(query, emitters, func(_ ecs.Entity, emitter *particles.Emitter) {
		add(particleLook(emitter))
	})
	return looks
}

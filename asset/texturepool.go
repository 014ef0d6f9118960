package asset

import (
	"image"
	"maps"
	"sync"

	"github.com/facet/facet/internal/assetfile/loaded"
)

// texturePool has one texture for each picture and sampler among a Library's models.
//
// Each LoadModel has a pool of its own, so its models share only their pixels. A texture keeps the model
// that it came from alive, which costs nothing only where every model is kept anyway.
type texturePool struct {
	mutex    sync.Mutex
	textures map[textureKey]*Texture
}

type textureKey struct {
	image   *image.NRGBA
	sampler Sampler
}

// share swaps the textures of a model that has just been loaded for those that the pool has, and adds the rest.
// It comes last in a load, so that no texture has its origin in a load that failed, or in a part that no scene shows.
func (p *texturePool) share(model *Model) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.textures == nil {
		p.textures = map[textureKey]*Texture{}
	}
	done := map[*Material]bool{}
	for _, scene := range model.Scenes {
		for _, part := range scene.Parts {
			if !done[part.Material] {
				done[part.Material] = true
				p.shareMaps(part.Material)
			}
		}
	}
}

func (p *texturePool) shareMaps(m *Material) {
	for _, use := range []*Map{&m.ColorMap, &m.EmissiveMap, &m.MetallicRoughnessMap, &m.NormalMap, &m.OcclusionMap} {
		if use.Texture == nil {
			continue
		}
		key := textureKey{use.Texture.image, use.Texture.sampler}
		if p.textures[key] == nil {
			p.textures[key] = use.Texture
		}
		use.Texture = p.textures[key]
	}
	holderOf(m).loaded = *m
}

// drop forgets the textures that came with some models, so that those have their own again when they are reloaded.
func (p *texturePool) drop(isModel func(key string) bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	maps.DeleteFunc(p.textures, func(_ textureKey, texture *Texture) bool {
		return isModel(loaded.CleanName(texture.origin.Scenes[0].Path))
	})
}

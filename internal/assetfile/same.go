package assetfile

import (
	"bytes"
	"reflect"
	"slices"

	"github.com/facet/facet/asset"
)

// This file compares the assets that two loads of one path have given.

func samePixels(a, b *asset.Texture) bool {
	return a.Image() == b.Image() || a.Image().Rect == b.Image().Rect && bytes.Equal(a.Image().Pix, b.Image().Pix)
}

func sameMesh(a, b *asset.Mesh) bool { return reflect.DeepEqual(a.Data(), b.Data()) }

func sameSound(a, b *asset.Sound) bool {
	return a.Rate() == b.Rate() && a.Channels() == b.Channels() && slices.Equal(a.Samples(), b.Samples())
}

func sameShader(a, b *asset.Shader) bool { return *a == *b }

func sameHeights(a, b *asset.HeightMap) bool { return reflect.DeepEqual(a.Data(), b.Data()) }

func samePanorama(a, b *asset.Panorama) bool {
	widthA, _ := a.Size()
	widthB, _ := b.Size()
	return widthA == widthB && slices.Equal(a.Pixels(), b.Pixels())
}

// sameFont takes any two fonts for the same, because a font does not show its outlines.
func sameFont(_, _ *asset.Font) bool { return true }

// sameAs reports whether a second load of a path has given what the first did.
func (f *modelFile) sameAs(other *modelFile) bool {
	sameMaterial := func(a, b *asset.Material) bool {
		return f.comparableMaterial(a) == other.comparableMaterial(b)
	}
	samePart := func(a, b asset.Part) bool {
		return a.Node == b.Node && a.Skin == b.Skin &&
			f.meshes.indices[a.Mesh] == other.meshes.indices[b.Mesh] &&
			f.materials.indices[a.Material] == other.materials.indices[b.Material]
	}
	sameParts := func(a, b asset.Model) bool { return slices.EqualFunc(a.Parts, b.Parts, samePart) }
	sameTexture := func(a, b *asset.Texture) bool { return a.Sampler() == b.Sampler() && samePixels(a, b) }
	shared := func(m asset.Model) []any {
		return []any{m.Nodes, m.Rest, m.MorphNames, m.Skins, m.Clips, m.Cameras, m.Lights}
	}

	return f.defaultScene() == other.defaultScene() &&
		reflect.DeepEqual(shared(f.Scenes[0]), shared(other.Scenes[0])) &&
		slices.EqualFunc(f.Scenes, other.Scenes, sameParts) &&
		slices.EqualFunc(f.meshes.list, other.meshes.list, sameMesh) &&
		slices.EqualFunc(f.materials.list, other.materials.list, sameMaterial) &&
		slices.EqualFunc(f.textures.list, other.textures.list, sameTexture)
}

// comparableMaterial has the names of a material's textures in place of their pointers.
type comparableMaterial struct {
	asset.Material
	textures [len(mapNames)]string
}

func (f *modelFile) comparableMaterial(material *asset.Material) comparableMaterial {
	c := comparableMaterial{Material: f.AsLoaded(material)}
	for slot, m := range MapsOf(&c.Material) {
		if m.Texture != nil {
			c.textures[slot] = f.textures.names[f.textures.indices[m.Texture]]
			m.Texture = nil
		}
	}
	return c
}

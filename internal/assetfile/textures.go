package assetfile

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/format/jsonc"
)

// This file saves and loads textures. A reference leads to one as it was loaded or made, and has any changes to its sampler.

// storedCanvas is a render texture. Its pixels are not saved, because its camera draws them again.
type storedCanvas struct{ Width, Height int }

func storeCanvas(canvas *asset.Canvas) *storedCanvas {
	width, height := canvas.Size()
	return &storedCanvas{Width: width, Height: height}
}

func restoreCanvas(stored *storedCanvas) (*asset.Texture, error) {
	return asset.NewRenderTexture(stored.Width, stored.Height)
}

func (l *Loader) restoreRenderTexture(stored *storedCanvas) (*asset.Texture, error) {
	texture, err := restoreCanvas(stored)
	if err == nil && l.guard != nil {
		err = l.guard.addCanvas(texture.Canvas())
	}
	return texture, err
}

func (s *Saver) writeTexture(texture *asset.Texture) error {
	loaded, err := s.openTexture(texture)
	if err != nil {
		return err
	}
	defer s.Writer.Close()
	if texture.Sampler() == loaded {
		return nil
	}
	s.Writer.Key(assetKeys[keySampler])
	return s.Fields(reflect.ValueOf(new(texture.Sampler())).Elem(), reflect.ValueOf(loaded))
}

// openTexture begins a reference to a texture, and returns the sampler that Load will find there.
func (s *Saver) openTexture(texture *asset.Texture) (loaded asset.Sampler, err error) {
	if canvas := texture.Canvas(); canvas != nil {
		return s.openRenderTexture(canvas)
	}
	if path := texture.Path(); path != "" {
		s.openAsset(keyFile, path)
		return loaded, checkFile(s, texture, path, s.texture, samePixels)
	}
	original, origin := s.sourceOfTexture(texture)
	if original == nil {
		return loaded, s.NeedsName(reflect.TypeOf(texture))
	}
	file, err := s.useFile(origin)
	if err != nil {
		return loaded, err
	}
	s.openPart(file, keyTexture, file.textures.names[file.textures.indices[original]])
	return original.Sampler(), nil
}

// openRenderTexture goes by the canvas, so that all textures that share one still do after a load.
func (s *Saver) openRenderTexture(canvas *asset.Canvas) (loaded asset.Sampler, err error) {
	for i, held := range s.Assets.values {
		if named, is := held.(*asset.Texture); is && named.Canvas() == canvas {
			s.openAsset(keyAsset, s.Assets.keys[i])
			return named.Sampler(), nil
		}
	}
	restored, err := restoreCanvas(storeCanvas(canvas))
	if err != nil {
		return loaded, err
	}
	s.openAsset(keyAssetID, s.inline.idOf(inlineRenderTextures, canvas, "RenderTexture"))
	return restored.Sampler(), nil
}

// sourceOfTexture returns the model's texture that a texture is or was copied from, and a file that holds it.
// Of several such files it prefers one that the scene needs anyway. It returns nil for a texture that is from no model.
func (s *Saver) sourceOfTexture(texture *asset.Texture) (original *asset.Texture, origin *Origin) {
	origin = OriginOf(texture)
	if origin == nil {
		return nil, nil
	}
	list := s.modelFiles.of(origin).textures.list
	index := slices.IndexFunc(list, func(other *asset.Texture) bool { return *other == *texture })
	if index < 0 {
		index = slices.IndexFunc(list, func(other *asset.Texture) bool { return other.Image() == texture.Image() })
	}
	if index < 0 {
		return nil, nil
	}
	original = list[index]
	return original, cmp.Or(s.textureFiles[original], s.fileWith[original], origin)
}

func (l *Loader) loadTexture(keys *[assetKeyCount]jsonc.Value) (*asset.Texture, error) {
	if keys[keyTexture].Missing() {
		return loadPath(l, keys[keyFile], l.texture)
	}
	var origin *Origin
	texture, err := loadPart(l, keys, keyTexture, func(f *modelFile) *namedParts[asset.Texture] {
		origin = f.Origin
		return &f.textures
	})
	if err == nil && l.Library != nil && l.medium == sceneFile {
		if l.textureFiles == nil {
			l.textureFiles = map[*asset.Texture]*Origin{}
		}
		l.textureFiles[texture] = origin
	}
	return texture, err
}

// sampledTexture stands for the result of WithSampler. Objects must share that to be drawn in one batch.
type sampledTexture struct {
	texture *asset.Texture
	sampler asset.Sampler
}

// applySampler returns a texture with a reference's changes to its sampler, if there are any.
func (l *Loader) applySampler(texture *asset.Texture, changes jsonc.Value) (*asset.Texture, error) {
	sampler := texture.Sampler()
	if err := l.Value(changes, reflect.ValueOf(&sampler).Elem()); err != nil {
		return nil, err
	}
	if sampler == texture.Sampler() {
		return texture, nil
	}
	if err := sampler.Check(); err != nil {
		return nil, AtLine(changes, err)
	}
	key := sampledTexture{texture, sampler}
	if l.sampled[key] == nil {
		l.sampled[key] = texture.WithSampler(sampler)
	}
	return l.sampled[key], nil
}

package assetfile

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/assetfile/loaded"
	"github.com/facet/facet/systems/animation"
)

// Newest returns what stands for an asset in the last good version of its file, and anything else as it is.
// On an error it returns the asset itself too. Once it has met an asset, it allocates nothing for it.
func (c *Catalog) Newest(held any) (any, error) {
	if !c.HasReloaded() || !c.mayBeOld(held) {
		return held, nil
	}
	r, known := c.reloaded.renewed[held]
	if known {
		return r.asset, r.err
	}
	r.asset, r.err = c.renew(held)
	if r.err != nil {
		r.asset = held
	}
	c.reloaded.renewed[held] = r
	if name := c.Assets.NameOf(held); name != "" && c.Assets.NameOf(r.asset) == "" {
		c.Assets.written[r.asset] = name
	}
	return r.asset, r.err
}

// newestFor leaves a state's assets alone, because a state has places in them where a scene file has names.
func (c *Catalog) newestFor(m *medium, held any) any {
	if m == sceneFile {
		held, _ = c.Newest(held)
	}
	return held
}

func newestOf[T any](c *Catalog, held *T) (*T, error) {
	newest, err := c.Newest(held)
	return newest.(*T), err
}

func (c *Catalog) mayBeOld(held any) bool {
	if pointer := reflect.ValueOf(held); pointer.Kind() != reflect.Pointer || pointer.IsNil() {
		return false
	}
	switch held := held.(type) {
	case *animation.States:
		return c.mayBeOld(held.Model())
	case *asset.Model:
		if c.hasReloadedClips(held) {
			return true
		}
	case *asset.Mesh, *asset.Material, *asset.Texture, *asset.Sound, *asset.Shader, *asset.Font, *asset.HeightMap, *asset.Panorama:
	default:
		return false
	}
	whole := wholeOf(held)
	return whole != nil && c.latestOf(whole) != whole
}

// latestOf returns the last good version of a whole file.
func (c *Catalog) latestOf(whole any) any {
	if latest := c.reloaded.latest[c.fileOfAsset(whole)]; latest != nil {
		return latest
	}
	return whole
}

// latestModel returns nil for a file that has not been reloaded.
func (c *Catalog) latestModel(name string) *asset.Model {
	model, _ := c.reloaded.latest[assetFile{reflect.TypeFor[*asset.Model](), c.keyOf(name)}].(*asset.Model)
	return model
}

// hasReloadedClips reports whether a model has been given a clip of another file, and that has been reloaded.
func (c *Catalog) hasReloadedClips(model *asset.Model) bool {
	origin := OriginOf(model)
	if origin == nil || sameList(model.Clips, origin.Model.Clips) && len(model.Clips) == len(origin.Scenes[0].Clips) {
		return false
	}
	for i := range model.Clips {
		source := loaded.SourceOfClip(&model.Clips[i])
		if source != nil && source.Path != origin.Scenes[0].Path && c.latestModel(source.Path) != nil {
			return true
		}
	}
	return false
}

// sameList reports whether two slices are the very same.
func sameList[T any](a, b []T) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }

func (c *Catalog) renew(held any) (any, error) {
	if successor := c.reloaded.successors[weakKey(held)]; successor != nil {
		return c.Newest(successor)
	}
	switch held := held.(type) {
	case *animation.States:
		model, err := newestOf(c, held.Model())
		if err != nil || model == held.Model() {
			return held, err
		}
		return animation.NewStates(model, held.List()...)
	case *asset.Model:
		return c.renewModel(held)
	case *asset.Mesh:
		return c.renewMesh(held)
	case *asset.Material:
		was, now := c.versionsOf(held)
		return namesake(&was.materials, &now.materials, held), nil
	case *asset.Texture:
		return c.renewTexture(held), nil
	}
	return c.latestOf(held), nil
}

// versionsOf returns the model's file that a part is from, and its last good version.
func (c *Catalog) versionsOf(part any) (was, now *modelFile) {
	files := c.reloaded.modelFiles
	return files.of(OriginOf(part)), files.of(OriginOf(c.latestOf(wholeOf(part))))
}

// namesake returns the part that has another's name in a later version. If there is none, the old one will do.
func namesake[T any](was, now *namedParts[T], part *T) *T {
	if index, known := was.indices[part]; known && now.byName[was.names[index]] != nil {
		return now.byName[was.names[index]]
	}
	return part
}

// renewTexture keeps a sampler that the game has chosen.
func (c *Catalog) renewTexture(texture *asset.Texture) *asset.Texture {
	var renewed *asset.Texture
	if OriginOf(texture) == nil {
		renewed = c.latestOf(texture).(*asset.Texture)
	} else {
		was, now := c.versionsOf(texture)
		index, isOwn := was.textures.indices[texture]
		if !isOwn {
			index = slices.IndexFunc(was.textures.list, func(own *asset.Texture) bool { return own.Image() == texture.Image() })
		}
		if index < 0 {
			return texture
		}
		renewed = namesake(&was.textures, &now.textures, was.textures.list[index])
		if isOwn {
			return renewed
		}
	}
	switch {
	case renewed.Sampler() == texture.Sampler():
		return renewed
	case renewed.Image() == texture.Image() && OriginOf(renewed) == OriginOf(texture):
		return texture
	}
	return renewed.WithSampler(texture.Sampler())
}

func (c *Catalog) renewMesh(mesh *asset.Mesh) (*asset.Mesh, error) {
	if was := OriginOf(mesh).HeightMap; was != nil {
		now := c.latestOf(was).(*asset.HeightMap)
		index := slices.Index(was.Chunks(), mesh)
		if !hasIndex(now.Chunks(), index) {
			return nil, fmt.Errorf("%s has no chunk %d", now.Path(), index)
		}
		return now.Chunks()[index], nil
	}
	was, now := c.versionsOf(mesh)
	matches := c.reloaded.meshes[was]
	if matches == nil {
		matches = matchMeshes(was, now)
		c.reloaded.meshes[was] = matches
	}
	name := was.meshes.nameOf(mesh, func(own *asset.Mesh) bool { return sameMesh(own, mesh) })
	if match := matches[was.meshes.byName[name]]; match != nil {
		return match, nil
	}
	return nil, fmt.Errorf("%s has no mesh %q", now.path(), name)
}

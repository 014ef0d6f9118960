package assetfile

import (
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/assetfile/loaded"
)

// Origin is what a file held when it was loaded, for reading only.
type Origin loaded.Origin[asset.Model, asset.Material, asset.HeightMap]

// OriginOf returns the origin of a *Model, a *Mesh, a *Texture or a *Material. It is nil unless that is
// part of a model's file or of a height map. A copy has the origin of what was copied, unless it is a material.
// A texture that several of a Library's models share has the origin of the first that was loaded.
func OriginOf(part any) *Origin {
	return (*Origin)(loaded.OriginOf(part).(*loaded.Origin[asset.Model, asset.Material, asset.HeightMap]))
}

// AsLoaded returns the value that one of the file's materials had before the program changed it.
func (o *Origin) AsLoaded(material *asset.Material) asset.Material {
	if o != nil {
		if was, found := o.HandedOn[material]; found {
			return was
		}
	}
	return *loaded.MaterialAsLoaded(material).(*asset.Material)
}

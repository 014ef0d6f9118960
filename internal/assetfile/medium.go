package assetfile

import "github.com/facet/facet/internal/format/codec"

// medium is what the assets are written into, as errors speak of it.
type medium struct {
	// reader is the call that reads it, and owner is what has the catalog.
	reader, owner string
	// withAsset is the option that names an asset, and otherWay ends the advice to use that.
	withAsset, otherWay string
}

var (
	sceneFile = &medium{reader: "Load", owner: "scene", withAsset: "the scene's option WithAsset", otherWay: ", or " + codec.LeaveOut}
	state     = &medium{reader: "ReadState", owner: "engine", withAsset: "WithAsset"}
)

package loaded

// Origin is what a file held when it was loaded, for reading only. By it a scene file tells where a thing came from,
// and what has been changed since. Its parameters are the types of package asset, which this one cannot import.
type Origin[Model, Material, HeightMap any] struct {
	// Model is the one that the load returned.
	Model *Model
	// Scenes has a copy of each of its scenes, with lists of parts and clips of its own.
	Scenes []Model
	// HeightMap is set in place of those two, for the meshes of a height map.
	HeightMap *HeightMap
	// HandedOn has, as they were loaded, the materials that a later version of the file has taken over.
	HandedOn map[*Material]Material
}

// Package asset sets these, and package assetfile gives them their types.
var (
	OriginOf         func(part any) (origin any)
	MaterialAsLoaded func(material any) (loaded any)
)

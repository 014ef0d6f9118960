package asset

import "github.com/facet/facet/asset/internal/document"

// The most that one load can take. Each is checked before the memory is.
const (
	// MaxFileBytes is for each file: the model, a buffer or an image.
	MaxFileBytes = document.MaxFileBytes
	// MaxJSONValues counts the members and list entries in a model's JSON.
	MaxJSONValues = document.MaxJSONValues

	// MaxDecodedBytes covers the files read, four bytes for each pixel, and four for each number of an accessor
	// each time it is used. Below that, a load may decode BaseDecodedBytes, and MaxExpansion more for each byte it has read.
	MaxDecodedBytes  = document.MaxDecodedBytes
	BaseDecodedBytes = document.BaseDecodedBytes
	MaxExpansion     = document.MaxExpansion

	MaxNodes  = 1 << 18
	MaxScenes = 1 << 12
	// MaxParts counts a primitive once for each node that shows it, in each scene.
	MaxParts = 1 << 20
	// MaxJoints is for each skin.
	MaxJoints = 1 << 12
	// MaxWeights counts a mesh's morphs once for each node that shows it.
	MaxWeights = 1 << 20
)

package asset

import "github.com/facet/facet/asset/internal/document"

// The most that one load can take. Each is checked before the memory is.
const (
	// maxFileBytes is for each file: the model, a buffer or an image.
	maxFileBytes = document.MaxFileBytes
	// maxJSONValues counts the members and list entries in a model's JSON.
	maxJSONValues = document.MaxJSONValues

	// maxDecodedBytes covers the files read, four bytes for each pixel, and four for each number of an accessor
	// each time it is used. Below that, a load may decode baseDecodedBytes, and maxExpansion more for each byte it has read.
	maxDecodedBytes  = document.MaxDecodedBytes
	baseDecodedBytes = document.BaseDecodedBytes
	maxExpansion     = document.MaxExpansion

	maxNodes  = 1 << 18
	maxScenes = 1 << 12
	// maxParts counts a primitive once for each node that shows it, in each scene.
	maxParts = 1 << 20
	// maxJoints is for each skin.
	maxJoints = 1 << 12
	// maxWeights counts a mesh's morphs once for each node that shows it.
	maxWeights = 1 << 20
)

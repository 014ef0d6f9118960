package asset

// These limit one load of a model. Each is checked before the memory is allocated. Package document has the limits in bytes.
const (
	maxNodes  = 1 << 18
	maxScenes = 1 << 12
	// maxParts counts a primitive once for each node that shows it, in each scene.
	maxParts = 1 << 20
	// maxJoints is for each skin.
	maxJoints = 1 << 12
	// maxWeights counts a mesh's morphs once for each node that shows it.
	maxWeights = 1 << 20
)

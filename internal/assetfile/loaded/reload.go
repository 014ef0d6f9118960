package loaded

// Version is the result of reading an asset's file again.
type Version struct {
	// Key is the asset's absolute path, or its clean name in a Library.
	Key string
	// Asset is a pointer such as an *asset.Model. It is a nil one of that type if there is an Err.
	Asset any
	Err   error
	// Cached is the version that a load gave until now. It is nil if that has been freed.
	Cached any
	// Settle has loads give the new version if it is accepted, and otherwise the last one.
	Settle func(accepted bool)
}

// ClipSource says which clip of which file a clip's keys were taken from.
type ClipSource struct {
	Path, Clip string
	// Derived says that the list of tracks is not the file's own.
	Derived bool
	// Ranges are the start and the end of each cut that has been made, in order.
	Ranges [][2]float32
}

// Package asset sets these, which it does not export.
var (
	// Reread reads each asset again that has been loaded from a file, or needed it. The library is an *asset.Library, nil for the disk.
	Reread func(library any, path string) []Version
	// AdoptMaterials gives an *asset.Model that has just been read the materials of an earlier version, and brings those up to date.
	AdoptMaterials func(model, earlier any) (undo func())
	// SourceOfClip takes an *asset.Clip. It returns nil for one that was made in code.
	SourceOfClip func(clip any) *ClipSource
)

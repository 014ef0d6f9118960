// Package scenefile saves a scene as JSON and loads it again. It works on the engine's world and on the descriptions of
// its components, and reaches GameObjects and scripts through the interfaces in scene.go. Package assetfile does the assets.
// docs/files.md has the format.
package scenefile

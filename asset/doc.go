// Package asset holds the plain data that scenes share, and loads it.
//
//   - Models, from glTF 2.0: [LoadModel], or a [Library] for an fs.FS.
//   - Meshes: [Cube], [Sphere] and the other primitives, or [NewMesh].
//   - Surfaces: [Material], with [LoadTexture], [NewTexture], [Shader] and [LoadShader].
//   - Skies: [LoadPanorama], or [NewPanorama].
//   - Terrain, sound and text: [LoadHeightMap], [NewHeightMap], [LoadSound], [NewSound] and [LoadFont].
//
// Only a Material may be changed once it is in use. Any number of scenes and goroutines can share the other assets.
package asset

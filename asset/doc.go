// Package asset holds the plain data that scenes share, and loads it.
//
//   - Models, from glTF 2.0: LoadModel, or a Library for an fs.FS.
//   - Meshes: Cube, Sphere and the other primitives, or NewMesh.
//   - Looks: Material, with LoadTexture, NewTexture, Shader and LoadShader.
//   - Skies: LoadPanorama, or NewPanorama.
//   - Ground, sound and text: LoadHeightMap, NewHeightMap, LoadSound, NewSound and LoadFont.
//
// Meshes, textures, panoramas and models never change, so any number of scenes and goroutines can share them.
package asset

// Package render says what to draw: the camera, light and renderer components, and a Builder that
// culls them into a DrawList. It is plain Go; package opengl draws the list.
//
//   - What is seen: MeshRenderer, ModelRenderer, an animation.Animator, Billboard and LODGroup. AddExtractor adds your own.
//   - How an entity looks, whatever it draws: Alpha, Emissive and Outline.
//   - How it is seen: Camera, Light, Environment, ScreenPass and Quality.
//   - Lines for finding bugs: DebugOf.
//
// Colours are sRGB from 0 to 1, as a colour picker shows them. Light is added up in linear space.
package render

// Package ui is text, panels, images, bars and buttons, drawn flat over the picture.
//
// Sizes are in points, of which every screen is 720 high. Colours are sRGB with an opacity.
//
//   - A [Widget] component shows something, and a [Button] beside it takes clicks.
//   - A world's [Screen] lays its widgets out, and has its fallback fonts.
//   - A [Pointer] finds what the mouse is over and what it has clicked, with or without a window.
//   - A [Canvas] turns rectangles and text into a render.UIList.
package ui

// ScreenHeight is how many points high every screen is.
const ScreenHeight = 720

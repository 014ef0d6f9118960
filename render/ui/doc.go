// Package ui is text, panels, images, bars and controls, drawn flat over the picture.
//
// Sizes are in points, and a screen is [ScreenHeight] points high by default. Colours are sRGB with an opacity.
//
//   - A [Widget] component shows something. All other components go beside one.
//   - [Layout] arranges and clips children, and [ScrollView] scrolls them.
//   - [TextStyle], [Skin] and [Theme] say how it looks.
//   - [Button], [Slider], [Toggle], [Dropdown], [TextField], [DragDrop] and [Tooltip] take input.
//   - A world's [Screen] lays its widgets out, and has its fallback fonts.
//   - A [Pointer] drives the controls from the mouse, keys and pads, with or without a window, and lists each [Event] of a frame.
//   - A [Canvas] turns rectangles and text into a render.UIList.
package ui

// ScreenHeight is how many points high a screen is, unless its SetHeight has been called.
const ScreenHeight = 720

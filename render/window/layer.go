package window

import (
	"image"

	"github.com/facet/facet/ecs"
)

// Layer is one of several worlds that are drawn in a frame.
//
// A layer after the first that has no camera, or only overlays, lets those before it show through.
// Its cameras then draw at the full size, with no exposure, tone mapping, bloom or ambient occlusion.
type Layer struct {
	World *ecs.World
	// Area is in pixels from the top left. The world's cameras and widgets take it for the whole screen. Zero is the whole picture.
	Area image.Rectangle
	// Mute, on the first layer, plays none of its sound. A world that is not being stepped would stutter. Other layers are never heard.
	Mute bool
}

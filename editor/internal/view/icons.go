package view

import (
	"image"
	"image/color"
	"math"
	"sync"

	"github.com/facet/facet/asset"
)

// icon is the picture on a marker.
type icon uint8

const (
	plainIcon icon = iota
	sunIcon
	bulbIcon
	cameraIcon
	soundIcon
	iconCount
)

// A glyph gives the distance of a point from its shape, which is negative inside. A marker reaches from -1 to 1, with y down.
var glyphs = [iconCount]func(x, y float64) float64{
	plainIcon: func(x, y float64) float64 {
		diamond := (math.Abs(x) + math.Abs(y) - 0.42) / math.Sqrt2
		return math.Abs(diamond) - 0.07
	},
	sunIcon: func(x, y float64) float64 {
		// The point is turned onto the nearest of eight rays.
		sin, cos := math.Sincos(math.Remainder(math.Atan2(y, x), math.Pi/4))
		radius := math.Hypot(x, y)
		return min(radius-0.28, boxDistance(radius*cos-0.56, radius*sin, 0.12, 0.06))
	},
	bulbIcon: func(x, y float64) float64 {
		glass := math.Hypot(x, y+0.2) - 0.4
		return min(glass, boxDistance(x, y-0.2, 0.19, 0.12), boxDistance(x, y-0.51, 0.17, 0.09))
	},
	cameraIcon: func(x, y float64) float64 {
		hood := max(boxDistance(x-0.45, y, 0.17, 1), (math.Abs(y)-0.6*x+0.06)*0.86)
		return min(boxDistance(x+0.19, y, 0.33, 0.27)-0.06, hood)
	},
	soundIcon: func(x, y float64) float64 {
		cone := max(boxDistance(x+0.13, y, 0.2, 1), (math.Abs(y)-0.8*x-0.45)*0.78)
		wave := max(math.Abs(math.Hypot(x+0.05, y)-0.5)-0.06, math.Abs(y)-x)
		return min(boxDistance(x+0.42, y, 0.15, 0.19), cone, wave)
	},
}

func boxDistance(x, y, halfWidth, halfHeight float64) float64 {
	return max(math.Abs(x)-halfWidth, math.Abs(y)-halfHeight)
}

var iconMaterials = sync.OnceValue(func() (materials [iconCount]*asset.Material) {
	for i, glyph := range glyphs {
		// The picture and the sampler are valid, so there is no error.
		texture, _ := asset.NewTexture(paintIcon(glyph), asset.Sampler{WrapU: asset.Clamp, WrapV: asset.Clamp})
		materials[i] = &asset.Material{ColorMap: asset.Map{Texture: texture}, Unlit: true, AlphaMode: asset.Blend}
	}
	return materials
})

// paintIcon puts a white glyph on a dark disc, so that it shows against any scene.
func paintIcon(glyph func(x, y float64) float64) image.Image {
	const (
		side        = 48
		discRadius  = 0.95
		discOpacity = 0.8
		discGrey    = 0.1
	)
	coverage := func(distance float64) float64 { return min(max(0.5-distance*side/2, 0), 1) }
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for row := range side {
		for column := range side {
			x := (float64(column)+0.5)/side*2 - 1
			y := (float64(row)+0.5)/side*2 - 1
			ink := coverage(glyph(x, y))
			grey := uint8(255 * max(ink, discGrey))
			opacity := max(ink, discOpacity*coverage(math.Hypot(x, y)-discRadius))
			picture.SetNRGBA(column, row, color.NRGBA{R: grey, G: grey, B: grey, A: uint8(255 * opacity)})
		}
	}
	return picture
}

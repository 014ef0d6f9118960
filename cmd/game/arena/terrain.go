package arena

import (
	"image"
	"image/color"
	"math"
	"sync"

	"github.com/facet/facet/asset"
)

// The land is the same in every match: a round island with cliffs, and a paved ring in the middle.
const (
	islandRadius = 50
	ruinRadius   = 11
	mapSide      = 120
	mapSpacing   = 2
)

var seaColor = vec{0.22, 0.5, 0.66}

// ripple is smooth noise from -1 to 1, whose features are about scale metres wide.
func ripple(x, z, scale float32) float32 {
	a := float64(x / scale)
	b := float64(z / scale)
	return float32(math.Sin(a+1.7*math.Sin(0.6*b)) * math.Cos(b+1.3*math.Sin(0.7*a+2)))
}

func landHeight(x, z float32) float32 {
	r := groundDistance(vec{x, 0, z}, vec{})
	hills := (0.9*ripple(x, z, 9) + 0.2*ripple(z, x, 3.5)) * smoothstep(ruinRadius, ruinRadius+9, r)
	return hills + (-7-hills)*smoothstep(islandRadius, islandRadius+3.5, r)
}

func landColor(x, z float32) vec {
	r := groundDistance(vec{x, 0, z}, vec{})
	grass := lerp(vec{0.33, 0.52, 0.24}, vec{0.5, 0.64, 0.28}, 0.5+0.35*ripple(x, z, 6)+0.15*ripple(z, x, 1.3))
	paving := lerp(vec{0.55, 0.53, 0.5}, vec{0.64, 0.61, 0.55}, 0.5+0.5*ripple(x, z, 0.9))
	dirt := vec{0.66, 0.57, 0.38}
	sand := vec{0.8, 0.72, 0.52}

	// Four trails wind out from the middle.
	angle := math.Atan2(float64(z), float64(x))
	winding := 0.5 * math.Sin(float64(r)/6)
	offTrail := float32(math.Abs(math.Sin(2*angle+winding))) * r / 2

	c := lerp(dirt, grass, smoothstep(0.2, 3.2, offTrail))
	c = lerp(paving, c, smoothstep(ruinRadius-2, ruinRadius+1, r))
	c = lerp(c, sand, smoothstep(islandRadius-4, islandRadius-1, r))
	return lerp(c, seaColor, smoothstep(islandRadius+1, islandRadius+3.5, r))
}

var heightMap = sync.OnceValue(func() *asset.HeightMap {
	const samples = mapSide/mapSpacing + 1
	data := asset.HeightMapData{Columns: samples, Rows: samples, Spacing: mapSpacing}
	for i := range samples * samples {
		x := float32(i%samples*mapSpacing - mapSide/2)
		z := float32(i/samples*mapSpacing - mapSide/2)
		data.Heights = append(data.Heights, landHeight(x, z))
		data.Colors = append(data.Colors, landColor(x, z))
	}
	return must(asset.NewHeightMap(data))
})

// minimapSpan is how many metres the minimap shows.
const minimapSpan = 110

// minimapTexture is the island from above, and clear around it.
var minimapTexture = sync.OnceValue(func() *asset.Texture {
	const side = 160
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		x := (float32(i%side)+0.5)/side*minimapSpan - minimapSpan/2
		z := (float32(i/side)+0.5)/side*minimapSpan - minimapSpan/2
		c := landColor(x, z).Mul(215)
		opacity := 1 - smoothstep(minimapSpan/2-1, minimapSpan/2, groundDistance(vec{x, 0, z}, vec{}))
		picture.SetNRGBA(i%side, i/side, color.NRGBA{uint8(c[0]), uint8(c[1]), uint8(c[2]), uint8(235 * opacity)})
	}
	return must(asset.NewTexture(picture, asset.Sampler{WrapU: asset.Clamp, WrapV: asset.Clamp}))
})

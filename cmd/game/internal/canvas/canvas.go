// Package canvas draws icons out of signed distance functions.
package canvas

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/cmd/game/internal/shape"
	"github.com/facet/facet/cmd/game/internal/srgb"
)

const iconSide = 64

// Ink is the colour of outlines.
const Ink srgb.Color = 0x1d1830

type point = mgl32.Vec2

// An SDF is a signed distance function: it gives the distance in pixels from a point to a figure's edge, negative inside.
type SDF func(point) float32

func Disc(x, y, radius float32) SDF {
	return func(p point) float32 { return p.Sub(point{x, y}).Len() - radius }
}

func Line(x0, y0, x1, y1, radius float32) SDF {
	along := point{x1 - x0, y1 - y0}
	return func(p point) float32 {
		p = p.Sub(point{x0, y0})
		t := mgl32.Clamp(p.Dot(along)/along.Dot(along), 0, 1)
		return p.Sub(along.Mul(t)).Len() - radius
	}
}

// Polygon takes the x and y of each corner in turn.
func Polygon(xy ...float32) SDF {
	return func(p point) float32 {
		nearest := mgl32.InfPos
		sign := float32(1)
		for i := 0; i < len(xy); i += 2 {
			x0 := xy[i]
			y0 := xy[i+1]
			x1 := xy[(i+2)%len(xy)]
			y1 := xy[(i+3)%len(xy)]
			nearest = min(nearest, Line(x0, y0, x1, y1, 0)(p))
			// The point is inside if a ray from it to the right crosses an odd number of edges.
			straddles := (y0 > p[1]) != (y1 > p[1])
			if straddles && p[0] < x0+(p[1]-y0)/(y1-y0)*(x1-x0) {
				sign = -sign
			}
		}
		return sign * nearest
	}
}

func (f SDF) Dilate(by float32) SDF { return func(p point) float32 { return f(p) - by } }
func (f SDF) Union(g SDF) SDF       { return func(p point) float32 { return min(f(p), g(p)) } }
func (f SDF) Intersect(g SDF) SDF   { return func(p point) float32 { return max(f(p), g(p)) } }

// Pair adds the figure's mirror image about the middle of the icon.
func (f SDF) Pair() SDF {
	return f.Union(func(p point) float32 { return f(point{iconSide - p[0], p[1]}) })
}

type Layer struct {
	color srgb.Color
	sdf   SDF
}

// Fill paints a figure.
func Fill(c srgb.Color, figure SDF) Layer { return Layer{c, figure} }

// An Icon's layers go from the back to the front.
type Icon []Layer

// Outlined puts a dark edge around the layers, so that they show on any ground.
func Outlined(layers ...Layer) Icon {
	var edges Icon
	for _, l := range layers {
		edges = append(edges, Layer{Ink, l.sdf.Dilate(2.5)})
	}
	return append(edges, layers...)
}

// Badge puts the layers on a rounded tile.
func Badge(dark, light srgb.Color, layers ...Layer) Icon {
	tile := Polygon(11, 11, 53, 11, 53, 53, 11, 53).Dilate(10)
	return append(Icon{{Ink, tile}, {dark, tile.Dilate(-2)}, {light, Disc(32, 32, 25)}}, layers...)
}

func (ic Icon) Encode() ([]byte, error) {
	picture := image.NewNRGBA(image.Rect(0, 0, iconSide, iconSide))
	level := func(v float32) uint8 { return uint8(math.Round(float64(v) * 255)) }
	for y := range iconSide {
		for x := range iconSide {
			// Clear pixels take the edge's colour, so that filtering leaves no fringe.
			c := Ink.Channels()
			var alpha float32
			for _, l := range ic {
				cover := mgl32.Clamp(0.5-l.sdf(point{float32(x) + 0.5, float32(y) + 0.5}), 0, 1)
				c = shape.Lerp(c, l.color.Channels(), cover)
				alpha = max(alpha, cover)
			}
			picture.SetNRGBA(x, y, color.NRGBA{level(c[0]), level(c[1]), level(c[2]), level(alpha)})
		}
	}
	var out bytes.Buffer
	err := png.Encode(&out, picture)
	return out.Bytes(), err
}

// Lens is a leaf's shape between two tips.
func Lens(x0, y0, x1, y1, halfWidth float32) SDF {
	middle := point{x0 + x1, y0 + y1}.Mul(0.5)
	across := point{y1 - y0, x0 - x1}.Mul(0.5)
	radius := (across.Dot(across) + halfWidth*halfWidth) / (2 * halfWidth)
	shift := across.Normalize().Mul(radius - halfWidth)
	a := middle.Add(shift)
	b := middle.Sub(shift)
	return Disc(a[0], a[1], radius).Intersect(Disc(b[0], b[1], radius))
}

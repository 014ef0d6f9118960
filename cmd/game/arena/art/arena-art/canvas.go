package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const iconSide = 64

type point = mgl32.Vec2

// An sdf is a signed distance function: it gives the distance in pixels from a point to a figure's edge, negative inside.
type sdf func(point) float32

func disc(x, y, radius float32) sdf {
	return func(p point) float32 { return p.Sub(point{x, y}).Len() - radius }
}

func line(x0, y0, x1, y1, radius float32) sdf {
	along := point{x1 - x0, y1 - y0}
	return func(p point) float32 {
		p = p.Sub(point{x0, y0})
		t := mgl32.Clamp(p.Dot(along)/along.Dot(along), 0, 1)
		return p.Sub(along.Mul(t)).Len() - radius
	}
}

// polygon takes the x and y of each corner in turn.
func polygon(xy ...float32) sdf {
	return func(p point) float32 {
		nearest := mgl32.InfPos
		sign := float32(1)
		for i := 0; i < len(xy); i += 2 {
			x0 := xy[i]
			y0 := xy[i+1]
			x1 := xy[(i+2)%len(xy)]
			y1 := xy[(i+3)%len(xy)]
			nearest = min(nearest, line(x0, y0, x1, y1, 0)(p))
			// The point is inside if a ray from it to the right crosses an odd number of edges.
			straddles := (y0 > p[1]) != (y1 > p[1])
			if straddles && p[0] < x0+(p[1]-y0)/(y1-y0)*(x1-x0) {
				sign = -sign
			}
		}
		return sign * nearest
	}
}

func (f sdf) dilate(by float32) sdf { return func(p point) float32 { return f(p) - by } }
func (f sdf) union(g sdf) sdf       { return func(p point) float32 { return min(f(p), g(p)) } }
func (f sdf) intersect(g sdf) sdf   { return func(p point) float32 { return max(f(p), g(p)) } }

// pair adds the figure's mirror image about the middle of the icon.
func (f sdf) pair() sdf {
	return f.union(func(p point) float32 { return f(point{iconSide - p[0], p[1]}) })
}

type layer struct {
	color rgb
	sdf   sdf
}

// An icon's layers go from the back to the front.
type icon []layer

// outlined puts a dark edge around the layers, so that they show on any ground.
func outlined(layers ...layer) icon {
	var edges icon
	for _, l := range layers {
		edges = append(edges, layer{ink, l.sdf.dilate(2.5)})
	}
	return append(edges, layers...)
}

// badge puts the layers on a rounded tile.
func badge(dark, light rgb, layers ...layer) icon {
	tile := polygon(11, 11, 53, 11, 53, 53, 11, 53).dilate(10)
	return append(icon{{ink, tile}, {dark, tile.dilate(-2)}, {light, disc(32, 32, 25)}}, layers...)
}

func (ic icon) encode() ([]byte, error) {
	picture := image.NewNRGBA(image.Rect(0, 0, iconSide, iconSide))
	level := func(v float32) uint8 { return uint8(math.Round(float64(v) * 255)) }
	for y := range iconSide {
		for x := range iconSide {
			// Clear pixels take the edge's colour, so that filtering leaves no fringe.
			c := ink.channels()
			var alpha float32
			for _, l := range ic {
				cover := mgl32.Clamp(0.5-l.sdf(point{float32(x) + 0.5, float32(y) + 0.5}), 0, 1)
				c = lerp(c, l.color.channels(), cover)
				alpha = max(alpha, cover)
			}
			picture.SetNRGBA(x, y, color.NRGBA{level(c[0]), level(c[1]), level(c[2]), level(alpha)})
		}
	}
	var out bytes.Buffer
	err := png.Encode(&out, picture)
	return out.Bytes(), err
}

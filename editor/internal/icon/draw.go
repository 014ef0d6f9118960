package icon

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
)

const (
	pixelsPerPoint = 2
	lineWidth      = 1.2 // points
	arcSegments    = 24
)

// figure returns how far outside it a point is, which is negative within.
type figure func(at mgl32.Vec2) float32

func pointsOf(coordinates []float32) (points []mgl32.Vec2) {
	for pair := range slices.Chunk(coordinates, 2) {
		points = append(points, mgl32.Vec2(pair))
	}
	return points
}

// line joins points, which are given as x, y, x, y and so on.
func line(coordinates ...float32) figure {
	points := pointsOf(coordinates)
	return func(at mgl32.Vec2) float32 {
		nearest := float32(Size)
		for i, end := range points[1:] {
			along := end.Sub(points[i])
			from := at.Sub(points[i])
			share := mgl32.Clamp(from.Dot(along)/along.Dot(along), 0, 1)
			nearest = min(nearest, from.Sub(along.Mul(share)).Len())
		}
		return nearest - lineWidth/2
	}
}

// arc is a part of a circle, clockwise between two angles in degrees from the right.
func arc(x, y, radius, from, to float32) figure {
	var coordinates []float32
	for i := range arcSegments + 1 {
		sin, cos := math.Sincos(float64(mgl32.DegToRad(from + (to-from)*float32(i)/arcSegments)))
		coordinates = append(coordinates, x+radius*float32(cos), y+radius*float32(sin))
	}
	return line(coordinates...)
}

// solid fills a convex polygon, whose corners are given clockwise.
func solid(coordinates ...float32) figure {
	corners := pointsOf(coordinates)
	return func(at mgl32.Vec2) float32 {
		farthest := float32(-Size)
		for i, corner := range corners {
			edge := corners[(i+1)%len(corners)].Sub(corner).Normalize()
			farthest = max(farthest, at.Sub(corner).Dot(mgl32.Vec2{edge[1], -edge[0]}))
		}
		return farthest
	}
}

func draw(figures []figure) *asset.Texture {
	const side = Size * pixelsPerPoint
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			at := mgl32.Vec2{float32(x) + 0.5, float32(y) + 0.5}.Mul(1.0 / pixelsPerPoint)
			distance := float32(Size)
			for _, f := range figures {
				distance = min(distance, f(at))
			}
			coverage := mgl32.Clamp(0.5-distance*pixelsPerPoint, 0, 1)
			picture.SetNRGBA(x, y, color.NRGBA{255, 255, 255, uint8(255 * coverage)})
		}
	}
	texture, _ := asset.NewTexture(picture, asset.Sampler{}) // The size and the sampler are in range.
	return texture
}

package view

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/render"
)

const (
	// gridReach is how many cells a level of the grid reaches from its middle.
	gridReach = 50
	// gridPieces is how many pieces a line has, between whose ends it fades evenly.
	gridPieces = 8
	// A line is at full strength up to this many times as far away as the eye is high.
	gridSteepness = 3
	// gridOpacity is that of a level of the grid at its strongest, and axisOpacity that of the world's axes.
	gridOpacity = 0.2
	axisOpacity = 0.6
)

var gridColor = mgl32.Vec3{0.55, 0.57, 0.6}

// appendGrid appends the ground's lines, in two levels whose cells are powers of ten from a metre up. The finer fades as the camera rises.
func appendGrid(into []render.LineEnd, c *camera) []render.LineEnd {
	// Cells of a metre are at full strength up to this distance.
	const fullDistance = 10
	distance := max(c.distance, mgl32.Abs(c.eye()[1]))
	level, fade := math.Modf(max(math.Log10(float64(distance)/fullDistance), 0))
	cell := float32(math.Pow(10, level))
	into = appendGridLevel(into, c, cell, gridOpacity*float32((1-fade)*(1-fade)), false)
	return appendGridLevel(into, c, 10*cell, gridOpacity, true)
}

func appendGridLevel(into []render.LineEnd, c *camera, cell, opacity float32, hasAxes bool) []render.LineEnd {
	center := c.pivot
	eye := c.eye()
	reach := gridReach * cell
	for _, along := range [...]int{0, 2} {
		across := 2 - along
		for i := -gridReach; i <= gridReach; i++ {
			end := render.LineEnd{Color: gridColor}
			end.Position[across] = roundTo(center[across], cell) + float32(i)*cell
			strength := opacity
			if hasAxes && end.Position[across] == 0 {
				end.Color = look.Axes[along].Vec3()
				strength = axisOpacity
			}
			for piece := range gridPieces + 1 {
				before := end
				end.Position[along] = center[along] + reach*(2*float32(piece)/gridPieces-1)
				share := max(1-mgl32.Vec2{end.Position[0] - center[0], end.Position[2] - center[2]}.Len()/reach, 0)
				// Towards the horizon the lines crowd together, and would add up to a bright band.
				steepness := min(gridSteepness*mgl32.Abs(eye[1])/max(end.Position.Sub(eye).Len(), minDistance), 1)
				end.Transparency = 1 - strength*share*share*steepness
				if piece > 0 && min(before.Transparency, end.Transparency) < 1 {
					into = append(into, before, end)
				}
			}
		}
	}
	return into
}

package look

import "github.com/go-gl/mathgl/mgl32"

// The room that the panels need, and that past which they grow with the window, in points.
var (
	leastScreen = mgl32.Vec2{960, 540}
	roomyScreen = mgl32.Vec2{1400, 860}
)

// Scale returns how many pixels a point of the editor covers, in a window of a size in pixels.
func Scale(screen mgl32.Vec2) float32 {
	fitting := min(screen[0]/leastScreen[0], screen[1]/leastScreen[1], 1)
	growing := min(screen[0]/roomyScreen[0], screen[1]/roomyScreen[1])
	return max(fitting, growing)
}

package nav

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	// maxCells is the most cells that a grid can have.
	maxCells = 1 << 22
	// maxSide is the most cells along one side of a grid.
	maxSide = 1 << 13
	// maxLength keeps the squares of lengths and speeds well within a float32.
	maxLength = 1e6
)

// Settings say what a Grid or a Mesh bakes. A field that is zero takes its default.
type Settings struct {
	// Size is that of a box about the entity's position, square to the world. The default is 100 x 40 x 100.
	Size mgl32.Vec3
	// CellSize is the side of a cell. The default is 0.5 for a Grid. For a Mesh it is half the AgentRadius, from 0.05 to 0.2.
	CellSize float32
	// AgentRadius is how far walkable ground keeps from obstacles and ledges. The default is 0.4.
	AgentRadius float32
	// AgentHeight is the headroom that it needs. The default is 1.8.
	AgentHeight float32
	// StepHeight is the highest ledge that can be walked up or down. The default is 0.3.
	StepHeight float32
	// MaxSlope is the steepest walkable ground, in radians from level. The default is 45 degrees.
	MaxSlope float32
}

// WithDefaults returns the settings with each zero filled in.
func (s Settings) WithDefaults() Settings {
	return Settings{
		Size:        mgl32.Vec3{cmp.Or(s.Size[0], 100), cmp.Or(s.Size[1], 40), cmp.Or(s.Size[2], 100)},
		CellSize:    cmp.Or(s.CellSize, 0.5),
		AgentRadius: cmp.Or(s.AgentRadius, 0.4),
		AgentHeight: cmp.Or(s.AgentHeight, 1.8),
		StepHeight:  cmp.Or(s.StepHeight, 0.3),
		MaxSlope:    cmp.Or(s.MaxSlope, math.Pi/4),
	}
}

// Check returns an error that names the first field that is out of range.
func (s Settings) Check() error { return s.check(maxCells) }

func (s Settings) check(mostCells int) error {
	s = s.WithDefaults()
	lengths := [...]struct {
		field string
		value float32
	}{
		{"Size", s.Size[0]},
		{"Size", s.Size[1]},
		{"Size", s.Size[2]},
		{"CellSize", s.CellSize},
		{"AgentRadius", s.AgentRadius},
		{"AgentHeight", s.AgentHeight},
		{"StepHeight", s.StepHeight},
	}
	for _, length := range lengths {
		if !(length.value >= 0.001 && length.value <= maxLength) {
			return fmt.Errorf("%s has %v; give a length from 0.001 to 1e6", length.field, length.value)
		}
	}

	columns, rows := s.cells()
	switch {
	case !(s.MaxSlope > 0 && s.MaxSlope < math.Pi/2):
		return fmt.Errorf("MaxSlope is %v; give radians between 0 and pi/2", s.MaxSlope)
	case s.StepHeight >= s.AgentHeight:
		return fmt.Errorf("StepHeight is %v; give less than the AgentHeight of %v", s.StepHeight, s.AgentHeight)
	case columns*rows > float64(mostCells) || max(columns, rows) > maxSide:
		return fmt.Errorf("the grid would have %.0f x %.0f cells, and the most is %d, with %d a side; "+
			"give a larger CellSize or a smaller Size", columns, rows, mostCells, maxSide)
	}
	return nil
}

// minNormalY returns the least Y of a walkable surface's normal.
func (s Settings) minNormalY() float32 { return max(float32(math.Cos(float64(s.MaxSlope)))-1e-4, 1e-4) }

// cells returns the grid's size in cells. The numbers are floats, so that a size that is far too large cannot overflow.
func (s Settings) cells() (columns, rows float64) {
	columns = math.Ceil(float64(s.Size[0] / s.CellSize))
	rows = math.Ceil(float64(s.Size[2] / s.CellSize))
	return columns, rows
}

// Grid makes the ground about its entity walkable. It is baked when first needed, and again once its Settings have changed.
// Agents walk on the world's first active one, unless a Mesh is active.
type Grid struct {
	Settings

	// ground never changes, so snapshots share it. The checksum stands for it in hashes.
	ground   *ground
	checksum uint64
	// planCursor is the index of the agent with which planning starts: the first that the budget did not reach last time.
	planCursor int
}

// NewGrid returns a grid that is yet to be baked.
func NewGrid(settings Settings) Grid { return Grid{Settings: settings} }

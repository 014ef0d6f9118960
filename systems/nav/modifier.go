package nav

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/component"
)

// maxCost keeps the cost of a long path well within a float32's precision.
const maxCost = 1000

// Obstacle carves a box out of each Mesh, wherever its entity goes and for as long as that is active.
// Colliders at or below the entity are left out of a mesh's bake.
type Obstacle struct {
	// Size is the box's full size, and Offset is where its centre is. Both are in the entity's own space.
	Size, Offset mgl32.Vec3
}

// Area makes the ground of each Mesh cost more to walk on, within a box.
type Area struct {
	// Size is the box's full size, and Offset is where its centre is. Both are in the entity's own space.
	Size, Offset mgl32.Vec3
	// Cost is how many metres of plain ground a metre counts for, from 1 to 1000. Where areas overlap, the highest counts.
	Cost float32
}

// Link is a jump or a ladder: a straight way between two points of each Mesh that has ground at both.
type Link struct {
	// Start and End are in the entity's own space.
	Start, End mgl32.Vec3
	// Cost is how many metres of plain ground a metre of it counts for, from 1 to 1000.
	Cost float32
	// OneWay keeps agents from taking it from its end to its start.
	OneWay bool
}

// Check returns an error that names the first field that is out of range.
func (o *Obstacle) Check() error { return checkBox(o.Size, o.Offset) }

// Check returns an error that names the first field that is out of range.
func (a *Area) Check() error {
	if err := checkBox(a.Size, a.Offset); err != nil {
		return err
	}
	return checkCost(a.Cost)
}

// Check returns an error that names the first field that is out of range.
func (l *Link) Check() error {
	if err := checkPoint("Start", l.Start); err != nil {
		return err
	}
	if err := checkPoint("End", l.End); err != nil {
		return err
	}
	return checkCost(l.Cost)
}

func checkBox(size, offset mgl32.Vec3) error {
	for _, length := range size {
		if !(length > 0 && length <= maxLength) {
			return fmt.Errorf("the Size is %v; give lengths above 0, up to 1e6", size)
		}
	}
	return checkPoint("Offset", offset)
}

func checkPoint(field string, p mgl32.Vec3) error {
	if !inRange(abs(p[0])) || !inRange(abs(p[1])) || !inRange(abs(p[2])) {
		return fmt.Errorf("the %s is %v; give numbers from -1e6 to 1e6", field, p)
	}
	return nil
}

func checkCost(cost float32) error {
	if !(cost >= 1 && cost <= maxCost) {
		return fmt.Errorf("the Cost is %v; give a number from 1 to %d", cost, maxCost)
	}
	return nil
}

// Describe implements component.Described.
func (Obstacle) Describe() component.Description {
	return component.Description{
		Name:    "NavObstacle",
		Plugin:  "nav",
		Default: Obstacle{Size: mgl32.Vec3{1, 1, 1}},
		Hints:   []component.Hint{{Field: "Size", Unit: "m"}, {Field: "Offset", Unit: "m"}},
	}
}

// Describe implements component.Described.
func (Area) Describe() component.Description {
	return component.Description{
		Name:    "NavArea",
		Plugin:  "nav",
		Default: Area{Size: mgl32.Vec3{1, 1, 1}, Cost: 1},
		Hints:   []component.Hint{{Field: "Size", Unit: "m"}, {Field: "Offset", Unit: "m"}, {Field: "Cost", Min: 1, Max: maxCost}},
	}
}

// Describe implements component.Described.
func (Link) Describe() component.Description {
	return component.Description{
		Name:    "NavLink",
		Plugin:  "nav",
		Default: Link{Cost: 1},
		Hints:   []component.Hint{{Field: "Start", Unit: "m"}, {Field: "End", Unit: "m"}, {Field: "Cost", Min: 1, Max: maxCost}},
	}
}

package physics

import (
	"math"

	"github.com/facet/facet/component"
)

// Describe implements component.Described.
func (Collider) Describe() component.Description {
	return component.Description{
		Name:    "Collider",
		Plugin:  "physics",
		Default: Collider{Friction: defaultFriction},
		Hints: []component.Hint{
			{Field: "Shape", Enum: []string{"Sphere", "Box", "AABB", "Capsule"}},
			{Field: "Size", Unit: "m"},
			{Field: "Radius", Unit: "m"},
			{Field: "Height", Unit: "m"},
			{Field: "Offset", Unit: "m"},
			{Field: "Friction", Max: math.Inf(1)},
			{Field: "Bounce", Max: 1},
		},
	}
}

// Describe implements component.Described.
func (Terrain) Describe() component.Description {
	return component.Description{
		Name:    "Terrain",
		Plugin:  "physics",
		Default: NewTerrain(nil, nil),
		Hints: []component.Hint{
			{Field: "Friction", Max: math.Inf(1)},
			{Field: "Bounce", Max: 1},
		},
	}
}

// Describe implements component.Described.
func (Body) Describe() component.Description {
	return component.Description{
		Name:    "Rigidbody",
		Plugin:  "physics",
		Default: NewBody(),
		Hints: []component.Hint{
			{Field: "Velocity", Unit: "m/s"},
			{Field: "AngularVelocity", Unit: "rad/s"},
			{Field: "Force", Unit: "N"},
			{Field: "Torque", Unit: "Nm"},
			{Field: "Mass", Unit: "kg"},
			{Field: "Drag", Max: math.Inf(1)},
			{Field: "AngularDrag", Max: math.Inf(1)},
			{Field: "MaxSpeed", Unit: "m/s"},
		},
	}
}

// Describe implements component.Described.
func (Character) Describe() component.Description {
	return component.Description{
		Name:    "CharacterController",
		Plugin:  "physics",
		Default: NewCharacter(),
		Stored:  component.StoredAs(storeCharacter, restoreCharacter),
		Hints: []component.Hint{
			{Field: "StepHeight", Max: math.Inf(1), Unit: "m"},
			{Field: "MaxSlope", Max: 1.57, Unit: "rad"},
		},
	}
}

// storedCharacter leaves out what the last Move found.
type storedCharacter struct{ StepHeight, MaxSlope float32 }

func storeCharacter(_ component.Context, c *Character) storedCharacter {
	return storedCharacter{StepHeight: c.StepHeight, MaxSlope: c.MaxSlope}
}

func restoreCharacter(_ component.Context, stored *storedCharacter) (Character, error) {
	return Character{StepHeight: stored.StepHeight, MaxSlope: stored.MaxSlope}, nil
}

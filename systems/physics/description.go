package physics

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
)

// Describe implements component.Described.
func (Collider) Describe() component.Description {
	return component.Description{
		Name:    "Collider",
		Plugin:  "physics",
		Default: Collider{Friction: defaultFriction},
		Hints: []component.Hint{
			{Field: "Shape", Enum: []string{"Sphere", "Box", "AABB", "Capsule", "Cylinder", "Convex", "Mesh"}, Initial: ShapeBox},
			{Field: "Size", Unit: "m", Initial: mgl32.Vec3{1, 1, 1}},
			{Field: "Radius", Unit: "m", Initial: 0.5},
			{Field: "Height", Unit: "m", Initial: 2},
			{Field: "Offset", Unit: "m"},
			{Field: "RollingResistance", Max: math.Inf(1)},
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
		Stored:  component.StoredAs(storeBody, restoreBody),
		Hints: []component.Hint{
			{Field: "Velocity", Unit: "m/s"},
			{Field: "AngularVelocity", Unit: "rad/s"},
			{Field: "Force", Unit: "N", Transient: true},
			{Field: "Torque", Unit: "Nm", Transient: true},
			{Field: "Mass", Unit: "kg"},
			{Field: "Drag", Max: math.Inf(1)},
			{Field: "AngularDrag", Max: math.Inf(1)},
			{Field: "MaxSpeed", Unit: "m/s"},
			{Field: "Locks", Flags: []string{"PositionX", "PositionY", "PositionZ", "RotationX", "RotationY", "RotationZ"}},
			{Field: "MoveTo", Transient: true},
			{Field: "TurnTo", Transient: true},
		},
	}
}

// storedBody has the pose that the next step is to take the body to, if one has been asked for.
type storedBody struct {
	Body
	MoveTo *mgl32.Vec3
	TurnTo *mgl32.Quat
}

func storeBody(_ component.Context, b *Body) storedBody {
	stored := storedBody{Body: *b}
	stored.target = moveTarget{}
	if b.target.hasPosition {
		stored.MoveTo = new(b.target.position)
	}
	if b.target.hasRotation {
		stored.TurnTo = new(b.target.rotation)
	}
	return stored
}

func restoreBody(_ component.Context, stored *storedBody) (Body, error) {
	b := stored.Body
	if stored.MoveTo != nil {
		b.MoveTo(*stored.MoveTo)
	}
	if stored.TurnTo != nil {
		b.TurnTo(*stored.TurnTo)
	}
	return b, nil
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
			{Field: "PushForce", Max: math.Inf(1), Unit: "N"},
			{Field: "Ground", Transient: true},
			{Field: "Obstacle", Transient: true},
			{Field: "Platform", Transient: true},
		},
	}
}

// goneEntity is never alive. It is the other of a joint that has lost its own. A loaded character stands on it if its ground was not saved,
// and so stays grounded until its next Move.
const goneEntity = ecs.Entity(math.MaxUint32 << 32)

func storeCharacter(_ component.Context, c *Character) Character { return *c }

func restoreCharacter(_ component.Context, stored *Character) (Character, error) {
	c := *stored
	for _, hit := range []*Hit{&c.Ground, &c.Obstacle} {
		if hit.Entity == 0 && hit.Normal != (mgl32.Vec3{}) {
			hit.Entity = goneEntity
		}
	}
	return c, nil
}

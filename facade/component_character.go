package facade

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/systems/physics"
)

// CharacterController walks its object's Collider, usually a capsule, through the scene. The object needs no Rigidbody.
type CharacterController struct {
	proxy
	held physics.Character
}

func init() { registerBuiltin((*CharacterController).heldValue) }

func (c *CharacterController) heldValue() *physics.Character { return &c.held }

// NewCharacterController returns a controller that climbs steps of 0.3 metres and slopes of 45 degrees.
func NewCharacterController() *CharacterController {
	c := &CharacterController{}
	c.held = physics.NewCharacter()
	return c
}

// GetCharacterController returns the object's CharacterController, or nil.
func (o *GameObject) GetCharacterController() *CharacterController {
	return getBuiltin[*CharacterController](o, TypeCharacterController)
}

// GetType returns TypeCharacterController.
func (*CharacterController) GetType() ComponentType { return TypeCharacterController }

// Move takes the object as far along an offset as it can go, and returns how far that was. It slides along walls,
// and climbs steps and slopes. It has no gravity: add that to the offset. An offset that rises leaves the ground.
// Call it in Update, as a character is not drawn between fixed steps.
func (c *CharacterController) Move(offset mgl32.Vec3) mgl32.Vec3 {
	const call = "CharacterController.Move"
	o := c.owner(call)
	if !ecs.Has[physics.Collider](o.scene.world, o.entity) {
		c.refuse(call, "the object has no Collider to move; add one, such as NewCapsuleCollider(0.4, 1.8)", offset)
	}
	if !spatial.FiniteVector(offset) {
		c.refuse(call, "the offset is NaN or infinite; look for a division by zero, or Normalize of a zero vector", offset)
	}
	return o.scene.physics.Move(o.entity, offset)
}

// IsGrounded reports whether the last Move left the object standing on something.
func (c *CharacterController) IsGrounded() bool {
	return read(c, "CharacterController.IsGrounded").Grounded()
}

// GetGround returns what the last Move left the object standing on, and false if there is nothing.
func (c *CharacterController) GetGround() (RaycastHit, bool) {
	return c.hit(read(c, "CharacterController.GetGround").Ground)
}

// GetObstacle returns the last wall, steep slope or ceiling that the last Move ran into, and false if there is none.
func (c *CharacterController) GetObstacle() (RaycastHit, bool) {
	return c.hit(read(c, "CharacterController.GetObstacle").Obstacle)
}

func (c *CharacterController) hit(hit physics.Hit) (RaycastHit, bool) {
	if c.object == nil {
		return RaycastHit{}, false
	}
	return c.object.scene.hitOf(hit)
}

// GetStepHeight returns the highest ledge that it walks up.
func (c *CharacterController) GetStepHeight() float32 {
	return read(c, "CharacterController.GetStepHeight").StepHeight
}

// SetStepHeight sets the highest ledge that it walks up, and the deepest that it walks down without leaving the ground.
func (c *CharacterController) SetStepHeight(height float32) {
	change(c, "CharacterController.SetStepHeight", func(row *physics.Character) { row.StepHeight = height })
}

// GetMaxSlope returns the steepest ground that it can stand on, in radians from level.
func (c *CharacterController) GetMaxSlope() float32 {
	return read(c, "CharacterController.GetMaxSlope").MaxSlope
}

// SetMaxSlope sets the steepest ground that it can stand on, in radians from level.
func (c *CharacterController) SetMaxSlope(angle float32) {
	change(c, "CharacterController.SetMaxSlope", func(row *physics.Character) { row.MaxSlope = angle })
}

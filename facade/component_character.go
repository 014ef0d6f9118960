package facade

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/systems/physics"
)

// CharacterController walks its object's Collider, usually a capsule, through the scene. The object needs no Rigidbody.
type CharacterController struct {
	proxy
	held physics.Character
	// reporting says that its OnCharacterHit hooks are running.
	reporting bool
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
//
// Before it returns, the object's scripts get OnCharacterHit(CharacterHit) for each surface that it has met, the ground included.
// A Move inside that hook gives no more.
func (c *CharacterController) Move(offset mgl32.Vec3) mgl32.Vec3 {
	const call = "CharacterController.Move"
	o := c.owner(call)
	if !ecs.Has[physics.Collider](o.scene.world, o.entity) {
		c.refuse(call, "the object has no Collider to move; add one, such as NewCapsuleCollider(0.4, 1.8)", offset)
	}
	if !spatial.FiniteVector(offset) {
		c.refuse(call, "the offset is NaN or infinite; look for a division by zero, or Normalize of a zero vector", offset)
	}
	if ecs.Read[physics.Collider](o.scene.world).Of(o.entity).Shape == physics.ShapeMesh {
		c.refuse(call, "a mesh collider cannot be moved like this; give the object one such as NewCapsuleCollider(0.4, 1.8)", offset)
	}

	// The scratch memory is taken away meanwhile, as a hook may use it too.
	internals := internalsOf(o.scene)
	scratch := internals.hits[:0]
	internals.hits = nil
	moved, hits := o.scene.physics.Walk(o.entity, offset, o.scene.clock.DeltaTime(), scratch)
	if !c.reporting && slices.ContainsFunc(o.scripts, hearsCharacterHits) {
		c.report(o, hits, offset)
	}
	internals.hits = hits
	return moved
}

// CharacterHit is a surface that a CharacterController has met.
type CharacterHit struct {
	RaycastHit
	// Offset is what Move was given.
	Offset mgl32.Vec3
}

func hearsCharacterHits(s *script) bool {
	_, hears := s.value.(characterListener)
	return hears
}

// report gives OnCharacterHit, now or once the open Tables loop has ended.
func (c *CharacterController) report(o *GameObject, hits []physics.Hit, offset mgl32.Vec3) {
	if o.scene.world.Deferring() {
		later := slices.Clone(hits)
		o.scene.world.AfterLoop(func() { c.report(o, later, offset) })
		return
	}
	var life lifecycle
	c.reporting = true
	for _, found := range hits {
		if hit, exists := o.scene.hitOf(found); exists {
			notify(&life, o, "OnCharacterHit", func(h characterListener) { h.OnCharacterHit(CharacterHit{hit, offset}) })
		}
	}
	c.reporting = false
	life.raise()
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

// GetPushForce returns the most force with which it pushes dynamic bodies.
func (c *CharacterController) GetPushForce() float32 {
	return read(c, "CharacterController.GetPushForce").PushForce
}

// SetPushForce sets the most force, in newtons, with which it pushes a dynamic body that it walks into. With 0, as at first, it pushes none.
func (c *CharacterController) SetPushForce(force float32) {
	change(c, "CharacterController.SetPushForce", func(row *physics.Character) { row.PushForce = force })
}

// GetRidesPlatforms reports whether what it stands on carries it.
func (c *CharacterController) GetRidesPlatforms() bool {
	return read(c, "CharacterController.GetRidesPlatforms").RidesPlatforms
}

// SetRidesPlatforms sets whether each Move first carries it as far as its ground has moved since the last. At first it does not.
func (c *CharacterController) SetRidesPlatforms(rides bool) {
	change(c, "CharacterController.SetRidesPlatforms", func(row *physics.Character) { row.RidesPlatforms = rides })
}

// GetTurnsWithPlatforms reports whether what it stands on turns it.
func (c *CharacterController) GetTurnsWithPlatforms() bool {
	return read(c, "CharacterController.GetTurnsWithPlatforms").TurnsWithPlatforms
}

// SetTurnsWithPlatforms sets whether each Move first turns it about +Y as far as its ground has turned. At first it does not.
func (c *CharacterController) SetTurnsWithPlatforms(turns bool) {
	change(c, "CharacterController.SetTurnsWithPlatforms", func(row *physics.Character) { row.TurnsWithPlatforms = turns })
}

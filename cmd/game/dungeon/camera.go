package dungeon

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/cmd/game/settings"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems/input"
)

const (
	mouseTurn    = 0.0025 // radians a pixel
	stickTurn    = 2.8    // radians a second
	lowestPitch  = -0.75  // radians
	highestPitch = 0.45

	// The boom starts inside the hero's capsule, where no wall can be. Lengths are in metres.
	boomHeight = 1.45
	// It ends above and to the right, so that the hero does not hide what is ahead.
	boomRise   = 0.7
	boomSide   = 0.7
	boomRadius = 0.25
	boomReturn = 5 // metres a second
	// fadeLength is the length of boom below which the hero is seen through.
	fadeLength = 1.4
)

// OrbitCamera circles its parent as the mouse or a stick says, and comes closer where a wall is in the way.
type OrbitCamera struct {
	facade.MonoBehaviour
	// Distance is in metres, and the angles are in radians.
	Distance, Yaw, Pitch float32

	settings *settings.Settings // It is nil in the editor.
	boom     float32
}

// Init checks what the file gave it.
func (c *OrbitCamera) Init() {
	if c.GetTransform().GetParent() == nil {
		panic("the camera has no parent to circle; put it beneath the hero")
	}
	requireBetween("Distance", c.Distance, 0, maxMeasure)
}

// Start takes the mouse.
func (c *OrbitCamera) Start() {
	c.boom = c.Distance
	c.Input().SetCursor(input.CursorLocked)
}

// ExecutionOrder turns the camera before the hero runs by it.
func (*OrbitCamera) ExecutionOrder() int { return -1 }

// Update turns, unless a menu has the mouse.
func (c *OrbitCamera) Update() {
	in := c.Input()
	if in.Cursor() != input.CursorLocked {
		return
	}
	stick := in.Action(actionLook).Vector().Mul(stickTurn * c.DeltaTime())
	turn := in.MouseDelta().Mul(mouseTurn).Add(mgl32.Vec2{stick[0], -stick[1]})
	if c.settings != nil {
		turn = c.settings.Look(turn)
	}
	c.Yaw = wrapAngle(c.Yaw - turn[0])
	c.Pitch = mgl32.Clamp(c.Pitch-turn[1], lowestPitch, highestPitch)
}

// LateUpdate follows the hero, who has moved by now.
func (c *OrbitCamera) LateUpdate() {
	hero := c.GetTransform().GetParent()
	pivot := hero.GetPosition().Add(up.Mul(boomHeight))
	rotation := mgl32.QuatRotate(c.Yaw, up).Mul(mgl32.QuatRotate(c.Pitch, vec{1, 0, 0}))
	direction := rotation.Rotate(vec{boomSide, boomRise, c.Distance}).Normalize()

	// The boom shortens at once, and grows back gently.
	c.boom = min(c.boom+boomReturn*c.DeltaTime(), c.Distance)
	if hit, ok := c.Scene().SphereCast(pivot, boomRadius, direction, c.boom, facade.InLayers(layerScenery)); ok {
		c.boom = hit.Distance
	}
	c.GetTransform().SetPosition(pivot.Add(direction.Mul(c.boom)))
	c.GetTransform().SetRotation(rotation)

	if alpha := mgl32.Clamp(2*c.boom/fadeLength-1, 0, 1); alpha != hero.GetGameObject().GetAlpha() {
		hero.GetGameObject().SetAlpha(alpha)
	}
}

// heading turns a stick's tilt into a level direction in the world, with up for away from the camera.
func (c *OrbitCamera) heading(tilt mgl32.Vec2) vec {
	return mgl32.QuatRotate(c.Yaw, up).Rotate(vec{tilt[0], 0, -tilt[1]})
}

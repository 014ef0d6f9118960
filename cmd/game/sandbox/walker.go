package sandbox

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems/input"
)

// The walker's body, in metres.
const (
	bodyRadius = 0.35
	bodyHeight = 1.8
	eyeHeight  = 1.6
	// lostDepth is how far it may fall below where it began, before it is put back there.
	lostDepth = 30
)

// How it moves.
const (
	defaultSpeed = 4 // metres a second
	runFactor    = 2
	jumpSpeed    = 4.5    // metres a second
	mouseTurn    = 0.0025 // radians a pixel
	keyTurn      = 2.2    // radians a second
	maxPitch     = 1.5    // radians
)

var up = mgl32.Vec3{0, 1, 0}

// Walker walks its object in the first person: WASD moves, the mouse or the arrows look, Shift runs and Space jumps.
// It adds a Collider, a CharacterController and a Camera where those are missing. The object's position is then that of its feet.
type Walker struct {
	facade.MonoBehaviour
	// Speed is in metres a second, and 4 if it is zero.
	Speed float32

	eye                *facade.Transform
	home               mgl32.Vec3
	yaw, pitch, rising float32
}

// Start completes the object, and takes the mouse.
func (w *Walker) Start() {
	o := w.GetGameObject()
	if o.GetCollider() == nil {
		body := facade.NewCapsuleCollider(bodyRadius, bodyHeight)
		body.SetOffset(up.Mul(bodyHeight / 2))
		o.AddComponent(body)
	}
	if o.GetCharacterController() == nil {
		o.AddComponent(facade.NewCharacterController())
	}
	w.eye = w.findEye()
	w.home = w.GetTransform().GetPosition()
	w.yaw = w.GetTransform().GetEulerAngles()[1]
	w.Input().SetCursor(input.CursorLocked)
}

// findEye returns a child that has a camera, so that looking up does not tip the body.
func (w *Walker) findEye() *facade.Transform {
	o := w.GetGameObject()
	for _, camera := range facade.GetComponentsInChildren[*facade.Camera](o) {
		if camera.GetGameObject() != o {
			return camera.GetTransform()
		}
	}
	camera := facade.NewCamera()
	camera.SetPriority(1)
	if own := o.GetCamera(); own != nil {
		camera.SetFieldOfView(own.GetFieldOfView())
		camera.SetClipPlanes(own.GetClipPlanes())
		o.RemoveComponent(own)
	}
	eye := w.Scene().NewGameObject("Eye", camera).GetTransform()
	_ = eye.SetParentLocal(w.GetTransform()) // A new object makes no cycle.
	// A capsule of the user's has its middle at the object's position.
	eye.SetLocalPosition(o.GetCollider().GetOffset().Add(up.Mul(eyeHeight - bodyHeight/2)))
	return eye
}

// Update looks and walks.
func (w *Walker) Update() {
	w.look()
	w.walk()
}

func (w *Walker) look() {
	keys := w.Input()
	turn := mgl32.Vec2{keys.Axis(input.KeyLeft, input.KeyRight), keys.Axis(input.KeyUp, input.KeyDown)}.Mul(keyTurn * w.DeltaTime())
	turn = turn.Add(keys.MouseDelta().Mul(mouseTurn))
	w.yaw -= turn[0]
	w.pitch = mgl32.Clamp(w.pitch-turn[1], -maxPitch, maxPitch)
	w.GetTransform().SetRotation(mgl32.QuatRotate(w.yaw, up))
	w.eye.SetLocalRotation(mgl32.QuatRotate(w.pitch, mgl32.Vec3{1, 0, 0}))
}

func (w *Walker) walk() {
	keys := w.Input()
	body := w.GetTransform()
	heading := body.GetRight().Mul(keys.Axis(input.KeyA, input.KeyD)).Add(body.GetLook().Mul(keys.Axis(input.KeyS, input.KeyW)))
	speed := cmp.Or(w.Speed, defaultSpeed) / max(heading.Len(), 1)
	if keys.Held(input.KeyLeftShift) {
		speed *= runFactor
	}

	controller := w.GetGameObject().GetCharacterController()
	if controller.IsGrounded() {
		w.rising = 0
		if keys.JustPressed(input.KeySpace) {
			w.rising = jumpSpeed
		}
	}
	w.rising += w.Scene().Physics().Gravity()[1] * w.DeltaTime()
	controller.Move(heading.Mul(speed).Add(up.Mul(w.rising)).Mul(w.DeltaTime()))
	if body.GetPosition()[1] < w.home[1]-lostDepth {
		body.SetPosition(w.home)
		w.rising = 0
	}
}

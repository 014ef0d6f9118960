package facade

import "strconv"

// Component is a part of a GameObject: a built-in one such as *Camera, or a pointer to a struct
// that embeds MonoBehaviour or CustomComponent.
type Component interface {
	// GetType returns which kind of component this is.
	GetType() ComponentType
	// GetGameObject returns the owner, or nil before AddComponent and after removal or teardown.
	GetGameObject() *GameObject
	// GetTransform returns the owner's Transform.
	GetTransform() *Transform

	isComponent()
}

// ComponentType names a kind of component. The numbers may change between releases, so do not save them.
type ComponentType int

// The component types. An object has at most one of each built-in type, and any number of the last two.
const (
	TypeTransform ComponentType = iota
	TypeMeshRenderer
	TypeModelRenderer
	TypeCamera
	TypeAnimator
	TypeLight
	TypeCollider
	TypeTerrain
	TypeButton
	TypeParticleSystem
	TypeBillboard
	TypeRigidbody
	TypeAnimationStateMachine
	TypeCharacterController
	TypeNavGrid
	TypeNavAgent
	TypeAudioSource
	TypeWidget
	TypeScript
	TypeCustom
)

// FixedComponentCount is the number of built-in types. They are the ComponentTypes below it.
const FixedComponentCount = 18

// The build fails here if the count is wrong.
var _ [FixedComponentCount]struct{} = [TypeScript]struct{}{}

var typeNames = [...]string{
	"Transform", "MeshRenderer", "ModelRenderer", "Camera", "Animator", "Light", "Collider", "Terrain",
	"Button", "ParticleSystem", "Billboard", "Rigidbody", "AnimationStateMachine", "CharacterController",
	"NavGrid", "NavAgent", "AudioSource", "Widget", "Script", "Custom",
}

func (t ComponentType) String() string {
	if t < 0 || int(t) >= len(typeNames) {
		return "ComponentType(" + strconv.Itoa(int(t)) + ")"
	}
	return typeNames[t]
}

// Renderer is a component that draws its object.
type Renderer interface {
	Component
	isRenderer()
}

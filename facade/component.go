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

// The built-in types but for joints. An object has at most one of each.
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
	TypeNavMesh
	TypeNavObstacle
	TypeNavArea
	TypeNavLink
	TypeLODGroup
	TypeScreenPass
	TypeTextStyle
	TypeLayout
	TypeSkin
	TypeTheme
	TypeScrollView
	TypeSlider
	TypeToggle
	TypeDropdown
	TypeTextField
	TypeTooltip
	TypeDragDrop

	// FixedComponentCount is the number of built-in types. They are the ComponentTypes below it.
	FixedComponentCount = iota
)

// The types of scripts, and of joints. An object may have any number of them.
const (
	TypeScript ComponentType = FixedComponentCount + iota
	TypeCustom
	TypeJoint
)

func (t ComponentType) String() string {
	switch {
	case t == TypeTransform:
		return "Transform"
	case t == TypeScript:
		return "Script"
	case t == TypeCustom:
		return "Custom"
	case t == TypeJoint:
		return "Joint"
	case t > TypeTransform && t < FixedComponentCount:
		return builtinKinds[t].described.Name()
	}
	return "ComponentType(" + strconv.Itoa(int(t)) + ")"
}

// Renderer is a component that draws its object.
type Renderer interface {
	Component
	isRenderer()
}

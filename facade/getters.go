package facade

import (
	"reflect"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// GetTransform returns the object's Transform, adding one if the entity has none.
func (o *GameObject) GetTransform() *Transform {
	if o != nil && o.transform != nil && o.transform.rootPosition.Valid() {
		return o.transform
	}
	return o.findTransform()
}

func (o *GameObject) findTransform() *Transform {
	o.mustBeAlive("GetTransform")
	t := o.ownTransform()
	if !o.hasTransform() {
		o.scene.tree.SetLocalPose(o.entity, transform.IdentityPose())
	}
	return t
}

func (o *GameObject) ownTransform() *Transform {
	if o.transform == nil {
		o.transform = new(Transform)
		o.transform.object = o
	}
	return o.transform
}

func (o *GameObject) hasTransform() bool {
	w := o.scene.world
	e := o.entity
	return ecs.Has[transform.Position](w, e) || ecs.Has[transform.Rotation](w, e) || ecs.Has[transform.Scale](w, e)
}

func (o *GameObject) transformIfAny() *Transform {
	if !o.hasTransform() {
		return nil
	}
	return o.GetTransform()
}

// GetMeshRenderer returns the object's MeshRenderer, or nil.
func (o *GameObject) GetMeshRenderer() *MeshRenderer {
	return proxyOf[render.MeshRenderer, MeshRenderer](o)
}

// GetModelRenderer returns the object's ModelRenderer, or nil.
func (o *GameObject) GetModelRenderer() *ModelRenderer {
	return proxyOf[render.ModelRenderer, ModelRenderer](o)
}

// GetAnimator returns the object's Animator, or nil.
func (o *GameObject) GetAnimator() *Animator { return proxyOf[animation.Animator, Animator](o) }

// GetAnimationStateMachine returns the object's AnimationStateMachine, or nil.
func (o *GameObject) GetAnimationStateMachine() *AnimationStateMachine {
	return proxyOf[animation.Machine, AnimationStateMachine](o)
}

// GetCamera returns the object's Camera, or nil.
func (o *GameObject) GetCamera() *Camera { return proxyOf[render.Camera, Camera](o) }

// GetLight returns the object's Light, or nil.
func (o *GameObject) GetLight() *Light { return proxyOf[render.Light, Light](o) }

// GetCollider returns the object's Collider, or nil.
func (o *GameObject) GetCollider() *Collider { return proxyOf[physics.Collider, Collider](o) }

// GetRigidbody returns the object's Rigidbody, or nil.
func (o *GameObject) GetRigidbody() *Rigidbody { return proxyOf[physics.Body, Rigidbody](o) }

// GetCharacterController returns the object's CharacterController, or nil.
func (o *GameObject) GetCharacterController() *CharacterController {
	return proxyOf[physics.Character, CharacterController](o)
}

// GetRenderer returns the component that draws the object, or nil.
func (o *GameObject) GetRenderer() Renderer { return GetComponent[Renderer](o) }

// GetFixedComponent returns the object's built-in component of a type.
// It returns a true nil when there is none, and for TypeScript and TypeCustom.
func (o *GameObject) GetFixedComponent(componentType ComponentType) Component {
	for _, kind := range builtinKinds {
		if kind.sample.GetType() == componentType {
			return kind.get(o)
		}
	}
	return nil
}

// builtinKinds lists the built-in components in the order of their types.
var builtinKinds = []builtinKind{
	kindOf((*GameObject).transformIfAny),
	kindOf((*GameObject).GetMeshRenderer),
	kindOf((*GameObject).GetModelRenderer),
	kindOf((*GameObject).GetCamera),
	kindOf((*GameObject).GetAnimator),
	kindOf((*GameObject).GetLight),
	kindOf((*GameObject).GetCollider),
	kindOf((*GameObject).GetTerrain),
	kindOf((*GameObject).GetButton),
	kindOf((*GameObject).GetParticleSystem),
	kindOf((*GameObject).GetBillboard),
	kindOf((*GameObject).GetRigidbody),
	kindOf((*GameObject).GetAnimationStateMachine),
	kindOf((*GameObject).GetCharacterController),
	kindOf((*GameObject).GetNavGrid),
	kindOf((*GameObject).GetNavAgent),
	kindOf((*GameObject).GetAudioSource),
	kindOf((*GameObject).GetWidget),
}

type builtinKind struct {
	sample Component // a nil pointer of the type, for type tests
	get    func(*GameObject) Component
}

// ahead returns the proxy that an object will have, although its row is yet to be made.
func (k *builtinKind) ahead(o *GameObject) Component {
	if k.sample.GetType() == TypeTransform {
		return o.ownTransform()
	}
	if p := o.proxy(k.sample.GetType()); p != nil {
		return p
	}
	p := reflect.New(reflect.TypeOf(k.sample).Elem()).Interface().(builtin)
	p.bind(p, o)
	return p
}

func kindOf[C interface {
	Component
	comparable
}](get func(*GameObject) C) builtinKind {
	var absent C
	return builtinKind{absent, func(o *GameObject) Component {
		if component := get(o); component != absent {
			return component
		}
		return nil
	}}
}

package facade

import (
	"reflect"

	"github.com/facet/facet/facade/internal/scripts"
	"github.com/facet/facet/internal/sys/calls"
)

type (
	initer        interface{ Init() }
	enabler       interface{ OnEnable() }
	starter       interface{ Start() }
	disabler      interface{ OnDisable() }
	destroyer     interface{ OnDestroy() }
	orderedScript interface{ ExecutionOrder() int }

	collisionEnterer interface{ OnCollisionEnter(*GameObject) }
	collisionStayer  interface{ OnCollision(*GameObject) }
	collisionExiter  interface{ OnCollisionExit(*GameObject) }
	triggerEnterer   interface{ OnTriggerEnter(*GameObject) }
	triggerStayer    interface{ OnTrigger(*GameObject) }
	triggerExiter    interface{ OnTriggerExit(*GameObject) }

	animationListener interface{ OnAnimationEvent(string) }
	clickListener     interface{ OnClick() }

	// These are not in allHooks, because a released program may have a method of the same name with another signature.
	jointListener     interface{ OnJointBreak(*Joint) }
	characterListener interface{ OnCharacterHit(CharacterHit) }
	changeListener    interface{ OnValueChanged() }
	submitListener    interface{ OnSubmit() }
	dropListener      interface{ OnDrop(*GameObject) }
)

// allHooks lists the hooks, so that a method which is nearly one of them can be refused.
type allHooks interface {
	initer
	enabler
	starter
	calls.FixedUpdater
	calls.Updater
	calls.LateUpdater
	disabler
	destroyer
	orderedScript
	collisionEnterer
	collisionStayer
	collisionExiter
	triggerEnterer
	triggerStayer
	triggerExiter
	animationListener
	clickListener
}

var scriptInspector = scripts.Inspector{
	Base:     reflect.TypeFor[behaviour](),
	AllHooks: reflect.TypeFor[allHooks](),
	Parallel: reflect.TypeFor[interface{ isParallel() }](),
	IsScript: func(t reflect.Type) bool {
		return t.Implements(reflect.TypeFor[scripted]()) && !t.Implements(reflect.TypeFor[builtin]())
	},
}

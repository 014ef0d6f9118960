package arena

import "github.com/facet/facet/facade"

const (
	quakeRadius   = 6.5
	quakeDamage   = 110
	quakeInterval = 9
)

// Boss gives the golem a quake, with a warning before it. The horde system moves it and makes it strike.
type Boss struct {
	facade.MonoBehaviour
	QuakeWait float32
	// Quaking is true from the warning until the blow.
	Quaking bool

	warning *facade.GameObject
}

// Start adds the warning, which is not saved.
func (b *Boss) Start() { b.warning = addWarning(b.GetGameObject(), quakeRadius) }

func (b *Boss) creature() *Creature { return facade.GetComponent[*Creature](b.GetGameObject()) }

// Update starts a quake when one is due and the hero is near.
func (b *Boss) Update() {
	o := b.GetGameObject()
	hero := quarryOf(b.Scene())
	b.QuakeWait -= b.DeltaTime()
	heroInRange := hero.alive && groundDistance(positionOf(o), hero.position) < quakeRadius
	if b.QuakeWait <= 0 && heroInRange {
		b.startQuake()
	}
	b.warning.SetActive(b.Quaking && b.creature().alive())
}

// startQuake does nothing while the golem is in an animation that cannot be interrupted.
func (b *Boss) startQuake() {
	o := b.GetGameObject()
	if !o.GetAnimationStateMachine().RequestStateChange(facade.AnimationSkill) {
		return
	}
	b.QuakeWait = quakeInterval
	b.Quaking = true
	playAt(o, "roar", 0.8)
}

// OnAnimationEvent lands the quake.
func (b *Boss) OnAnimationEvent(name string) {
	if name != "quake" {
		return
	}
	at := b.GetTransform().GetPosition()
	b.Quaking = false
	shockwave(b.Scene(), at, quakeRadius, violet)
	facade.Send(b.Scene(), tremor(0.5))
	playAt(b.GetGameObject(), "blast", 1)
	if groundDistance(at, quarryOf(b.Scene()).position) < quakeRadius {
		facade.Send(b.Scene(), blow(quakeDamage))
	}
}

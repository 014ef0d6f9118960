package arena

import "github.com/facet/facet/facade"

const quakeRadius, quakeDamage, quakeInterval = 6.5, 110, 9

// Boss adds a quake, with a warning, to what the horde has the golem do.
type Boss struct {
	facade.MonoBehaviour
	QuakeWait float32
	// Quaking is so from the warning until the blow.
	Quaking bool

	warning *facade.GameObject
}

// Start adds the warning, which is not saved.
func (b *Boss) Start() { b.warning = addWarning(b.GetGameObject(), quakeRadius) }

func (b *Boss) creature() *Creature { return facade.GetComponent[*Creature](b.GetGameObject()) }

// Update starts a quake when one is due and the hero is near.
func (b *Boss) Update() {
	o, hero := b.GetGameObject(), quarryOf(b.Scene())
	if b.QuakeWait -= b.DeltaTime(); b.QuakeWait <= 0 && hero.alive && apart(positionOf(o), hero.position) < quakeRadius &&
		o.GetAnimationStateMachine().RequestStateChange(facade.AnimationSkill) {
		b.QuakeWait, b.Quaking = quakeInterval, true
		playAt(o, "roar", 0.8)
	}
	b.warning.SetActive(b.Quaking && b.creature().alive())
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
	if playAt(b.GetGameObject(), "blast", 1); apart(at, quarryOf(b.Scene()).position) < quakeRadius {
		facade.Send(b.Scene(), blow(quakeDamage))
	}
}

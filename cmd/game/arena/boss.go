package arena

import "github.com/facet/facet/facade"

const (
	quakeRadius   = 6.5
	quakeDamage   = 110
	quakeInterval = 9
)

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
	o := b.GetGameObject()
	hero := quarryOf(b.Scene())
	b.QuakeWait -= b.DeltaTime()
	if b.QuakeWait <= 0 && hero.alive && apart(positionOf(o), hero.position) < quakeRadius &&
		o.GetAnimationStateMachine().RequestStateChange(facade.AnimationSkill) {
		b.QuakeWait = quakeInterval
		b.Quaking = true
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
	playAt(b.GetGameObject(), "blast", 1)
	if apart(at, quarryOf(b.Scene()).position) < quakeRadius {
		facade.Send(b.Scene(), blow(quakeDamage))
	}
}

package dungeon

import (
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
)

const (
	// creakSpeed is how fast a door must turn to creak, in radians a second.
	creakSpeed = 0.5
	// agentPush is the force of an agent on a door, in newtons for each metre a second of its pace.
	agentPush = 250
)

// Door creaks, and gives way to agents. For the hero it needs no script: a CharacterController pushes the prefab's hinged Rigidbody.
type Door struct {
	facade.MonoBehaviour
	Sound *asset.Sound

	creaking bool
}

// Init checks what the file gave it.
func (d *Door) Init() { require[*facade.Rigidbody](d.GetGameObject()) }

// OnCollision pushes for an agent, whose collider is put in place and so has no speed of its own.
func (d *Door) OnCollision(other *facade.GameObject) {
	if agent := other.GetNavAgent(); agent != nil {
		d.GetGameObject().GetRigidbody().AddForce(flat(agent.GetVelocity()).Mul(agentPush))
	}
}

// FixedUpdate creaks once for each swing.
func (d *Door) FixedUpdate() {
	body := d.GetGameObject().GetRigidbody()
	switch {
	case body.IsSleeping():
		d.creaking = false
	case !d.creaking && body.GetAngularVelocity().Len() > creakSpeed:
		d.creaking = true
		playAt(d.GetGameObject(), d.Sound)
	}
}

package dungeon

import (
	"math"
	"time"

	"github.com/facet/facet/facade"
)

// bladePush is the share of the edge's speed that a victim is thrown with.
const bladePush = 0.8

// Blade keeps a pendulum swinging, and wounds whoever touches a trigger beneath it, friend or foe.
// Its object has a Rigidbody, and a hinge about its own Z.
type Blade struct {
	facade.MonoBehaviour
	// Speed is that at the bottom of the swing, in radians a second.
	Speed  float32
	Damage float32

	hinge *facade.Joint
	angle float32 // as of the last step
}

// Init finds its hinge.
func (b *Blade) Init() {
	require[*facade.Rigidbody](b.GetGameObject())
	b.hinge = require[*facade.Joint](b.GetGameObject())
	requireBetween("Speed", b.Speed, 0, maxMeasure)
	requireBetween("Damage", b.Damage, 0, maxAmount)
}

// Start sets a blade at rest going, after a wait of its own so that no two keep time.
func (b *Blade) Start() {
	if b.turning() == 0 {
		wait := time.Duration(b.Scene().Random().Int64N(int64(2 * time.Second)))
		b.Invoke(wait, func() { b.kick(1) })
	}
}

// FixedUpdate makes up at the bottom of each swing for what friction has taken, as a clock's escapement does.
func (b *Blade) FixedUpdate() {
	before := b.angle
	b.angle = b.hinge.GetPosition()
	if before*b.angle < 0 && b.turning() != 0 {
		b.kick(b.turning())
	}
}

// axis is that of the hinge, in the world.
func (b *Blade) axis() vec { return b.GetTransform().GetLook().Mul(-1) }

// turning returns how fast the angle grows, in radians a second.
func (b *Blade) turning() float32 {
	return b.GetGameObject().GetRigidbody().GetAngularVelocity().Dot(b.axis())
}

// kick gives the blade its full speed, in the sense of the sign of a number.
func (b *Blade) kick(sense float32) {
	o := b.GetGameObject()
	body := o.GetRigidbody()
	spin := b.axis().Mul(float32(math.Copysign(float64(b.Speed), float64(sense))))
	body.SetAngularVelocity(spin)
	body.SetVelocity(b.velocityAt(body.GetCenterOfMass()))
	if whoosh := o.GetAudioSource(); whoosh != nil {
		whoosh.Play()
	}
}

func (b *Blade) velocityAt(point vec) vec {
	spin := b.GetGameObject().GetRigidbody().GetAngularVelocity()
	return spin.Cross(point.Sub(b.GetTransform().GetPosition()))
}

// OnTriggerEnter wounds.
func (b *Blade) OnTriggerEnter(other *facade.GameObject) {
	if victim := facade.GetComponent[*Fighter](other); victim != nil {
		chest := other.GetTransform().GetPosition().Add(up.Mul(chestHeight))
		victim.hurt(b.Damage, flat(b.velocityAt(chest)).Mul(bladePush))
	}
}

package dungeon

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
)

// The animator's layers. The legs go on running beneath the upper two.
const (
	legsLayer = iota
	swingLayer
	flinchLayer
)

var upperBody = []string{"Chest"}

const (
	// swingArc is how far to each side a blow lands, in radians.
	swingArc = 1.2
	// blowPush is the speed that a blow gives its victim, in metres a second.
	blowPush     = 4
	flashSeconds = 0.2
)

var flashColor = vec{0.7, 0.2, 0.1}

// mortal is the script that decides what a fighter's wounds and death lead to. A push is in metres a second.
type mortal interface {
	wounded(push vec)
	died(push vec)
}

// Fighter has the health and the weapon of the hero or an enemy. Its object has an Animator, a Collider, and a Hero or an Enemy.
type Fighter struct {
	facade.MonoBehaviour
	Health, MaxHealth float32
	// Damage is that of an average blow.
	Damage float32
	// Reach is in metres, to the victim's collider.
	Reach float32
	// StrikeTime is the second of the clip Attack at which the blow lands.
	StrikeTime float32
	// Sparks fly from each wound.
	Sparks *facade.ParticleSystem

	SwingSound, HurtSound, DeathSound *asset.Sound

	flash        float32 // the seconds for which it still glows
	invulnerable bool
}

// Init checks what the file gave it.
func (f *Fighter) Init() {
	o := f.GetGameObject()
	if facade.GetComponent[mortal](o) == nil {
		panic("the object has neither a Hero nor an Enemy; add one")
	}
	require[*facade.Collider](o)
	requireBetween("MaxHealth", f.MaxHealth, 1, maxAmount)
	// One that begins with no health would never die, and so never leave its loot.
	if !f.isAlive() {
		panic(fmt.Sprintf("Health is %v; give more than 0", f.Health))
	}
	requireBetween("Damage", f.Damage, 0, maxAmount)
	requireBetween("Reach", f.Reach, 0.1, maxMeasure)
	model := require[*facade.Animator](o).GetModel()
	attack := model.Clips[must(model.FindClip("Attack"))]
	requireBetween("StrikeTime", f.StrikeTime, 0, attack.Duration)
}

// Update fades the flash of a wound.
func (f *Fighter) Update() {
	if f.flash > 0 {
		f.flash = max(f.flash-f.DeltaTime(), 0)
		f.GetGameObject().SetEmissive(flashColor.Mul(f.flash / flashSeconds))
	}
}

func (f *Fighter) isAlive() bool { return f.Health > 0 }

// play panics if the model lacks the clip, and the error lists those that it has.
func (f *Fighter) play(motion facade.Motion) {
	if err := f.GetGameObject().GetAnimator().Play(motion); err != nil {
		panic(err)
	}
}

// setPace picks the point in the prefab's blend of Idle, Walk and Run, in metres a second.
func (f *Fighter) setPace(speed float32) {
	f.GetGameObject().GetAnimator().SetBlend(legsLayer, speed, 0)
}

func (f *Fighter) isSwinging() bool {
	return f.GetGameObject().GetAnimator().GetLayer(swingLayer).Playing
}

// isWindingUp reports whether a blow is about to land.
func (f *Fighter) isWindingUp() bool {
	swing := f.GetGameObject().GetAnimator().GetLayer(swingLayer)
	return swing.Playing && swing.Time < f.StrikeTime
}

// swing begins an attack, unless one is under way.
func (f *Fighter) swing() {
	if f.isSwinging() {
		return
	}
	strike := []facade.ClipEvent{{Time: f.StrikeTime, Name: "strike"}}
	f.play(facade.Motion{Clip: "Attack", Layer: swingLayer, Mask: upperBody, Fade: 0.08, Events: strike})
	playAt(f.GetGameObject(), f.SwingSound)
}

// OnAnimationEvent lands the blow on all of the other side who stand in its arc.
func (f *Fighter) OnAnimationEvent(string) {
	if !f.isAlive() {
		return
	}
	victims := layerHero
	if f.GetGameObject().GetLayerIndex() == layerHero {
		victims = layerEnemy
	}
	scene := f.Scene()
	here := f.GetTransform().GetPosition()
	look := f.GetTransform().GetLook()
	for _, o := range scene.OverlapSphere(here.Add(up.Mul(chestHeight)), f.Reach, facade.InLayers(victims)) {
		there := o.GetTransform().GetPosition()
		inArc := mgl32.Abs(wrapAngle(yawOf(there.Sub(here))-yawOf(look))) < swingArc
		victim := facade.GetComponent[*Fighter](o)
		if victim != nil && inArc && inSight(scene, here, there, 2*f.Reach) {
			luck := 0.75 + 0.5*scene.Random().Float32()
			victim.hurt(f.Damage*luck, look.Mul(blowPush))
		}
	}
}

func (f *Fighter) hurt(damage float32, push vec) {
	if !f.isAlive() || f.invulnerable {
		return
	}
	o := f.GetGameObject()
	f.Health = max(f.Health-damage, 0)
	f.flash = flashSeconds
	if f.Sparks != nil {
		f.Sparks.Emit(14)
	}
	if !f.isAlive() {
		playAt(o, f.DeathSound)
		facade.GetComponent[mortal](o).died(push)
		return
	}
	playAt(o, f.HurtSound)
	// The flinch is added to a swing, and so does not break it off.
	f.play(facade.Motion{Clip: "Hit", Layer: flinchLayer, Mask: upperBody, Additive: true, Fade: 0.05})
	facade.GetComponent[mortal](o).wounded(push)
}

func (f *Fighter) heal(points float32) { f.Health = min(f.Health+points, f.MaxHealth) }

// share returns how much of its health is left, from 0 to 1.
func (f *Fighter) share() float32 { return mgl32.Clamp(f.Health/max(f.MaxHealth, 1), 0, 1) }

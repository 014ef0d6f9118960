package arena

import (
	"sync"
	"time"

	"github.com/facet/facet/facade"
)

type skill int

const (
	bolt skill = iota
	slam
	dash
	guard
	skillCount
)

var skills = [skillCount]struct {
	name, icon string
	cooldown   float32
}{
	bolt:  {name: "Bolt", icon: "bolt", cooldown: 3},
	slam:  {name: "Slam", icon: "blast", cooldown: 7},
	dash:  {name: "Dash", icon: "dash", cooldown: 5},
	guard: {name: "Guard", icon: "guard", cooldown: 16},
}

const (
	boltSpeed  = 22
	boltRange  = 14
	slamRadius = 3.8
	dashSpeed  = 26
	dashTime   = 0.22
	guardTime  = 4
)

// cast begins a skill, unless it is cooling down or the hero is busy. A bolt or a slam takes effect later, at an event of its clip.
func (h *Hero) cast(s skill) {
	if h.Cooldowns[s] > 0 || h.Dashing > 0 {
		return
	}
	o := h.GetGameObject()
	aim := h.aimOf(s)
	if !h.startAnimation(s) {
		return
	}
	h.Cooldowns[s] = skills[s].cooldown
	switch s {
	case guard:
		h.Guarded = guardTime
		playAt(o, "guard", 0.7)
		return
	case dash:
		h.Dashing = dashTime
		h.Target = nil
		h.machine.ForceStateChange(facade.AnimationRun)
		playAt(o, "dash", 0.7)
		trail(o)
	}
	h.Aim = aim
}

// aimOf returns the way to the pointer. With no pointer, a dash goes where the hero is steered, and the rest at an enemy.
func (h *Hero) aimOf(s skill) vec {
	at := h.GetTransform().GetPosition()
	if deviceOf(h.Scene()).pointer {
		return groundDirection(at, h.pointedGround())
	}
	enemy := h.Target
	if !enemy.alive() {
		enemy = nearestCreature(h.Scene(), at, strikeRange)
	}
	switch steered := h.steeredDirection(); {
	case s != dash && enemy != nil:
		return groundDirection(at, positionOf(enemy.GetGameObject()))
	case steered != vec{}:
		return steered.Normalize()
	}
	return h.GetTransform().GetLook()
}

// startAnimation reports false if the skill has an animation, and the one that is playing cannot be interrupted.
func (h *Hero) startAnimation(s skill) bool {
	switch s {
	case bolt:
		return h.machine.RequestStateChange(facade.AnimationSkill)
	case slam:
		return h.machine.RequestStateChange(animationSlam)
	}
	return true
}

// dash moves the hero on by one frame of a dash, and stops at what cannot be walked on.
func (h *Hero) dash(dt float32) {
	land := matchOf(h.Scene()).land
	at := h.GetTransform().GetPosition()
	ahead := at.Add(h.Aim.Mul(dashSpeed * min(dt, h.Dashing)))
	end, _ := land.navMesh.Raycast(at, land.onGround(ahead))
	h.agent.Warp(end)
	h.GetTransform().SetRotation(lookRotation(h.Aim))
	h.Dashing = max(h.Dashing-dt, 0)
}

// slam wounds every creature near the hero.
func (h *Hero) slam() {
	at := h.GetTransform().GetPosition()
	for _, c := range creaturesNear(h.Scene(), at, slamRadius) {
		c.wound(h.Bag.attackScale() * 48)
	}
	shockwave(h.Scene(), at, slamRadius, gold)
	facade.Send(h.Scene(), tremor(0.2))
	playAt(h.GetGameObject(), "blast", 0.8)
}

func (h *Hero) fireBolt() {
	muzzle := h.GetTransform().GetPosition().Add(up)
	shot := h.Scene().Instantiate(boltPrefab(), facade.Placement{Position: muzzle, Rotation: lookRotation(h.Aim)})
	facade.GetComponent[*Bolt](shot).Damage = h.Bag.attackScale() * 55
	playAt(shot, "bolt", 0.6)
}

// Bolt flies at a fixed height above the ground, and bursts on the first monster in its way.
type Bolt struct {
	facade.MonoBehaviour
	Damage, Flown float32
}

var boltPrefab = sync.OnceValue(func() *facade.Prefab {
	return facade.NewPrefab(func(s *facade.Scene) *facade.GameObject {
		return s.NewGameObject("Bolt", facade.NewParticleSystem(boltTrail), &Bolt{})
	})
})

// Update moves the bolt, and ends it at a monster or at its range.
func (b *Bolt) Update() {
	t := b.GetTransform()
	stride := boltSpeed * b.DeltaTime()

	// The cast starts a metre back, so that it finds a monster that the bolt is already touching.
	from := t.GetPosition().Sub(t.GetLook())
	hit, struck := b.Scene().SphereCast(from, 0.5, t.GetLook(), stride+1, facade.InLayers(layerMonster), facade.IncludeTriggers())
	if struck {
		facade.GetComponent[*Creature](hit.Object).wound(b.Damage)
		burst(b.Scene(), hit.Point, boltBurst)
	}

	next := t.GetPosition().Add(t.GetLook().Mul(stride))
	t.SetPosition(matchOf(b.Scene()).land.onGround(next).Add(up))
	b.Flown += stride
	if struck || b.Flown > boltRange {
		b.SetEnabled(false)
		b.GetGameObject().GetParticleSystem().Stop()
		b.GetGameObject().DestroyAfter(400 * time.Millisecond)
	}
}

package arena

import (
	"sync"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
)

// Health is plain data, which scripts and systems both read.
type Health struct{ Points, Max float32 }

type breed int

const (
	imp breed = iota
	wolf
	golem
	breedCount
)

// breedStats is what all monsters of one breed share.
type breedStats struct {
	model          string
	health, speed  float32
	radius, height float32
	blobRadius     float32
	damage, reach  float32
	cooldown       float32 // seconds from one strike to the next
	strikeAt       float32 // seconds into its Attack clip at which the blow lands
	loot           item
}

var breeds = [breedCount]breedStats{
	imp: {
		model: "imp", health: 80, speed: 3.6, radius: 0.4, height: 1.2, blobRadius: 0.65,
		damage: 11, reach: 1.5, cooldown: 1.5, strikeAt: 0.5, loot: ore,
	},
	wolf: {
		model: "wolf", health: 60, speed: 4.8, radius: 0.5, height: 1.1, blobRadius: 0.8,
		damage: 9, reach: 1.8, cooldown: 1.3, strikeAt: 0.5, loot: hide,
	},
	golem: {
		model: "boss", health: 4200, speed: 3.2, radius: 1.3, height: 4, blobRadius: 2.1,
		damage: 42, reach: 3.4, cooldown: 2.2, strikeAt: 0.8, loot: crystal,
	},
}

var monsterPrefabs = sync.OnceValue(func() (prefabs [breedCount]*facade.Prefab) {
	for b := range breedCount {
		prefabs[b] = facade.NewPrefab(func(s *facade.Scene) *facade.GameObject { return newMonster(s, b) })
	}
	return prefabs
})

func newMonster(s *facade.Scene, b breed) *facade.GameObject {
	stats := &breeds[b]
	agent := facade.NewNavAgent()
	agent.SetRadius(stats.radius)
	agent.SetTurnSpeed(8)

	body := facade.NewCapsuleCollider(stats.radius, max(stats.height, 1.6))
	body.SetTrigger(true)
	body.SetOffset(up.Mul(stats.height / 2))

	machine := facade.NewAnimationStateMachine(sharedAssets().states[b])
	o := s.NewModelObject(stats.model, model(stats.model), machine, agent, body, &Creature{})
	o.SetLayerIndex(layerMonster)
	facade.Data[Health](o).Set(Health{stats.health, stats.health})
	facade.Data[Monster](o).Set(Monster{Breed: b})
	if b == golem {
		o.AddComponent(&Boss{QuakeWait: quakeInterval})
		return o
	}
	bar := facade.NewBar(44, 6, mgl32.Vec4{0.9, 0.22, 0.2, 1})
	bar.SetValue(1)
	bar.Follow(o, up.Mul(stats.height+0.5))
	o.AddComponent(bar)
	return o
}

// Creature is the side of a monster that scripts deal with: it is wounded, and dies. It has no Update, as the horde moves it.
type Creature struct{ facade.MonoBehaviour }

// Init clears the flash of a wound, in case the match was saved while it showed.
func (c *Creature) Init() { c.clearFlash() }

// Start adds the blob shadow, which is not saved.
func (c *Creature) Start() { addBlob(c.GetGameObject(), c.stats().blobRadius) }

func (c *Creature) clearFlash() { c.GetGameObject().GetModelRenderer().SetColor(vec{1, 1, 1}) }

func (c *Creature) stats() *breedStats {
	return &breeds[facade.Data[Monster](c.GetGameObject()).Get().Breed]
}

func (c *Creature) health() Health { return facade.Data[Health](c.GetGameObject()).Get() }

// alive may be called on nil, for which it is false.
func (c *Creature) alive() bool {
	return c != nil && !c.GetGameObject().IsDestroyed() && c.health().Points > 0
}

func (c *Creature) wound(points float32) {
	if !c.alive() {
		return
	}
	o := c.GetGameObject()
	health := facade.Data[Health](o).Edit()
	health.Points = max(health.Points-points, 0)
	if bar := o.GetWidget(); bar != nil {
		bar.SetValue(health.Points / health.Max)
	}
	facade.Data[Monster](o).Edit().Chasing = true
	o.GetModelRenderer().SetColor(vec{2.2, 2, 1.8})
	c.Invoke(90*time.Millisecond, c.clearFlash)
	showNumber(o, points, gold)
	burst(c.Scene(), positionOf(o).Add(up), sparks)
	playAt(o, "hit", 0.6)
	if !c.alive() {
		c.die()
	}
}

func (c *Creature) die() {
	o := c.GetGameObject()
	m := matchOf(c.Scene())
	o.GetAnimationStateMachine().ForceStateChange(facade.AnimationDeath)
	o.RemoveComponent(o.GetCollider())
	o.RemoveComponent(o.GetNavAgent())
	o.RemoveComponent(o.GetWidget())
	playAt(o, "die", 0.7)
	m.Kills++
	if facade.GetComponent[*Boss](o) != nil {
		m.end(Won)
		return
	}
	o.DestroyAfter(2 * time.Second)
	switch roll := c.Scene().Random().Float32(); {
	case roll < 0.65:
		m.drop(c.stats().loot, positionOf(o))
	case roll < 0.8:
		m.drop(herb, positionOf(o))
	}
}

func creaturesNear(s *facade.Scene, at vec, radius float32) (creatures []*Creature) {
	for _, o := range s.OverlapSphere(at.Add(up), radius, facade.InLayers(layerMonster), facade.IncludeTriggers()) {
		creatures = append(creatures, facade.GetComponent[*Creature](o))
	}
	return creatures
}

func nearestCreature(s *facade.Scene, at vec, radius float32) (nearest *Creature) {
	for _, c := range creaturesNear(s, at, radius) {
		distance := groundDistance(at, positionOf(c.GetGameObject()))
		if nearest == nil || distance < groundDistance(at, positionOf(nearest.GetGameObject())) {
			nearest = c
		}
	}
	return nearest
}

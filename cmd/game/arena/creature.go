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

type traits struct {
	model                  string
	health, speed          float32
	radius, height         float32
	damage, reach, recover float32
	strikeAt               float32 // in its Attack clip
	loot                   item
}

var breeds = [breedCount]traits{
	imp:   {"imp", 80, 3.6, 0.4, 1.2, 11, 1.5, 1.5, 0.5, ore},
	wolf:  {"wolf", 60, 4.8, 0.5, 1.1, 9, 1.8, 1.3, 0.5, hide},
	golem: {"boss", 4200, 3.2, 1.3, 4, 42, 3.4, 2.2, 0.8, crystal},
}

var monsterPrefabs = sync.OnceValue(func() (prefabs [breedCount]*facade.Prefab) {
	for b := range breedCount {
		prefabs[b] = facade.NewPrefab(func(s *facade.Scene) *facade.GameObject { return newMonster(s, b) })
	}
	return prefabs
})

func newMonster(s *facade.Scene, b breed) *facade.GameObject {
	t := &breeds[b]
	agent := facade.NewNavAgent()
	body := facade.NewCapsuleCollider(t.radius, max(t.height, 1.6))
	agent.SetRadius(t.radius)
	agent.SetTurnSpeed(8)
	body.SetTrigger(true)
	body.SetOffset(up.Mul(t.height / 2))
	o := s.NewModelObject(t.model, model(t.model), facade.NewAnimationStateMachine(kit().states[b]), agent, body, &Creature{})
	o.SetLayerIndex(layerMonster)
	facade.Data[Health](o).Set(Health{t.health, t.health})
	facade.Data[Monster](o).Set(Monster{Breed: b})
	if b == golem {
		o.AddComponent(&Boss{QuakeWait: quakeInterval})
		return o
	}
	bar := facade.NewBar(44, 6, mgl32.Vec4{0.9, 0.22, 0.2, 1})
	bar.SetValue(1)
	bar.Follow(o, up.Mul(t.height+0.5))
	o.AddComponent(bar)
	return o
}

// Creature is the side of a monster that scripts deal with: it is wounded, and dies. It has no Update, as the horde moves it.
type Creature struct{ facade.MonoBehaviour }

// Init takes off the flash of a wound that a save has caught.
func (c *Creature) Init() { c.GetGameObject().GetModelRenderer().SetColor(vec{1, 1, 1}) }

func (c *Creature) traits() *traits {
	return &breeds[facade.Data[Monster](c.GetGameObject()).Get().Breed]
}

func (c *Creature) health() Health { return facade.Data[Health](c.GetGameObject()).Get() }

// alive is false for nil.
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
	c.Invoke(90*time.Millisecond, c.Init)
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
	switch luck := c.Scene().Random().Float32(); {
	case luck < 0.65:
		m.drop(c.traits().loot, positionOf(o))
	case luck < 0.8:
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
		if nearest == nil || apart(at, positionOf(c.GetGameObject())) < apart(at, positionOf(nearest.GetGameObject())) {
			nearest = c
		}
	}
	return nearest
}

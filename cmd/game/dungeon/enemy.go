package dungeon

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/cmd/game/progress"
	"github.com/facet/facet/facade"
)

const (
	thinkInterval = 200 * time.Millisecond
	strollRadius  = 2   // metres from its post
	strollSpeed   = 1.3 // metres a second
	// enemyTurnSpeed is slow enough for the hero to step around a swing. It is in radians a second.
	enemyTurnSpeed = 3
)

// Enemy wanders until it sees the hero, and then hunts it along the navigation mesh. Its object has a NavAgent and a Fighter.
type Enemy struct {
	facade.MonoBehaviour
	// Speed is in metres a second, and Sight in metres.
	Speed, Sight float32
	// Posts are the places in the world that it patrols between. With none, it keeps near where it starts.
	Posts []vec
	// Loot is left behind with the LootChance, from 0 to 1.
	Loot       *facade.Prefab
	LootChance float32
	Hunting    bool

	hero     *Hero
	fighter  *Fighter
	agent    *facade.NavAgent
	bar      *facade.Widget
	nextPost int
	rest     float32 // the seconds until it may swing or stroll again
}

// Init finds its components.
func (e *Enemy) Init() {
	e.fighter = require[*Fighter](e.GetGameObject())
	e.agent = require[*facade.NavAgent](e.GetGameObject())
	requireBetween("Speed", e.Speed, 0.1, maxMeasure)
}

// Start begins to think, at a moment of its own so that the enemies' work is spread over the frames.
func (e *Enemy) Start() {
	e.hero = findHero(e.Scene())
	if len(e.Posts) == 0 {
		e.Posts = []vec{e.position()}
	}
	if e.fighter.share() < 1 { // A save holds its wounds, but not its bar.
		e.showHealth()
	}
	delay := time.Duration(e.Scene().Random().Int64N(int64(thinkInterval)))
	e.InvokeRepeating(delay, thinkInterval, e.think)
}

// Update does what must be smooth.
func (e *Enemy) Update() {
	e.rest -= e.DeltaTime()
	e.fighter.setPace(e.agent.GetVelocity().Len())
	if e.Hunting && e.hero != nil && !e.agent.IsMoving() {
		turnTowards(e.GetTransform(), e.hero.position().Sub(e.position()), enemyTurnSpeed*e.DeltaTime())
	}
}

func (e *Enemy) position() vec { return e.GetTransform().GetPosition() }

func (e *Enemy) sees(distance float32) bool {
	return inSight(e.Scene(), e.position(), e.hero.position(), distance)
}

func (e *Enemy) think() {
	hasPrey := e.hero != nil && e.hero.Outcome == progress.Playing
	e.Hunting = hasPrey && (e.Hunting || e.sees(e.Sight))
	if e.Hunting {
		e.hunt()
	} else {
		e.stroll()
	}
}

func (e *Enemy) hunt() {
	switch {
	case e.fighter.isSwinging():
		e.rest = 0.2 + 0.8*e.Scene().Random().Float32()
	case e.sees(e.fighter.Reach):
		e.agent.Stop()
		if e.rest <= 0 {
			e.fighter.swing()
		}
	default:
		e.rest = 0
		e.agent.SetSpeed(e.Speed)
		e.agent.SetDestination(e.hero.position())
	}
}

func (e *Enemy) stroll() {
	random := e.Scene().Random()
	if e.agent.IsMoving() {
		e.rest = 1 + 3*random.Float32()
	}
	if e.rest > 0 {
		return
	}
	aside := mgl32.QuatRotate(2*math.Pi*random.Float32(), up).Rotate(vec{strollRadius * random.Float32(), 0, 0})
	e.nextPost = (e.nextPost + 1) % len(e.Posts)
	e.agent.SetSpeed(strollSpeed)
	e.agent.SetDestination(e.Posts[e.nextPost].Add(aside))
}

// wounded does not start a hunt, since a blade may wound it too.
func (e *Enemy) wounded(vec) { e.showHealth() }

// showHealth puts a bar over its head.
func (e *Enemy) showHealth() {
	if e.bar == nil {
		o := e.GetGameObject()
		height := o.GetCollider().GetHeight()
		e.bar = facade.NewBar(36*height, 7, blood)
		markUnsaved(e.Scene().NewGameObject("Health bar", e.bar))
		e.bar.Follow(o, up.Mul(height+0.3))
	}
	e.bar.SetValue(e.fighter.share())
}

func (e *Enemy) died(push vec) {
	scene := e.Scene()
	if e.hero != nil {
		e.hero.Kills++
	}
	if e.bar != nil {
		e.bar.GetGameObject().Destroy()
	}
	if e.Loot != nil && scene.Random().Float32() < e.LootChance {
		scene.Instantiate(e.Loot, facade.Placement{Position: e.position()})
	}
	e.fall(push)
}

// fall takes off all that moves or blocks the body, and hands it over to physics.
func (e *Enemy) fall(push vec) {
	o := e.GetGameObject()
	o.RemoveComponent(e.agent)
	o.RemoveComponent(o.GetCollider())
	o.RemoveComponent(e)
	o.SetLayerIndex(layerCorpse)
	o.GetAnimator().StartRagdoll(facade.Ragdoll{Velocity: push.Add(up)})
	o.AddComponent(&corpse{})
	markUnsaved(o)
}

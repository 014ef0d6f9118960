package dungeon

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/cmd/game/progress"
	"github.com/facet/facet/facade"
)

const (
	heroTurnSpeed = 14  // radians a second
	heroGrip      = 12  // how quickly its velocity follows the input, per second
	useReach      = 1.3 // metres
	lostDepth     = -30 // the height below which it has fallen out of the level
)

// usable is a script that the hero can work by standing near its collider.
type usable interface {
	// verb says what using it would do, and is empty if there is nothing left to do.
	verb() string
	use(*Hero)
}

// Hero runs, attacks and uses things as the input says. Its object has a CharacterController, a Fighter and an Inventory.
type Hero struct {
	facade.MonoBehaviour
	// Speed is in metres a second.
	Speed  float32
	Camera *OrbitCamera
	// Goal tells the player what to do next.
	Goal string

	Outcome progress.Outcome
	Seconds float32
	Kills   int

	fighter   *Fighter
	inventory *Inventory
	velocity  vec
	falling   float32
	inReach   usable
	nearby    []*facade.GameObject
}

// findHero returns nil in the menu, and in a file that has no hero.
func findHero(scene *facade.Scene) *Hero {
	for _, o := range scene.FindByLayer(layerHero) {
		if hero := facade.GetComponent[*Hero](o); hero != nil {
			return hero
		}
	}
	return nil
}

// Init finds the hero's other scripts.
func (h *Hero) Init() {
	h.Outcome = cmp.Or(h.Outcome, progress.Playing)
	h.fighter = require[*Fighter](h.GetGameObject())
	h.inventory = require[*Inventory](h.GetGameObject())
	require[*facade.CharacterController](h.GetGameObject())
	requireBetween("Speed", h.Speed, 0, maxMeasure)
	if h.Camera == nil {
		panic("the field Camera is empty; give it an object with an OrbitCamera")
	}
}

// Update acts on the input, unless the game is paused or over.
func (h *Hero) Update() {
	if h.DeltaTime() == 0 {
		return
	}
	if h.Outcome != progress.Playing {
		h.move(vec{})
		return
	}
	h.Seconds += h.DeltaTime()
	in := h.Input()
	heading := h.Camera.heading(in.Action(actionMove).Vector())
	h.move(heading)
	h.turn(heading)

	h.inReach = h.findUsable()
	if in.Action(actionAttack).Held() {
		h.fighter.swing()
	}
	if in.Action(actionUse).JustPressed() && h.inReach != nil {
		h.inReach.use(h)
	}
	if in.Action(actionDrink).JustPressed() {
		h.drink()
	}
	if h.position()[1] < lostDepth {
		h.fighter.hurt(h.fighter.Health, vec{})
	}
}

func (h *Hero) position() vec { return h.GetTransform().GetPosition() }

func (h *Hero) move(heading vec) {
	dt := h.DeltaTime()
	change := heading.Mul(h.Speed).Sub(h.velocity)
	h.velocity = h.velocity.Add(change.Mul(min(heroGrip*dt, 1)))

	controller := h.GetGameObject().GetCharacterController()
	if controller.IsGrounded() {
		h.falling = 0
	}
	h.falling += h.Scene().Physics().Gravity()[1] * dt
	controller.Move(h.velocity.Add(up.Mul(h.falling)).Mul(dt))
	h.fighter.setPace(h.velocity.Len())
}

// turn faces the way that the hero runs, or during a swing the way that the camera looks.
func (h *Hero) turn(heading vec) {
	if h.fighter.isSwinging() {
		heading = h.Camera.heading(mgl32.Vec2{0, 1})
	}
	if heading != (vec{}) {
		turnTowards(h.GetTransform(), heading, heroTurnSpeed*h.DeltaTime())
	}
}

func (h *Hero) findUsable() usable {
	h.nearby = h.Scene().AppendOverlapSphere(h.nearby[:0], h.position().Add(up), useReach)
	for _, o := range h.nearby {
		if thing := facade.GetComponent[usable](o); thing != nil && thing.verb() != "" {
			return thing
		}
	}
	return nil
}

// drink uses the first item that heals, unless it would be wasted.
func (h *Hero) drink() {
	for _, item := range h.inventory.Items {
		if item.Heals > 0 {
			h.consume(item)
			return
		}
	}
	announce(h.Scene(), "You have nothing to drink")
}

func (h *Hero) consume(item Item) {
	if h.fighter.Health >= h.fighter.MaxHealth {
		announce(h.Scene(), "You are not hurt")
		return
	}
	h.inventory.remove(item.Name)
	h.fighter.heal(item.Heals)
	playAt(h.GetGameObject(), item.Sound)
}

func (h *Hero) wounded(push vec) { h.velocity = h.velocity.Add(push) }

func (h *Hero) died(vec) {
	h.end(progress.Lost)
	h.fighter.play(facade.Motion{Clip: "Die", Fade: 0.1})
}

func (h *Hero) end(outcome progress.Outcome) {
	if h.Outcome != progress.Playing {
		return
	}
	h.Outcome = outcome
	h.inReach = nil
	h.fighter.invulnerable = true // A blow that is under way must not fell the victor.
	if outcome == progress.Won {
		announce(h.Scene(), "You have escaped")
	} else {
		announce(h.Scene(), "You have fallen")
	}
}

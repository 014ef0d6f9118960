package arena

import (
	"github.com/facet/facet/facade"
)

const (
	heroHealth = 300
	heroSpeed  = 5.5
	swordReach = 1.7
	swordWait  = 0.55
	// strikeRange is how far off an enemy may be that is chosen with no pointer.
	strikeRange = 9
	regenRate   = 1.5 // health a second
)

// Hero takes the player's orders. Its blows land on the events of its clips.
type Hero struct {
	facade.MonoBehaviour
	Bag       *Inventory
	Target    *Creature // the one that it has been told to attack
	Aim       vec       // the direction of the skill that is being cast
	Cooldowns [skillCount]float32
	// These are the seconds left.
	SwordWait, Dashing, Guarded float32

	agent    *facade.NavAgent
	machine  *facade.AnimationStateMachine
	camera   *facade.Camera
	health   facade.DataHandle[Health]
	shield   *facade.GameObject
	steering bool // whether the keys or a stick moved it in the last frame
}

func newHero(s *facade.Scene, at vec) *Hero {
	agent := facade.NewNavAgent()
	agent.SetSpeed(heroSpeed)
	agent.SetRadius(0.4)
	agent.SetTurnSpeed(16)

	h := &Hero{Bag: &Inventory{}}
	machine := facade.NewAnimationStateMachine(sharedAssets().heroStates)
	o := s.NewModelObject("Hero", model("hero"), facade.NewTransform(at), machine, agent, h.Bag, h)
	facade.Data[Health](o).Set(Health{heroHealth, heroHealth})
	h.Bag.Potions = 1
	return h
}

// Init finds the hero's own components.
func (h *Hero) Init() {
	o := h.GetGameObject()
	h.agent = o.GetNavAgent()
	h.machine = o.GetAnimationStateMachine()
	h.health = facade.Data[Health](o)
	facade.Subscribe(h, func(b blow) { h.hurt(float32(b)) })
}

// Start finds the camera, which a loaded match gets after its objects.
func (h *Hero) Start() {
	h.camera = cameraOf(h.Scene())
	h.shield = addShield(h.GetGameObject())
	addBlob(h.GetGameObject(), 0.7)
}

func (h *Hero) alive() bool { return h.health.Get().Points > 0 }

// Update counts the timers down, and takes orders.
func (h *Hero) Update() {
	*quarryOf(h.Scene()) = quarry{
		position: h.GetTransform().GetPosition(),
		alive:    h.alive() && matchOf(h.Scene()).Outcome == Playing,
	}
	dt := h.DeltaTime()
	if dt == 0 || !h.alive() {
		return
	}

	for i := range h.Cooldowns {
		h.Cooldowns[i] = max(h.Cooldowns[i]-dt, 0)
	}
	h.SwordWait = max(h.SwordWait-dt, 0)
	h.Guarded = max(h.Guarded-dt, 0)
	h.shield.SetActive(h.Guarded > 0)
	h.heal(regenRate * dt)

	if h.takesOrders() {
		h.takeOrders()
	}
	if h.Dashing > 0 {
		h.dash(dt)
	} else {
		h.act()
	}
}

// takesOrders is false while the keys and the pad are for a dialog: in a pause, and once the match is over.
// A pause has set the time scale in the frame that begins it, and leaves no time to the frame that ends it.
func (h *Hero) takesOrders() bool {
	running := h.Scene().Clock().TimeScale() > 0 && h.DeltaTime() > 0
	return running && matchOf(h.Scene()).Outcome == Playing
}

func (h *Hero) takeOrders() {
	in := h.Input()
	order := in.Action(actionOrder)
	clicking := order.Held() && !h.Scene().UITookPointer()
	// Holding the button steers the hero, but does not call off an attack.
	if clicking && (order.JustPressed() || h.Target == nil) {
		h.orderAtPointer(order.JustPressed())
	}
	strike := in.Action(actionStrike)
	if strike.JustPressed() || strike.Held() && h.Target == nil {
		h.Target = nearestCreature(h.Scene(), h.GetTransform().GetPosition(), strikeRange)
	}
	// Steering calls off an attack, unless the key for that is held too.
	if !strike.Held() || h.Target == nil {
		h.steer()
	}
	if in.Action(actionDrink).JustPressed() {
		h.drink()
	}
	for i := range skills {
		if in.Action(skills[i].name).JustPressed() {
			h.cast(skill(i))
		}
	}
}

// steeredDirection is zero while the keys and the stick rest.
func (h *Hero) steeredDirection() vec {
	stick := h.Input().Action(actionSteer).Vector()
	return vec{stick[0], 0, -stick[1]}
}

func (h *Hero) steer() {
	direction := h.steeredDirection()
	wasSteering := h.steering
	h.steering = direction != vec{}
	if h.steering {
		h.Target = nil
		h.agent.SetDestination(h.GetTransform().GetPosition().Add(direction.Mul(1.5)))
	} else if wasSteering {
		h.agent.Stop()
	}
}

func (h *Hero) orderAtPointer(justPressed bool) {
	h.Target = nil
	if !justPressed {
		h.agent.SetDestination(h.pointedGround())
		return
	}
	h.Target = h.pointedCreature()
	if h.Target == nil {
		h.agent.SetDestination(h.pointedGround())
		showMarker(h.Scene(), h.agent.GetDestination())
	}
}

// act walks or fights, as the last order has it.
func (h *Hero) act() {
	state := h.machine.GetState()
	if state == facade.AnimationSkill || state == animationSlam {
		// Slowing down instead of stopping keeps the destination for when the skill is over.
		h.agent.SetSpeed(0.1)
		h.GetTransform().SetRotation(lookRotation(h.Aim))
		return
	}
	h.agent.SetSpeed(heroSpeed)
	if !h.Target.alive() {
		h.Target = nil
	} else if h.inReach(0) {
		h.agent.Stop()
		toTarget := groundDirection(h.GetTransform().GetPosition(), positionOf(h.Target.GetGameObject()))
		h.GetTransform().SetRotation(lookRotation(toTarget))
		if h.SwordWait == 0 {
			h.SwordWait = swordWait
			state = facade.AnimationAttack
			h.machine.ForceStateChange(state)
			playAt(h.GetGameObject(), "swing", 0.5)
		}
	} else if state != facade.AnimationAttack {
		h.agent.SetDestination(positionOf(h.Target.GetGameObject()))
	}

	if h.agent.IsMoving() {
		h.machine.RequestStateChange(facade.AnimationRun)
	} else if state != facade.AnimationAttack {
		h.machine.RequestStateChange(facade.AnimationIdle)
	}
}

func (h *Hero) inReach(slack float32) bool {
	distance := groundDistance(h.GetTransform().GetPosition(), positionOf(h.Target.GetGameObject()))
	return distance <= swordReach+h.Target.stats().radius+slack
}

// OnAnimationEvent lands the blow that the clip has come to.
func (h *Hero) OnAnimationEvent(name string) {
	switch name {
	case "strike":
		if h.Target.alive() && h.inReach(1) {
			h.Target.wound(h.Bag.attackScale() * 24)
		}
	case "release":
		h.fireBolt()
	case "land":
		h.slam()
	}
}

func (h *Hero) heal(points float32) {
	health := h.health.Edit()
	health.Points = min(health.Points+points, health.Max)
}

func (h *Hero) drink() {
	if health := h.health.Get(); h.Bag.Potions > 0 && health.Points < health.Max {
		h.Bag.Potions--
		h.heal(health.Max * 0.45)
		burst(h.Scene(), h.GetTransform().GetPosition(), healing)
		playAt(h.GetGameObject(), "guard", 0.6)
	}
}

func (h *Hero) hurt(points float32) {
	o := h.GetGameObject()
	m := matchOf(h.Scene())
	points *= h.Bag.damageTakenScale()
	if h.Guarded > 0 {
		points *= 0.25
	}
	if !h.alive() || m.Outcome != Playing {
		return
	}
	h.health.Edit().Points = max(h.health.Get().Points-points, 0)
	showNumber(o, points, hurtColor)
	playAt(o, "hurt", 0.6)
	if !h.alive() {
		h.agent.Stop()
		h.shield.SetActive(false)
		h.machine.ForceStateChange(facade.AnimationDeath)
		m.end(Lost)
	}
}

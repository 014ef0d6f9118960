package dungeon

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/cmd/game/progress"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems/input"
)

const (
	// reactionTime is how often the bot looks at the game.
	reactionTime = 150 * time.Millisecond
	// botTurnSpeed is how fast it moves the mouse, in radians of the camera a second.
	botTurnSpeed = 6
	// threatDistance is how near a hunter must be for the bot to turn and fight, in metres.
	threatDistance = 7
	// stuckDecisions is how many decisions in a row it runs on the spot before it steps aside.
	stuckDecisions = 5
)

// bot plays through the mouse and the keyboard alone. It reads the game, and changes nothing in it.
type bot struct {
	facade.MonoBehaviour
	hero *Hero

	ground *facade.NavMesh
	blades []*Blade
	errand *facade.GameObject
	path   []vec // the corners that are left

	lastPosition vec
	stuck        int
}

func (b *bot) Start() {
	b.ground = require[*facade.NavMesh](requireObject(b.Scene(), "Navigation"))
	for _, o := range b.Scene().FindByLayer(layerProp) {
		b.blades = append(b.blades, facade.GetComponents[*Blade](o)...)
	}
	b.InvokeRepeating(reactionTime, reactionTime, b.decide)
}

func (b *bot) hold(key input.Key, down bool) {
	if down {
		b.Input().Press(key)
	} else {
		b.Input().Release(key)
	}
}

func (b *bot) tap(action string) {
	key := b.Input().Bindings(action)[0]
	b.Input().Press(key)
	b.Input().Release(key)
}

// decide chooses where to go, and presses what needs no aim.
func (b *bot) decide() {
	b.path = nil
	if b.hero.Outcome != progress.Playing {
		return
	}
	if threat := b.nearestThreat(); threat != nil {
		b.errand = threat
	} else if !b.wants(b.errand) {
		b.errand = b.nearestErrand()
	}
	if b.errand != nil {
		b.path = b.ground.FindPath(b.hero.position(), b.errand.GetTransform().GetPosition())
	}
	if b.hero.fighter.share() < 0.45 {
		b.tap(actionDrink)
	}
	if b.hero.inReach != nil && b.errand != nil && b.hero.inReach == facade.GetComponent[usable](b.errand) {
		b.tap(actionUse)
	}
	b.sidestep()
}

// sidestep gets the bot round what the navigation mesh does not have, such as an open door.
func (b *bot) sidestep() {
	moved := b.hero.position().Sub(b.lastPosition).Len()
	b.lastPosition = b.hero.position()
	b.stuck++
	if moved > 0.2 || !b.Input().Held(input.KeyW) {
		b.stuck = 0
	}
	attempt := b.stuck / stuckDecisions
	b.hold(input.KeyA, attempt%2 == 1)
	b.hold(input.KeyD, attempt > 0 && attempt%2 == 0)
}

// LateUpdate steers along the path, and fights.
func (b *bot) LateUpdate() {
	here := b.hero.position()
	for len(b.path) > 1 && flat(b.path[0].Sub(here)).Len() < 0.5 {
		b.path = b.path[1:]
	}
	var forward, back, attack bool
	if len(b.path) > 0 && b.Input().Cursor() == input.CursorLocked {
		way := b.path[0].Sub(here)
		forward = true
		if foe := b.foeInSight(); foe != nil {
			way = foe.position().Sub(here)
			reach := b.hero.fighter.Reach
			// A weapon that is longer than the hero's is worth dodging.
			back = foe.fighter.Reach > reach && foe.fighter.isWindingUp()
			forward = !back && way.Len() > reach
			attack = way.Len() < 2*reach
		}
		aimed := b.aim(way)
		forward = forward && aimed && !b.mustWaitForBlade(way)
	}
	b.hold(input.KeyW, forward)
	b.hold(input.KeyS, back)
	b.hold(input.MouseLeft, attack)
}

// foeInSight returns the enemy that is the bot's errand, if it can run straight at that.
func (b *bot) foeInSight() *Enemy {
	if b.errand.IsDestroyed() || len(b.path) > 1 {
		return nil
	}
	return facade.GetComponent[*Enemy](b.errand)
}

// aim moves the mouse, and reports whether the camera looks about the right way.
func (b *bot) aim(way vec) bool {
	miss := wrapAngle(yawOf(way) - b.hero.Camera.Yaw)
	most := botTurnSpeed * b.DeltaTime()
	pixels := math.Round(float64(mgl32.Clamp(miss/3, -most, most) / mouseTurn))
	b.Input().MoveMouseBy(mgl32.Vec2{-float32(pixels), 0})
	return mgl32.Abs(miss) < 0.6
}

// mustWaitForBlade is true just before a blade's plane, except while the blade swings away from the middle.
func (b *bot) mustWaitForBlade(way vec) bool {
	for _, blade := range b.blades {
		offset := blade.GetTransform().GetPosition().Sub(b.hero.position())
		ahead := offset.Dot(blade.axis())
		if way.Dot(blade.axis()) < 0 {
			ahead = -ahead
		}
		isNext := ahead > 0.8 && ahead < 1.8 && flat(offset).Len() < 4 && offset[1] > 0 && offset[1] < 5
		swingsAway := blade.angle*blade.turning() > 0 && mgl32.Abs(blade.angle) > 0.3
		if isNext && !swingsAway {
			return true
		}
	}
	return false
}

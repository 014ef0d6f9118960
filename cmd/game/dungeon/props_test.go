package dungeon

import (
	"testing"
	"time"

	"github.com/facet/facet/cmd/game/progress"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/input"
)

func TestTheHeroPushesADoorOpenEitherWay(t *testing.T) {
	for key, side := range map[input.Key]float32{input.KeyW: -1, input.KeyS: 1} {
		g := newYard(t, instance("door", "Door", vec{0, 0, 2 * side}, ""))
		hinge := script[*facade.Joint](g, "Door")
		expect.Within(t, hinge.GetPosition(), 0, 0.01)
		g.hold(key, 1300*time.Millisecond)
		expect.Between(t, -side*hinge.GetPosition(), 1, 2)
		expect.Between(t, side*g.hero.position()[2], 4, 6)
	}
}

func TestAHunterPushesADoorOpen(t *testing.T) {
	g := newYard(t, instance("door", "Door", vec{0, 0, -3}, ""), instance("skeleton", "Skeleton", vec{0, 0, -5}, ""))
	script[*Enemy](g, "Skeleton").Hunting = true
	g.run(3 * time.Second)
	expect.Between(t, -script[*facade.Joint](g, "Door").GetPosition(), 0.9, 2)
}

func TestABladeKeepsSwingingAndHurtsOnlyInItsPath(t *testing.T) {
	g := newYard(t, instance("trap", "Trap", vec{0, 0, -2}, ""))
	blade := script[*Blade](g, "Trap")
	g.run(20 * time.Second)
	var lowest, highest float32
	g.runUntil(4*time.Second, func() bool {
		lowest = min(lowest, blade.angle)
		highest = max(highest, blade.angle)
		return false
	})
	expect.Between(t, highest, 0.8, 1.3)
	expect.Within(t, lowest, -highest, 0.05)
	expect.Equal(t, g.hero.fighter.Health, 100)

	g.teleport(flat(g.positionOf("Blade")))
	g.runUntil(2*time.Second, func() bool { return g.hero.fighter.Health < 100 })
	expect.Equal(t, g.hero.fighter.Health, 100-blade.Damage)
}

func TestTheKeyFromAChestOpensAGateAndSpringsAnAmbush(t *testing.T) {
	g := newYard(t,
		instance("gate", "Gate", vec{0, 0, -2}, ""),
		instance("chest", "Chest", vec{8, 0, -1.2}, `"scripts": [{"type": "Chest", "fields": {"Loot": {"file": "prefabs/key.json"}}}]`),
		`{"name": "Ambush", "scripts": [{"type": "Ambush", "fields": {"Item": "Key"}}]}`,
		`{"name": "Lurker", "parent": "Ambush"}`)
	tryGate := func() float32 {
		g.teleport(vec{})
		g.hold(input.KeyW, time.Second/2)
		g.tap(input.KeyE)
		g.hold(input.KeyW, 1800*time.Millisecond)
		return g.hero.position()[2]
	}
	g.Scene.Input().SetConnected(input.Pad1, true)
	expect.Within(t, tryGate(), -1.58, 0.05)
	expect.Mentions(t, g.shownText(), "E or (A): open the gate", "needs the Key")
	expect.Equal(t, g.Scene.Find("Lurker").IsActive(), false)

	g.teleport(vec{8, 0, 0})
	g.run(time.Second / 2)
	g.teleport(vec{8, 0, 0})
	g.tap(input.PadA)
	g.run(time.Second)
	expect.Equal(t, g.hero.inventory.count("Key"), 1)
	expect.Equal(t, g.Scene.Find("Lurker").IsActive(), true)

	expect.Between(t, tryGate(), -6, -3)
	expect.Equal(t, g.hero.inventory.count("Key"), 0)
}

func TestAGateThatNeedsNothingOpensEvenWithNoObstacle(t *testing.T) {
	const bare = `"overrides": {"Bars": {"without": ["NavObstacle"], "scripts": [{"type": "Gate", "fields": {"Needs": ""}}]}}`
	g := newYard(t, instance("gate", "Gate", vec{0, 0, -1}, bare))
	g.tap(input.KeyE)
	expect.Equal(t, script[*Gate](g, "Gate").Open, true)
}

func TestABlowThatLandsAfterTheWinDoesNoHarm(t *testing.T) {
	g := newYard(t, instance("warden", "Warden", vec{0, 0, 2}, ""))
	expect.Equal(t, g.runUntil(2*time.Second, script[*Fighter](g, "Warden").isWindingUp), true)
	g.hero.end(progress.Won)
	g.run(time.Second)
	expect.Equal(t, g.hero.fighter.Health, 100)
}

func TestABladeCutsASkeletonToo(t *testing.T) {
	g := newYard(t, instance("trap", "Trap", vec{12, 0, 0}, ""),
		instance("skeleton", "Skeleton", vec{12, 0, 0.8}, `"scripts": [{"type": "Enemy", "enabled": false}]`))
	skeleton := script[*Fighter](g, "Skeleton")
	g.runUntil(4*time.Second, func() bool { return skeleton.share() < 1 })
	expect.Equal(t, skeleton.Health, skeleton.MaxHealth-script[*Blade](g, "Trap").Damage)
}

//go:build linux

package main

import (
	"testing"

	"github.com/facet/facet/cmd/game/sandbox"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/input"
)

// The run takes in a chest, a door, a fight and the first ragdolls.
func TestTheDungeonReplaysToTheSameHashWithOrWithoutGraphics(t *testing.T) {
	t.Chdir(t.TempDir())
	_, stdout, _ := runGame("-scene", "dungeon", "-headless", "-bot", "-frames", "800", "-seed", "4", "-record", "run", "-json")
	recorded := parse(t, stdout)
	expect.Equal(t, recorded.Frames, 800)
	again := replayed(t, "-screenshot", "last.png", "-quality", "low")
	expect.Equal(t, again.Hash, recorded.Hash)
	expect.Between(t, again.DrawCalls, 10, 80)
}

func TestTheEditorsScenePlaysTheDungeon(t *testing.T) {
	scene := sandbox.New(1)
	defer scene.Close()
	expect.NoError(t, scene.LoadFile("dungeon/files/level.json"))
	hero := scene.Find("Hero").GetTransform()
	start := hero.GetPosition()
	scene.Input().Press(input.KeyW)
	for range 60 {
		scene.Step(frameTime)
	}
	expect.Within(t, start[2]-hero.GetPosition()[2], 4.2, 0.2)
}

package game

import (
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems/input"
)

func start(t *testing.T) (*facade.Scene, *Player) {
	scene := New()
	t.Cleanup(scene.Close)
	return scene, facade.GetComponent[*Player](scene.Find("Player"))
}

func TestRunningIntoACoinTakesIt(t *testing.T) {
	scene, player := start(t)
	scene.Input().Press(input.KeyD)
	scene.Advance(800 * time.Millisecond)
	if player.Coins != 1 {
		t.Errorf("the player has %d coins, want 1", player.Coins)
	}
}

func TestThePlayerCannotJumpInTheAir(t *testing.T) {
	scene, player := start(t)
	scene.Advance(time.Second)
	var top float32
	for range 100 {
		scene.Input().Press(input.KeySpace)
		scene.Input().Release(input.KeySpace)
		scene.Advance(20 * time.Millisecond)
		top = max(top, player.GetTransform().GetPosition().Y()-player.Home.Y())
	}
	if top < 1.8 || top > 2 {
		t.Errorf("the player rose %v m, want one jump of nearly 2 m", top)
	}
}

func TestThePlatformCarriesThePlayer(t *testing.T) {
	scene, player := start(t)
	ferry := facade.GetComponent[*Platform](scene.Find("Ferry"))
	player.GetTransform().SetPosition(ferry.From.Add(mgl32.Vec3{0, 1.3, 0}))
	scene.Advance(3 * time.Second)
	if x := player.GetTransform().GetPosition().X(); mgl32.Abs(x-ferry.To.X()) > 0.05 {
		t.Errorf("the player is at x = %v, want %v", x, ferry.To.X())
	}
}

func TestThePlayerStandsOnARisingLift(t *testing.T) {
	scene, player := start(t)
	lift := facade.GetComponent[*Platform](scene.Find("Ferry"))
	lift.To = lift.From.Add(mgl32.Vec3{0, 10, 0})
	player.GetTransform().SetPosition(lift.From.Add(mgl32.Vec3{0, 1.3, 0}))
	scene.Advance(time.Second)
	for range 10 {
		scene.Advance(20 * time.Millisecond)
		if !player.GetGameObject().GetCharacterController().IsGrounded() {
			t.Fatal("the player hovers over the lift")
		}
	}
}

func TestLavaSendsThePlayerHomeHoweverSlowTheFrames(t *testing.T) {
	scene, player := start(t)
	player.GetTransform().SetPosition(mgl32.Vec3{5, 28, 5})
	for range 9 {
		scene.Step(time.Second / 3)
	}
	if at := player.GetTransform().GetPosition(); player.Falls != 1 || at.Sub(player.Home).Len() > 0.05 {
		t.Errorf("the player is at %v after %d falls, want at home after 1", at, player.Falls)
	}
}

func TestTheLevelCanBeWonAndPlayedAgain(t *testing.T) {
	for _, rate := range []time.Duration{20, 60, 240} {
		scene, player := start(t)
		in := scene.Input()
		ferry := scene.Find("Ferry").GetTransform()
		playUntil := func(done func() bool) {
			t.Helper()
			for !done() {
				if scene.Clock().Elapsed() > time.Minute {
					t.Fatalf("at %d frames a second, stuck at %v", rate, player.GetTransform().GetPosition())
				}
				scene.Step(time.Second / rate)
			}
		}
		runTo := func(x float32) {
			t.Helper()
			in.Press(input.KeyD)
			playUntil(func() bool { return player.GetTransform().GetPosition().X() >= x || player.Won })
			in.Release(input.KeyD)
		}

		runTo(3.3)
		in.Press(input.KeySpace)
		runTo(9)
		playUntil(func() bool { return ferry.GetPosition().X() > 15 })
		playUntil(func() bool { return ferry.GetPosition().X() < 11.8 })
		runTo(11.5)
		playUntil(func() bool { return ferry.GetPosition().X() > 18.2 })
		runTo(25)
		if text := scene.Find("HUD").GetWidget().GetText(); !strings.HasPrefix(text, "Coins 4/4   Falls 0\nYou win!") {
			t.Errorf("at %d frames a second, the HUD says %q", rate, text)
		}

		in.Press(input.KeyR)
		scene.Advance(time.Second)
		if coins := len(scene.FindAll("Coin")); coins != 4 {
			t.Errorf("a new game has %d coins, want 4", coins)
		}
	}
}

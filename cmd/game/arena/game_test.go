package arena

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/facet/facet/cmd/game/settings"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/sys/footprint"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/player"
	"github.com/facet/facet/internal/testutil/race"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems/input"
)

const (
	frame      = time.Second / 60
	mostFrames = 36_000
)

func (g *Game) run(frames int) {
	for range frames {
		g.Scene.Step(frame)
	}
}

func (g *Game) playOut() Outcome {
	for i := 0; i < mostFrames && g.Outcome() == Playing; i++ {
		g.run(1)
	}
	return g.Outcome()
}

func (g *Game) tap(key input.Key) {
	g.Scene.Input().Press(key)
	g.Scene.Input().Release(key)
	g.run(2)
}

func (g *Game) click(t *testing.T, label string) {
	t.Helper()
	button := g.Scene.Find(label)
	g.Scene.Input().MoveMouse(player.Middle(button.GetWidget().GetScreenRect()))
	g.run(1)
	if !button.GetButton().IsHovered() {
		t.Fatalf("%q cannot be clicked", label)
	}
	g.tap(input.MouseLeft)
}

func (g *Game) shownText() (text string) {
	for e := range g.Scene.World().Query(ecs.With[ui.Widget](g.Scene.World())).Entities() {
		text += g.Scene.ObjectOf(e).GetWidget().GetText() + "\n"
	}
	return text
}

func skipWholeMatchesUnderRace(t *testing.T) {
	if race.Enabled {
		t.Skip("whole matches take minutes under the race detector, and show it nothing that the other tests do not")
	}
}

func TestTheBotWinsAndAnIdleHeroLoses(t *testing.T) {
	skipWholeMatchesUnderRace(t)
	wins := 0
	for seed := range uint64(10) {
		if New(Config{Seed: seed + 1, Bot: true, SkipMenu: true}).playOut() == Won {
			wins++
		}
	}
	expect.Equal(t, wins, 10)
	g := New(Config{Seed: 1, SkipMenu: true})
	expect.Equal(t, g.playOut(), Lost)
	g.run(120)
	expect.Mentions(t, g.shownText(), "Defeat")
	g.click(t, "Menu")
	expect.Equal(t, g.Status(), "menu")
}

func TestEachSkillDoesItsWorkAndThenCoolsDown(t *testing.T) {
	g := New(Config{Seed: 1, SkipMenu: true})
	m := g.match
	h := g.match.Hero
	h.agent.Warp(vec{})
	g.run(60)
	target := facade.GetComponent[*Creature](m.spawn(golem, vec{0, 0, -7}, false))
	target.GetGameObject().GetNavAgent().Stop()
	pixel, _ := h.camera.WorldToScreenPoint(vec{0, 0, -7})
	g.Scene.Input().MoveMouse(pixel)
	lost := func() float32 { return breeds[golem].health - target.health().Points }

	g.tap(input.KeyQ)
	expect.Equal(t, lost(), 0) // it leaves on the clip's event, and has to fly
	g.run(40)
	g.tap(input.KeyQ)
	g.run(40)
	expect.Equal(t, lost(), 55)
	g.tap(input.KeyR)
	g.tap(input.KeyW)
	g.run(40)
	expect.Equal(t, lost(), 55+48)
	before := h.health.Get().Points
	h.hurt(40)
	expect.Equal(t, before-h.health.Get().Points, 10)
	g.Scene.Input().MoveMouse([2]float32{900, 360})
	g.tap(input.KeyE)
	g.run(20)
	expect.Between(t, h.GetTransform().GetPosition().X(), 5, dashSpeed*dashTime+0.1)
}

func TestCraftingSpendsWhatItCosts(t *testing.T) {
	g := New(Config{Seed: 1, SkipMenu: true})
	bag := g.match.Hero.Bag
	bag.Items = [itemCount]int{ore: 7, crystal: 1}
	g.run(1)
	g.tap(input.Key1)
	g.tap(input.Key1)
	expect.Equal(t, []int{bag.Sword, bag.Items[ore], bag.Items[crystal]}, []int{1, 4, 0})
}

func TestNothingIsCraftedWhilePaused(t *testing.T) {
	g := New(Config{Seed: 1, SkipMenu: true})
	bag := g.match.Hero.Bag
	bag.Items[herb] = 2
	g.tap(input.KeyEscape)
	g.tap(input.Key3)
	expect.Equal(t, bag.Items[herb], 2)
}

func TestSavingLeavesAFolderWhereItIs(t *testing.T) {
	folder := t.TempDir()
	g := New(Config{Seed: 1, SaveFile: folder, SkipMenu: true})
	expect.Mentions(t, g.saveMatch(), "could not be saved")
	info, err := os.Stat(folder)
	expect.NoError(t, err)
	expect.Equal(t, info.IsDir(), true)
	expect.Equal(t, g.hasSave(), false)
}

func TestAMatchThatEndsAsItIsPausedDoesNotReplaceTheSave(t *testing.T) {
	g := New(Config{Seed: 1, SaveFile: filepath.Join(t.TempDir(), "arena.json"), SkipMenu: true})
	g.run(1)
	expect.Equal(t, g.saveMatch(), "Saved.")
	g.tap(input.KeyEscape)
	g.match.Hero.hurt(heroHealth)
	g.click(t, "Save")
	expect.Equal(t, []any{g.Outcome(), checkSave(g.config.SaveFile)}, []any{Lost, nil})
}

// savedMatch saves through the pause dialog, in the fight with the boss.
func savedMatch(t *testing.T) (*Game, Config) {
	config := Config{Seed: 3, SaveFile: filepath.Join(t.TempDir(), "new folder", "arena.json")}
	g := New(Config{Seed: config.Seed, SaveFile: config.SaveFile, Bot: true, SkipMenu: true})
	if race.Enabled {
		g.match.Time = bossWakes
		g.match.Waves = 6
		g.match.Hero.agent.Warp(vec{0, 0, 8})
	}
	g.run(60 * (bossWakes + 10 - int(g.match.Time)))
	g.tap(input.KeyEscape)
	paused := g.match.Time
	g.click(t, "Save")
	expect.Mentions(t, g.shownText(), "Saved.")
	expect.Equal(t, g.match.Time, paused)
	return g, config
}

func TestASavedMatchGoesOnWhereItStopped(t *testing.T) {
	first, config := savedMatch(t)
	config.Bot = true
	g := New(config)
	g.click(t, "Continue")
	was := first.match
	is := g.match
	expect.Equal(t, []any{is.Kills, is.Waves, is.Hero.Bag.Items, is.Hero.Bag.Sword, is.Boss.creature().health()},
		[]any{was.Kills, was.Waves, was.Hero.Bag.Items, was.Hero.Bag.Sword, was.Boss.creature().health()})
	expect.Within(t, is.Time, was.Time, 0.2)
	expect.AtMost(t, groundDistance(positionOf(is.Hero.GetGameObject()), positionOf(was.Hero.GetGameObject())), 0.2)
	if !race.Enabled {
		expect.Equal(t, g.playOut(), Won)
	}
}

func TestADamagedSaveGivesAMessageAndTheMenuAndIsKept(t *testing.T) {
	_, config := savedMatch(t)
	file, err := os.ReadFile(config.SaveFile)
	expect.NoError(t, err)
	whole := string(file)
	for i, damaged := range []string{
		"", whole[:len(whole)/2], `{"format": "facet-scene", "version": 1, "objects": []}`,
		strings.Replace(whole, `"Breed": 2`, `"Breed": 9`, 1),
		strings.Replace(whole, `"name": "Match"`, `"name": "Watch"`, 1),
		strings.Replace(whole, `"Max": 300`, `"Max": 0`, 1),
		strings.Replace(whole, `"Max": 4200`, `"Max": 0`, 1),
		strings.Replace(whole, `"Max": 300`, `"Max": "NaN"`, 1),
		regexp.MustCompile(`"Home": \[[^,]*`).ReplaceAllString(whole, `"Home": ["NaN"`),
		regexp.MustCompile(`"position": \[[^,]*`).ReplaceAllString(whole, `"position": [1e30`),
	} {
		if race.Enabled && i > 1 {
			break
		}
		expect.NoError(t, os.WriteFile(config.SaveFile, []byte(damaged), 0o666))
		g := New(config)
		g.click(t, "Continue")
		expect.Equal(t, g.Status(), "menu")
		expect.Mentions(t, g.shownText(), "damaged")

		g.click(t, "Play")
		g.tap(input.KeyEscape)
		g.click(t, "Save")
		name := config.SaveFile + ".damaged"
		if i > 0 {
			name += strconv.Itoa(i + 1)
		}
		kept, err := os.ReadFile(name)
		expect.NoError(t, err)
		expect.Equal(t, string(kept), damaged)
	}
}

func TestTenMatchesInARowLeaveHeapAndGoroutinesLevel(t *testing.T) {
	skipWholeMatchesUnderRace(t)
	g := New(Config{Seed: 1, Bot: true, SkipMenu: true})
	var heaps []uint64
	goroutines := runtime.NumGoroutine()
	for range 10 {
		g.playOut()
		g.run(120)
		g.click(t, "Play again")
		expect.Equal(t, g.Outcome(), Playing)
		heaps = append(heaps, footprint.LiveHeap()>>10)
	}
	t.Log("KiB after each:", heaps)
	// The heap also differs from one island to the next.
	if heaps[9] > slices.Max(heaps[:3])+256 || runtime.NumGoroutine() > goroutines {
		t.Errorf("the heap went %v KiB, and goroutines from %d to %d", heaps, goroutines, runtime.NumGoroutine())
	}
}

func TestTheHUDFollowsTheKeyboardsLayout(t *testing.T) {
	g := New(Config{Seed: 1, SkipMenu: true})
	g.run(1)
	expect.Mentions(t, g.shownText(), "A: attack the nearest\nQ W E R: skills", "\nW\n")
	for key, label := range map[input.Key]string{input.KeyQ: "A", input.KeyA: "Q", input.KeyW: "Z"} {
		g.Scene.Input().SetLabel(key, label)
	}
	g.run(10)
	expect.Mentions(t, g.shownText(), "Q: attack the nearest\nA Z E R: skills", "\nZ\n")
}

func TestTheQualityChangesTheLookAndNotTheHash(t *testing.T) {
	play := func(level settings.Quality) (hashes []uint64, toneMapping render.ToneMapping) {
		g := New(Config{Seed: 1, SkipMenu: true})
		expect.NoError(t, g.Scene.Display().SetQuality(level.Render(false)))
		// These keys open the settings, and switch to fullscreen.
		for _, key := range []input.Key{input.KeyEscape, input.KeyDown, input.KeyEnter, input.KeyDown, input.KeyEnter, input.KeyEscape} {
			g.tap(key)
			hashes = append(hashes, g.Scene.World().Hash())
		}
		expect.Equal(t, g.Scene.Display().Fullscreen(), true)
		return hashes, g.Scene.Environment().ToneMapping
	}
	low, lowTones := play(settings.Low)
	high, highTones := play(settings.High)
	expect.Equal(t, low, high)
	expect.Equal(t, lowTones, render.Clipped)
	expect.Equal(t, highTones, render.Neutral)
}

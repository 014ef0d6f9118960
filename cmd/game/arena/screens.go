package arena

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems/input"
)

func (g *Game) showMenu(s *facade.Scene, message string) {
	g.match = nil
	buildIsland(s, 1)
	statue := s.NewModelObject("Statue", model("boss"), facade.NewAnimationStateMachine(sharedAssets().states[golem]))
	statue.GetTransform().SetRotation(lookRotation(vec{0, 0, 1}))
	addBlob(statue, breeds[golem].blobRadius)
	addCamera(s, &orbitCamera{})

	if message == "" {
		message = "Loot, craft, stay inside the zone,\nand bring down the golem."
	}
	resume := choice{label: "Continue"}
	if g.hasSave() {
		resume.do = func() { s.ChangeScene(g.resumeMatch) }
	}
	var menu *dialog
	menu = showDialog(s, "Arena", message, gold,
		choice{"Play", g.playAgain},
		resume,
		choice{"Settings", func() { menu.showSettings() }},
		choice{"Quit", s.Quit})
	menu.box.GetWidget().SetAnchor(facade.AnchorLeft)
	menu.box.GetWidget().SetOffset(mgl32.Vec2{70, 0})
}

func (g *Game) playAgain() { g.Scene.ChangeScene(g.startMatch) }

func (g *Game) leaveMatch() { g.Scene.ChangeScene(func(s *facade.Scene) { g.showMenu(s, "") }) }

func showEnd(m *Match) {
	g := gameOf(m.Scene())
	title := "Victory"
	color := gold
	if m.Outcome == Lost {
		title = "Defeat"
		color = hurtColor
	}
	showDialog(m.Scene(), title, describeKills(m), color, choice{"Play again", g.playAgain}, choice{"Menu", g.leaveMatch})
}

func describeKills(m *Match) string {
	return fmt.Sprintf("Time: %s\nMonsters slain: %d", formatTime(m.Time), m.Kills)
}

func formatTime(seconds float32) string {
	return fmt.Sprintf("%d:%02d", int(seconds)/60, int(seconds)%60)
}

// pause stops time, and shows a dialog while it is stopped.
type pause struct {
	facade.MonoBehaviour
	dialog *dialog // nil while the game runs
}

func (p *pause) Update() {
	g := gameOf(p.Scene())
	pressed := p.Input().Action(actionPause).JustPressed()
	switch {
	case g.config.Settings.IsShown():
	case p.dialog != nil && (pressed || p.Input().JustPressed(input.PadB)):
		p.resume()
	case pressed && g.Outcome() == Playing:
		p.stop()
	}
}

func (p *pause) stop() {
	g := gameOf(p.Scene())
	save := choice{label: "Save"}
	if g.config.SaveFile != "" {
		save.do = func() { p.dialog.line.GetWidget().SetText(g.saveMatch()) }
	}
	p.Scene().Clock().SetTimeScale(0)
	p.dialog = showDialog(p.Scene(), "Paused", describeKills(g.match), paper,
		choice{"Resume", p.resume},
		save,
		choice{"Settings", func() { p.dialog.showSettings() }},
		choice{"Menu", g.leaveMatch})
}

// resume lets time run from the next frame on, so the hero does not take the same press for an order.
func (p *pause) resume() {
	p.dialog.cover.Destroy()
	p.dialog = nil
	p.Scene().Clock().SetTimeScale(1)
}

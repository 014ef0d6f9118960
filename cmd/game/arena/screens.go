package arena

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/cmd/game/settings"
	"github.com/facet/facet/facade"
)

func (g *Game) showMenu(s *facade.Scene, message string) {
	g.match = nil
	buildIsland(s, 1)
	statue := s.NewModelObject("Statue", model("boss"), facade.NewAnimationStateMachine(sharedAssets().states[golem]))
	statue.GetTransform().SetRotation(lookRotation(vec{0, 0, 1}))
	addCamera(s, &orbitCamera{})

	if message == "" {
		message = "Loot, craft, stay inside the zone,\nand bring down the golem."
	}
	resume := choice{label: "Continue"}
	if g.hasSave() {
		resume.do = func() { s.ChangeScene(g.resumeMatch) }
	}
	box, _ := addDialog(s, "Arena", message, gold,
		choice{"Play", g.playAgain},
		resume,
		choice{"Settings", g.showSettings},
		choice{"Quit", s.Quit})
	box.SetAnchor(facade.AnchorLeft)
	box.SetOffset(mgl32.Vec2{70, 0})
}

func (g *Game) playAgain() { g.Scene.ChangeScene(g.startMatch) }

func (g *Game) leaveMatch() { g.Scene.ChangeScene(func(s *facade.Scene) { g.showMenu(s, "") }) }

func (g *Game) showSettings() { g.config.Settings.Show(g.Scene, settings.Screen{}) }

func showEnd(m *Match) {
	g := gameOf(m.Scene())
	title := "Victory"
	color := gold
	if m.Outcome == Lost {
		title = "Defeat"
		color = hurtColor
	}
	summary := fmt.Sprintf("%d monsters fell in %s.", m.Kills, formatTime(m.Time))
	addDialog(m.Scene(), title, summary, color, choice{"Play again", g.playAgain}, choice{"Menu", g.leaveMatch})
}

func formatTime(seconds float32) string {
	return fmt.Sprintf("%d:%02d", int(seconds)/60, int(seconds)%60)
}

// pause stops time, and shows a dialog while it is stopped.
type pause struct {
	facade.MonoBehaviour
	dialog *facade.Widget // nil while the game runs
}

func (p *pause) Update() {
	if gameOf(p.Scene()).config.Settings.IsShown() {
		return
	}
	if p.Input().Action(actionPause).JustPressed() && matchOf(p.Scene()).Outcome == Playing {
		p.toggle()
	}
}

func (p *pause) toggle() {
	s := p.Scene()
	g := gameOf(p.Scene())
	if p.dialog != nil {
		p.dialog.GetGameObject().Destroy()
		p.dialog = nil
		s.Clock().SetTimeScale(1)
		return
	}
	var line *facade.Widget
	save := choice{label: "Save"}
	if g.config.SaveFile != "" {
		save.do = func() { line.SetText(g.saveMatch()) }
	}
	s.Clock().SetTimeScale(0)
	p.dialog, line = addDialog(s, "Paused", "", paper,
		choice{"Resume", p.toggle},
		save,
		choice{"Settings", g.showSettings},
		choice{"Menu", g.leaveMatch})
}

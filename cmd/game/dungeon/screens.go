package dungeon

import (
	"cmp"
	"fmt"
	"time"

	"github.com/facet/facet/cmd/game/progress"
	"github.com/facet/facet/cmd/game/settings"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/systems/input"
)

// endDelay lets the player see the last moment before the screen that ends the game.
const endDelay = 1500 * time.Millisecond

// screens shows one screen at a time over the game, and gives it the mouse, the keys and the pads.
type screens struct {
	facade.MonoBehaviour
	game *Game

	shown *facade.GameObject // It is nil while the player plays, and beneath the settings.
	ended bool
}

func (s *screens) Update() {
	if s.game.hero == nil || s.ended || s.game.config.Settings.IsShown() {
		return
	}
	in := s.Input()
	pause := in.Action(actionPause).JustPressed()
	inventory := in.Action(actionInventory).JustPressed()
	switch {
	case s.game.Outcome() != progress.Playing:
		s.ended = true
		s.resume() // A blow can land in the frame of a pause.
		s.Invoke(endDelay, s.showEnd)
	case s.shown != nil:
		if pause || inventory || in.JustPressed(input.PadB) {
			s.resume()
		}
	case pause:
		s.showPause("")
	case inventory:
		s.showInventory()
	}
}

// show replaces the screen that is up.
func (s *screens) show(panel *widgets.Element) {
	s.hide()
	s.shown = markUnsaved(panel.Theme(theme()).Build(s.Scene()))
	s.shown.GetWidget().SetOrder(1)
	s.Scene().SetFocus(s.shown)
	s.Input().SetCursor(input.CursorNormal)
}

func (s *screens) hide() {
	if s.shown != nil {
		s.shown.Destroy()
		s.shown = nil
	}
	s.Scene().SetFocus(nil)
}

func (s *screens) resume() {
	s.hide()
	s.Scene().Clock().SetTimeScale(1)
	s.Input().SetCursor(input.CursorLocked)
}

func dialog(title, line string, buttons ...*widgets.Element) *widgets.Element {
	return widgets.Panel(
		centred(title, 46).Color(gold),
		centred(line, 17).Color(faint),
		widgets.Column(buttons...).Gap(10),
	).Size(400, 0).Padding(28).Gap(14)
}

func (s *screens) button(label string, do func()) *widgets.Element {
	return widgets.Button(label, func() {
		s.Scene().PlaySound(sound("click"), 0.5)
		do()
	}).Size(0, 46)
}

// startButtons begin a game. If there is a save, its button comes first, and so has the focus.
func (s *screens) startButtons(saveLabel string) (buttons []*widgets.Element) {
	g := s.game
	if progress.HasSave(g.config.SaveFile) {
		buttons = append(buttons, s.button(saveLabel, func() { g.Scene.ChangeScene(g.continueSaved) }))
	}
	return append(buttons, s.button("New game", func() { g.Scene.ChangeScene(g.startLevel) }))
}

func (s *screens) menuButton() *widgets.Element {
	return s.button("Menu", func() {
		s.Scene().ChangeScene(func(*facade.Scene) { s.game.startMenu("") })
	})
}

func (s *screens) settingsButton(back func(message string)) *widgets.Element {
	return s.button("Settings", func() {
		s.hide()
		options := settings.Screen{Look: true, Theme: new(theme()), OnClose: func() { back("") }}
		s.game.config.Settings.Show(s.Scene(), options)
	})
}

func (s *screens) showMenu(message string) {
	line := cmp.Or(message, "Take the relic from the warden,\nand get out alive.")
	buttons := append(s.startButtons("Continue"), s.settingsButton(s.showMenu), s.button("Quit", s.Scene().Quit))
	s.show(dialog("Dungeon", line, buttons...).Anchor(facade.AnchorLeft).Offset(70, 0))
}

func (s *screens) showPause(message string) {
	s.Scene().Clock().SetTimeScale(0)
	buttons := []*widgets.Element{s.button("Resume", s.resume)}
	if s.game.config.SaveFile != "" {
		buttons = append(buttons, s.button("Save", func() { s.showPause(s.game.save()) }))
	}
	buttons = append(buttons, s.settingsButton(s.showPause), s.menuButton())
	s.show(dialog("Paused", cmp.Or(message, s.game.hero.tally()), buttons...))
}

func (s *screens) showEnd() {
	title := "Victory"
	jingle := "win"
	if s.game.Outcome() == progress.Lost {
		title = "Defeat"
		jingle = "lose"
	}
	s.Scene().PlaySound(sound(jingle), 0.7)
	s.show(dialog(title, s.game.hero.tally(), append(s.startButtons("Load the save"), s.menuButton())...))
}

func (h *Hero) tally() string {
	seconds := int(h.Seconds)
	return fmt.Sprintf("Time %d:%02d    Enemies felled: %d", seconds/60, seconds%60, h.Kills)
}

package arena

import (
	"github.com/facet/facet/cmd/game/settings"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/render/ui"
)

func dialogTheme() *ui.Theme {
	theme := ui.DefaultTheme()
	theme.TextColor = paper
	theme.AccentColor = gold
	theme.PanelColor = rgba{0.09, 0.11, 0.17, 1}
	theme.FieldColor = rgba{0.03, 0.04, 0.07, 1}
	theme.BorderColor = rgba{gold[0], gold[1], gold[2], 0.35}
	return &theme
}

// choice is a button of a dialog. With nothing to do it is greyed out.
type choice struct {
	label string
	do    func()
}

// dialog is a box of choices, for the mouse, the keys or a pad.
type dialog struct {
	// The cover is clear and fills the screen, which keeps the pointer and the focus off the HUD.
	cover, box *facade.GameObject
	// line is the text under the title.
	line *facade.GameObject
}

// showDialog names each button's object after its label.
func showDialog(s *facade.Scene, title, line string, color rgba, choices ...choice) *dialog {
	d := &dialog{}
	cover := facade.NewPanel(0, 0, rgba{})
	cover.SetFillScreen(true)
	cover.SetOrder(1)
	box := widgets.Panel(
		widgets.Label(title).TextSize(46).Color(color).Anchor(facade.AnchorCenter),
		widgets.Label(line).TextSize(17).Color(faint).Anchor(facade.AnchorCenter).Size(0, 52).Keep(&d.line),
	).Size(400, 0).EdgePadding(ui.Insets{Left: 50, Top: 22, Right: 50, Bottom: 32}).Gap(12).Keep(&d.box)
	d.cover = markUnsaved(widgets.Of(cover, box).Name("Dialog").Theme(*dialogTheme()).Build(s))

	for _, c := range choices {
		button := widgets.Button(c.label, nil).Size(0, 46).With(&onClick{do: c.do}).BuildIn(d.box)
		button.GetButton().SetInteractable(c.do != nil)
	}
	s.SetFocus(d.box)
	return d
}

// showSettings puts the settings screen in the dialog's place until the player comes back.
func (d *dialog) showSettings() {
	s := d.cover.Scene()
	button := s.GetFocus()
	d.cover.SetActive(false)
	config := gameOf(s).config
	quality := s.Display().Quality()
	config.Settings.Show(s, settings.Screen{Theme: dialogTheme(), OnClose: func() {
		d.cover.SetActive(true)
		s.SetFocus(button)
		if config.SwitchQuality != nil && s.Display().Quality() != quality {
			config.SwitchQuality()
		}
	}})
}

package dungeon

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
)

const (
	noticeTime = 2500 * time.Millisecond
	// controlsSeconds is how far into the game the controls are shown.
	controlsSeconds = 25
)

// notice is the event that has the HUD show a line for a moment.
type notice string

func announce(scene *facade.Scene, text string) { facade.Send(scene, notice(text)) }

// HUD shows the health, items and goal of the Hero on its object.
type HUD struct {
	facade.MonoBehaviour

	hero                                          *Hero
	health, items, goal, notice, prompt, controls *facade.GameObject
	noticeTimer                                   *facade.Timer
	shownVerb                                     string
}

// Start builds the widgets, which no file holds.
func (h *HUD) Start() {
	h.hero = require[*Hero](h.GetGameObject())
	bar := facade.NewBar(280, 18, blood)
	bar.SetCornerRadius(6)
	screen := facade.NewPanel(0, 0, mgl32.Vec4{})
	screen.SetFillScreen(true)
	screen.SetBlocksPointer(false)
	root := widgets.Of(screen,
		widgets.Column(
			widgets.Row().Name("Items").Keep(&h.items),
			widgets.Of(bar).Name("Health").Keep(&h.health),
		).Anchor(facade.AnchorBottomLeft).Offset(24, -24),
		centred("", 20).Keep(&h.goal).Anchor(facade.AnchorTopLeft).Offset(24, 20).Color(gold),
		centred("", 30).Keep(&h.notice).Offset(0, -270),
		centred("", 24).Keep(&h.prompt).Offset(0, 200),
		centred("", 17).Keep(&h.controls).Anchor(facade.AnchorBottomRight).Offset(-24, -24),
	).Name("HUD").Theme(theme()).Build(h.Scene())
	markUnsaved(root)

	h.showItems(inventoryChanged{})
	facade.Subscribe(h, h.showItems)
	facade.Subscribe(h, h.showNotice)
	// A window tells the keyboard's layout only once it runs, and the player may switch it.
	h.InvokeRepeating(0, time.Second, h.showControls)
}

// LateUpdate shows what this frame has changed.
func (h *HUD) LateUpdate() {
	h.health.GetWidget().SetValue(h.hero.fighter.share())
	h.goal.GetWidget().SetText(h.hero.Goal)

	verb := ""
	if h.hero.inReach != nil {
		verb = h.hero.inReach.verb()
	}
	h.prompt.SetActive(verb != "")
	if verb != h.shownVerb {
		h.shownVerb = verb
		h.prompt.GetWidget().SetText(useKey(h.Input()) + ": " + verb)
	}
}

func (h *HUD) showItems(inventoryChanged) {
	for _, old := range h.items.GetTransform().GetChildren() {
		old.GetGameObject().Destroy()
	}
	for _, item := range h.hero.inventory.Items {
		slot(item, 52).BuildIn(h.items)
	}
}

func (h *HUD) showNotice(text notice) {
	h.notice.GetWidget().SetText(string(text))
	h.noticeTimer.Stop()
	h.noticeTimer = h.Invoke(noticeTime, func() { h.notice.GetWidget().SetText("") })
}

func (h *HUD) showControls() {
	text := ""
	if h.hero.Seconds < controlsSeconds {
		text = controlsText(h.Input())
	}
	h.controls.GetWidget().SetText(text)
}

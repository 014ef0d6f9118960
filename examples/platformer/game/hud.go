package game

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
)

// HUD shows the score in its object's text, and starts the level again when asked.
type HUD struct {
	facade.MonoBehaviour
	Player *Player
}

func (h *HUD) Init() {
	text := h.GetGameObject().GetWidget()
	text.SetAnchor(facade.AnchorTopLeft)
	text.SetOffset(mgl32.Vec2{24, 16})
}

func (h *HUD) LateUpdate() {
	in := h.Input()
	hint := fmt.Sprintf("Reach the pole. %v jumps.", in.Label(in.Bindings("jump")[0]))
	if h.Player.Won {
		hint = fmt.Sprintf("You win! %v plays again.", in.Label(in.Bindings("restart")[0]))
	}
	h.GetGameObject().GetWidget().SetText(
		fmt.Sprintf("Coins %d/%d   Falls %d\n%s", h.Player.Coins, len(coinPlaces), h.Player.Falls, hint))
	if in.Action("restart").JustPressed() {
		h.Scene().ChangeScene(buildLevel)
	}
}

package facade_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
)

func ExampleNewParagraph() {
	scene := facade.NewScene()

	story := scene.NewGameObject("Story", facade.NewParagraph("The old keeper's lantern flickered all night.", 20, 200))
	story.GetTextStyle().SetAlign(facade.TextAlignCenter)

	least, most := story.GetWidget().GetScreenRect()
	fmt.Println(most.Sub(least))
	// Output: [200 75]
}

func ExampleTextStyle_SetPieces() {
	scene := facade.NewScene()
	playerName := "<b>Ann</b>"
	green := mgl32.Vec4{0.3, 1, 0.4, 1}
	gold := mgl32.Vec4{1, 0.8, 0.2, 1}

	news := scene.NewGameObject("News", facade.NewParagraph("", 20, 400))
	news.GetTextStyle().SetPieces(
		facade.TextPiece{Text: playerName, Color: green},
		facade.TextPiece{Text: " has found the "},
		facade.TextPiece{Text: "Sword of Dawn", Color: gold},
	)

	fmt.Println(news.GetWidget().GetText())
	// Output: <b>Ann</b> has found the Sword of Dawn
}

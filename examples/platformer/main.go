// Platformer is a small whole game: run, jump, ride a platform over lava, collect coins and reach the flag.
// docs/first-game.md walks through it.
package main

import (
	"log"

	"github.com/facet/facet/examples/platformer/game"
	"github.com/facet/facet/render/window"
)

func main() {
	if err := window.Run(game.New(), window.Config{Title: "Platformer"}); err != nil {
		log.Fatal(err)
	}
}

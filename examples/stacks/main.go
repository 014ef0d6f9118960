// Stacks of crates to knock over. Click to shoot, and press R to stack them again.
package main

import (
	"log"

	"github.com/facet/facet/examples/stacks/yard"
	"github.com/facet/facet/render/window"
)

func main() {
	if err := window.Run(yard.New(), window.Config{Title: "Stacks: click to shoot, R to reset"}); err != nil {
		log.Fatal(err)
	}
}

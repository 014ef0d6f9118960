package dungeon

import (
	"fmt"
	"log"

	"github.com/facet/facet/cmd/game/progress"
	"github.com/facet/facet/facade"
)

// markUnsaved leaves an object out of a save, which builds it afresh or does without it.
func markUnsaved(o *facade.GameObject) *facade.GameObject {
	facade.Data[facade.Unsaved](o).Set(facade.Unsaved{})
	return o
}

// save returns what to tell the player.
func (g *Game) save() string {
	if err := progress.Save(g.Scene, g.config.SaveFile, checkSave); err != nil {
		log.Print(err)
		return "The game could not be saved.\nThe terminal says why."
	}
	return "Saved."
}

func (g *Game) continueSaved(scene *facade.Scene) {
	err := checkSave(g.config.SaveFile)
	if err == nil {
		err = scene.LoadFile(g.config.SaveFile)
	}
	if err != nil {
		log.Print(err)
		g.startMenu("The save is damaged, or is another game's.\nIt is left as it is. The terminal says more.")
		return
	}
	g.enterLevel()
}

// checkSave plays a file for a moment in a scene of its own, since a good scene file need not be a game that runs.
func checkSave(file string) (err error) {
	scene := newScene(0)
	defer scene.Close()
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *facade.HookPanic: // Its own text ends in a stack trace, which a player has no use for.
			err = fmt.Errorf("%s cannot be played: %s: %v", file, cause.Origin(), cause.Value)
		default:
			err = fmt.Errorf("%s cannot be played: %v", file, cause)
		}
	}()
	if err := scene.LoadFile(file); err != nil {
		return err
	}
	hero := findHero(scene)
	if hero == nil || hero.Outcome != progress.Playing {
		return fmt.Errorf("%s has no hero who is still playing", file)
	}
	// Those who wait in an ambush have had no Init yet, and so no check.
	for _, enemy := range scene.FindByLayer(layerEnemy) {
		enemy.SetActive(true)
	}
	scene.Advance(2 * thinkInterval)
	return nil
}

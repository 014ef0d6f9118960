package dungeon

import (
	"fmt"
	"reflect"

	"github.com/facet/facet/facade"
)

// A file can hold anything, so each script checks in Init what it relies on. The engine adds the script's and the object's names
// to a panic, the editor shows it in its status line, and checkSave turns it into an error.

// maxAmount bounds the health and the damage in a file, and maxMeasure its speeds and lengths.
const (
	maxAmount  = 1e6
	maxMeasure = 100
)

// require returns a component that a script cannot do without.
func require[T any](o *facade.GameObject) T {
	found := facade.GetComponents[T](o)
	if len(found) == 0 {
		panic(fmt.Sprintf("the object has no %s; add one", reflect.TypeFor[T]().Elem().Name()))
	}
	return found[0]
}

// requireBetween checks the number in a script's field.
func requireBetween[N int | float32](field string, value, low, high N) {
	if !(value >= low && value <= high) {
		panic(fmt.Sprintf("%s is %v; give %v to %v", field, value, low, high))
	}
}

// requireObject returns an object of the level that the game looks for by name.
func requireObject(scene *facade.Scene, name string) *facade.GameObject {
	o := scene.Find(name)
	if o == nil {
		panic(fmt.Sprintf("%s has no object named %q; add one", levelFile, name))
	}
	return o
}

// requireHero returns the hero, without which a level plays only in the editor.
func requireHero(scene *facade.Scene) *Hero {
	hero := findHero(scene)
	if hero == nil {
		panic(fmt.Sprintf("%s has no Hero on layer %d; add an instance of prefabs/hero.json", levelFile, layerHero))
	}
	return hero
}

// Command arena-art writes the arena's models, icons and sounds into the current folder. Run it with go generate.
package main

import (
	"fmt"
	"log"
	"os"
)

type source interface {
	encode() ([]byte, error)
}

func sources() map[string]source {
	all := map[string]source{
		"hero.glb": hero(), "imp.glb": imp(), "wolf.glb": wolf(), "boss.glb": boss(), "chest.glb": chest(),
		"pine.glb": prop(pine()), "oak.glb": prop(oak()), "rock.glb": prop(rock()), "bush.glb": prop(bush()),
		"flowers.glb": prop(flowers()), "pillar.glb": prop(pillar()),
		"ore.glb": prop(ore()), "hide.glb": prop(hide()), "herb.glb": prop(herb()), "crystal.glb": prop(crystal()),
		"music.wav": music(),
	}
	for name, picture := range icons() {
		all[name+".png"] = picture
	}
	for name, effect := range effects() {
		all[name+".wav"] = effect.faded()
	}
	return all
}

func writeAll() error {
	for name, s := range sources() {
		data, err := s.encode()
		if err != nil {
			return fmt.Errorf("encoding %s: %w", name, err)
		}
		if err := os.WriteFile(name, data, 0o644); err != nil {
			return err
		}
	}
	return nil
}

func main() {
	if err := writeAll(); err != nil {
		log.Fatal(err)
	}
}

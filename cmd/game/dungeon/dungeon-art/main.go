// Command dungeon-art writes the dungeon's models, icons and sounds into ../files. Run it with go generate.
//
// Models are in metres, stand on the origin and face -Z. The pieces fit a grid of 4 m.
package main

import (
	"log"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/cmd/game/internal/artfile"
	"github.com/facet/facet/cmd/game/internal/rig"
	"github.com/facet/facet/cmd/game/internal/shape"
	"github.com/facet/facet/cmd/game/internal/srgb"
)

//go:generate go run .

const folder = "../files"

type (
	vec  = mgl32.Vec3
	ring = shape.Ring
	pose = rig.Pose
	rgb  = srgb.Color
)

func sources() artfile.Set {
	models := map[string]*rig.Model{"hero": hero(), "skeleton": skeleton(), "warden": warden(), "chest": chest()}
	for name, s := range map[string]shape.Shape{
		"floor": floor(), "wall": wall(), "doorway": doorway(), "pillar": pillar(),
		"stairs": stairs(), "bridge": bridge(), "block": block(),
		"door": door(), "gate": gate(), "torch": torch(), "flame": flame(), "blade": pendulum(), "banner": banner(),
		"key": key(), "potion": potion(), "relic": relic(), "barrel": barrel(), "crate": crate(), "bones": bones(),
	} {
		models[name] = rig.Prop(s)
	}

	all := artfile.Set{"sounds/ambience.wav": ambience()}
	for name, model := range models {
		model.Generator = "Facet dungeon"
		all["models/"+name+".glb"] = model
	}
	for name, picture := range icons() {
		all["icons/"+name+".png"] = picture
	}
	for name, effect := range effects() {
		all["sounds/"+name+".wav"] = effect.Faded()
	}
	return all
}

func main() {
	if err := sources().Write(folder); err != nil {
		log.Fatal(err)
	}
}

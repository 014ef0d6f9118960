// Command arena-art writes the arena's models, icons and sounds into the current folder. Run it with go generate.
package main

import (
	"log"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/cmd/game/internal/artfile"
	"github.com/facet/facet/cmd/game/internal/rig"
	"github.com/facet/facet/cmd/game/internal/shape"
	"github.com/facet/facet/cmd/game/internal/srgb"
)

type (
	vec  = mgl32.Vec3
	ring = shape.Ring
	pose = rig.Pose
	rgb  = srgb.Color
)

func sources() artfile.Set {
	models := map[string]*rig.Model{
		"hero": hero(), "imp": imp(), "wolf": wolf(), "boss": boss(), "chest": chest(),
		"pine": rig.Prop(pine()), "oak": rig.Prop(oak()), "rock": rig.Prop(rock()), "bush": rig.Prop(bush()),
		"flowers": rig.Prop(flowers()), "pillar": rig.Prop(pillar()),
		"ore": rig.Prop(ore()), "hide": rig.Prop(hide()), "herb": rig.Prop(herb()), "crystal": rig.Prop(crystal()),
	}
	all := artfile.Set{"music.wav": music()}
	for name, model := range models {
		model.Generator = "Facet arena"
		all[name+".glb"] = model
	}
	for name, picture := range icons() {
		all[name+".png"] = picture
	}
	for name, effect := range effects() {
		all[name+".wav"] = effect.Faded()
	}
	return all
}

func main() {
	if err := sources().Write("."); err != nil {
		log.Fatal(err)
	}
}

//go:build cgo

package window

import (
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/audio/device"
)

// speaker plays the sound of the world that a window shows.
type speaker struct {
	mute    bool
	world   *ecs.World
	cameras *ecs.Query
}

// configure leaves the buffer alone if the config gives none, since the game or another window may have set it.
func (s *speaker) configure(config Config) error {
	s.mute = config.Mute
	if config.SoundBuffer == 0 {
		return nil
	}
	return device.SetBuffer(config.SoundBuffer)
}

func (s *speaker) play(world *ecs.World) {
	if !s.mute {
		device.Play(world, s.topCamera(world))
	}
}

// silence also lets go of the world.
func (s *speaker) silence() {
	s.world = nil
	s.cameras = nil
	device.Silence()
}

// topCamera returns the camera that draws last on the screen, or the zero Entity.
func (s *speaker) topCamera(world *ecs.World) (top ecs.Entity) {
	column := ecs.Read[render.Camera](world)
	if world != s.world {
		s.world = world
		s.cameras = world.Query(column)
	}

	highest := 0
	for table := range s.cameras.Tables() {
		for i, e := range table.Entities() {
			camera := &column.In(table)[i]
			if camera.Target != nil {
				continue
			}
			priority := camera.Priority
			winsTie := priority == highest && e < top
			if top == 0 || priority > highest || winsTie {
				top = e
				highest = priority
			}
		}
	}
	return top
}

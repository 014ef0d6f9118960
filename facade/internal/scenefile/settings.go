package scenefile

import (
	"fmt"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// settings is what a level has besides its objects.
type settings struct {
	Environment render.Environment
	Gravity     mgl32.Vec3
	Sleeping    bool
	// SeparateLayers are the pairs that do not interact.
	SeparateLayers [][2]int
}

// toneMappingNames are what files call the values. The environment is no component, so it has no description to name them.
var toneMappingNames = []string{render.Clipped: "Clipped", render.Neutral: "Neutral", render.Filmic: "Filmic"}

var defaultSettings = sync.OnceValue(func() settings { return settingsOf(ecs.NewWorld()) })

// ResetSettings puts the environment and the settings of physics back to their defaults.
func ResetSettings(w *ecs.World) { defaultSettings().apply(w) }

func settingsOf(w *ecs.World) settings {
	space := physics.Of(w)
	s := settings{Environment: *render.EnvironmentOf(w), Gravity: space.Gravity(), Sleeping: space.Sleeping()}
	for a := range transform.LayerCount {
		for b := a; b < transform.LayerCount; b++ {
			if !space.LayersInteract(a, b) {
				s.SeparateLayers = append(s.SeparateLayers, [2]int{a, b})
			}
		}
	}
	return s
}

func (s settings) check() error {
	if !(s.Gravity.Len() <= physics.MaxDistance) {
		return fmt.Errorf("the gravity %v is out of range", s.Gravity)
	}
	for _, pair := range s.SeparateLayers {
		if min(pair[0], pair[1]) < 0 || max(pair[0], pair[1]) >= transform.LayerCount {
			return fmt.Errorf("there are no layers %v; give 0 to %d", pair, transform.LayerCount-1)
		}
	}
	return s.Environment.Check()
}

func (s settings) apply(w *ecs.World) {
	*render.EnvironmentOf(w) = s.Environment
	space := physics.Of(w)
	space.SetGravity(s.Gravity)
	space.SetSleeping(s.Sleeping)
	var separate [transform.LayerCount][transform.LayerCount]bool
	for _, pair := range s.SeparateLayers {
		separate[min(pair[0], pair[1])][max(pair[0], pair[1])] = true
	}
	for a := range separate {
		for b := a; b < len(separate); b++ {
			if interact := !separate[a][b]; space.LayersInteract(a, b) != interact {
				space.SetLayersInteract(a, b, interact)
			}
		}
	}
}

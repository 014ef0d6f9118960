package dungeon

import (
	"math"

	"github.com/facet/facet/facade"
)

// Flame flickers its object's Light. It changes only the intensity, so the light's shadow maps are kept.
type Flame struct {
	facade.MonoBehaviour
	// Intensity is the light's mean.
	Intensity float32

	light *facade.Light
	phase float64
}

// Init finds its light.
func (f *Flame) Init() { f.light = require[*facade.Light](f.GetGameObject()) }

// Start takes the phase from the place, so that no two flames keep time.
func (f *Flame) Start() { f.phase = float64(f.GetTransform().GetPosition().Dot(vec{1, 2, 3})) }

// Update flickers.
func (f *Flame) Update() {
	f.phase += 8 * float64(f.DeltaTime())
	flicker := float32(math.Sin(f.phase) * math.Sin(1.7*f.phase))
	f.light.SetIntensity(f.Intensity * (1 + 0.12*flicker))
}

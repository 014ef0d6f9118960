package inspector

import (
	"math"
	"reflect"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/component"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

var environmentHints = []component.Hint{
	{Field: "Background", Color: true},
	{Field: "Ambient", Color: true},
	{Field: "Sky.Zenith", Color: true},
	{Field: "Sky.Horizon", Color: true},
	{Field: "Sky.Ground", Color: true},
	{Field: "Sky.Light", Max: math.Inf(1)},
	{Field: "Sky.Rotation", Unit: "rad"},
	{Field: "Fog.Start", Max: math.Inf(1), Unit: "m"},
	{Field: "Fog.End", Max: math.Inf(1), Unit: "m"},
	{Field: "Exposure", Min: -5, Max: 5},
	{Field: "ToneMapping", Enum: []string{"Clipped", "Neutral", "Filmic"}},
	{Field: "Bloom", Max: 1},
	{Field: "AmbientOcclusion", Max: 1},
}

// physicsSettings has the names that a file's settings have.
type physicsSettings struct {
	Gravity  mgl32.Vec3
	Sleeping bool
	// SeparateLayers are the pairs that do not interact.
	SeparateLayers [][2]int
}

// buildSettings builds what is shown while nothing is selected.
func (in *Inspector) buildSettings(b *block) {
	widgets.Label("Scene Settings").Size(0, look.RowHeight).BuildIn(b.column)
	in.addSection(b, "Environment", &record{
		path:     "Environment",
		typ:      reflect.TypeFor[render.Environment](),
		hints:    environmentHints,
		isSingle: true,
		read:     func(int) reflect.Value { return reflect.ValueOf(in.game.Environment()).Elem() },
		write:    in.writeAt("settings", "Environment"),
	})
	in.addSection(b, "Physics", &record{
		path:     "Physics",
		typ:      reflect.TypeFor[physicsSettings](),
		hints:    []component.Hint{{Field: "Gravity", Unit: "m/s²"}},
		isSingle: true,
		read:     func(int) reflect.Value { return reflect.ValueOf(physicsSettingsOf(in.game.Physics())).Elem() },
		write:    in.writeAt("settings"),
	})
}

func physicsSettingsOf(space *physics.Space) *physicsSettings {
	settings := &physicsSettings{Gravity: space.Gravity(), Sleeping: space.Sleeping()}
	for a := range transform.LayerCount {
		for b := a; b < transform.LayerCount; b++ {
			if !space.LayersInteract(a, b) {
				settings.SeparateLayers = append(settings.SeparateLayers, [2]int{a, b})
			}
		}
	}
	return settings
}

package settings

import (
	"fmt"
	"slices"

	"github.com/facet/facet/render"
)

// Quality is a level of graphics.
type Quality string

// The levels. Auto is Low with no graphics card, and otherwise High.
const (
	Auto Quality = "auto"
	Low  Quality = "low"
	High Quality = "high"
)

// The levels and their labels are in the order of the screen's list.
var (
	qualities     = []Quality{Auto, Low, High}
	qualityLabels = []string{"Automatic", "Low", "High"}
)

// Check returns an error if this is none of the levels.
func (q Quality) Check() error {
	if !slices.Contains(qualities, q) {
		return fmt.Errorf("unknown quality %.40q; choose from auto, low, high", string(q))
	}
	return nil
}

// Render returns how the level is drawn. With no graphics card the cost goes by the pixel, so Low draws fewer.
func (q Quality) Render(software bool) render.Quality {
	if q == Low || q == Auto && software {
		return render.Quality{Samples: 1, NoShadows: true, NoEffects: true, Scale: 0.55}
	}
	return render.Quality{}
}

package naming

import (
	"testing"

	"github.com/facet/facet/internal/expect"
)

func TestChoices(t *testing.T) {
	known := []string{"Survey", "Walk", "Run"}
	expect.Equal(t, Choices("wlak", known), `; did you mean "Walk"? The choices are "Survey" "Walk" "Run"`)
	expect.Equal(t, Choices("Fly", known), `; the choices are "Survey" "Walk" "Run"`)
	expect.Equal(t, Choices("Fly", nil), "; there are none")
}

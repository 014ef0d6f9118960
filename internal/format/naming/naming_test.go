package naming

import (
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

func TestChoices(t *testing.T) {
	known := []string{"Survey", "Walk", "Run"}
	expect.Equal(t, Choices("wlak", known), `; did you mean "Walk"? The choices are "Survey" "Walk" "Run"`)
	expect.Equal(t, Choices("Fly", known), `; the choices are "Survey" "Walk" "Run"`)
	expect.Equal(t, Choices("Fly", nil), "; there are none")
}

func TestAShortOrALongFormFindsItsName(t *testing.T) {
	known := []string{"C", "D", "Escape", "Delete", "LeftShift", "Space", "Keypad0"}
	nearest := map[string]string{"Esc": "Escape", "del": "Delete", "Shift": "LeftShift", "KeySpace": "Space", "c": "C", "Cmd": ""}
	for name, want := range nearest {
		expect.Equal(t, Nearest(name, known), want)
	}
}

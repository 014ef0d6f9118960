package facade

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/render/ui"
)

// Slider makes its object's Widget a knob on a track. Scripts on the object get OnValueChanged() when the player moves it.
type Slider struct {
	control
	held ui.Slider
}

func init() { registerBuiltin((*Slider).heldValue) }

func (s *Slider) heldValue() *ui.Slider { return &s.held }

// NewSlider returns a slider for a range, at its low end.
func NewSlider(min, max float32) *Slider {
	s := &Slider{}
	change(s, "NewSlider", func(row *ui.Slider) { *row = ui.Slider{Value: min, Min: min, Max: max} })
	return s
}

// GetSlider returns the object's Slider, or nil.
func (o *GameObject) GetSlider() *Slider { return getBuiltin[*Slider](o, TypeSlider) }

// GetType returns TypeSlider.
func (*Slider) GetType() ComponentType { return TypeSlider }

func (s *Slider) attach(o *GameObject) { attachControl(s, o, themedFace("")) }

// GetValue returns the slider's number.
func (s *Slider) GetValue() float32 { return read(s, "Slider.GetValue").Value }

// SetValue sets the number, which is clamped to the range. It calls no func or hook.
func (s *Slider) SetValue(value float32) {
	change(s, "Slider.SetValue", func(row *ui.Slider) { row.Value = mgl32.Clamp(value, row.Min, row.Max) })
}

// GetRange returns the numbers at the two ends.
func (s *Slider) GetRange() (min, max float32) {
	row := read(s, "Slider.GetRange")
	return row.Min, row.Max
}

// SetRange sets the numbers at the two ends, and clamps the value to them.
func (s *Slider) SetRange(min, max float32) {
	change(s, "Slider.SetRange", func(row *ui.Slider) {
		row.Min = min
		row.Max = max
		row.Value = mgl32.Clamp(row.Value, min, max)
	})
}

// GetStep returns the distance between the values that the player may choose, or 0.
func (s *Slider) GetStep() float32 { return read(s, "Slider.GetStep").Step }

// SetStep has the player choose among the low end plus its multiples, and the high end. With 0 any value will do.
func (s *Slider) SetStep(step float32) {
	change(s, "Slider.SetStep", func(row *ui.Slider) { row.Step = step })
}

// IsInteractable reports whether the player can change it.
func (s *Slider) IsInteractable() bool { return !read(s, "Slider.IsInteractable").Disabled }

// SetInteractable with false greys it out.
func (s *Slider) SetInteractable(interactable bool) {
	write(s, "Slider.SetInteractable").Disabled = !interactable
}

// SetOnChange sets the func that the player's changes call, or with nil none. See Callbacks.
func (s *Slider) SetOnChange(onChange func(value float32)) {
	setFunc(s, "Slider.SetOnChange", sliderFunc, withValue(onChange, func(o *GameObject) float32 { return o.GetSlider().GetValue() }))
}

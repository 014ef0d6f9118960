package facade

import "github.com/facet/facet/render/display"

// Display returns the settings of the window that shows the scene, such as fullscreen. They work with no window too, and outlast ChangeScene.
func (s *Scene) Display() *display.Display {
	s.mustBeSerial("Display")
	return display.Of(s.world)
}

package chrome

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
)

// SeamWidth is the room between two panels.
const SeamWidth = 4

// Seam is the line beside a panel, which is dragged to resize that.
type Seam struct {
	// Axis is 0 for the panel's width, and 1 for its height. Before says that the seam is on its left, or above it.
	Axis   int
	Before bool
	// Size is what the user would like, from Least points up to a Share of the screen.
	Size, Least, Share float32
	Panel              *facade.GameObject

	handle *facade.GameObject
}

// Element returns the line, to be built once.
func (s *Seam) Element(name string) *widgets.Element {
	var size mgl32.Vec2
	size[s.Axis] = SeamWidth
	return Block(look.Seam).Name(name).Size(size[0], size[1]).OnClick(nil).Keep(&s.handle)
}

// Update follows a drag, and keeps the panel within its limits.
func (s *Seam) Update() {
	scene := s.Panel.Scene()
	most := max(s.Share*ScreenSize(scene)[s.Axis], s.Least)
	if s.handle.GetButton().IsPressed() && scene.Input().MouseDelta() != (mgl32.Vec2{}) {
		from, to := Rect(s.Panel)
		pointer := Pointer(scene)[s.Axis]
		reach := pointer - from[s.Axis]
		if s.Before {
			reach = to[s.Axis] - pointer
		}
		s.Size = mgl32.Clamp(reach-SeamWidth/2, s.Least, most)
	}
	var size mgl32.Vec2
	size[s.Axis] = min(s.Size, most)
	if widget := s.Panel.GetWidget(); widget.GetSize() != size {
		widget.SetSize(size)
	}
}

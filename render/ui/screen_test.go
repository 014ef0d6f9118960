package ui

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/testutil/expect"
)

func TestScreenHeightScalesPlacesPicturesAndClicks(t *testing.T) {
	s := newStage()
	button := s.add(0, Widget{Anchor: BottomRight, Size: vec{100, 40}, Color: white}, Button{})
	s.screen.SetHeight(1440)
	expect.Equal(t, s.rectOf(button), mgl32.Vec4{1230, 700, 50, 20})
	expect.Equal(t, s.draw()[0].Area, mgl32.Vec4{1230, 700, 1280, 720})

	s.Click(vec{1220, 710})
	expect.Equal(t, len(s.events()), 0)
	s.Click(vec{1240, 710})
	expect.Equal(t, s.events(), []Event{{Kind: Clicked, Entity: button}})

	expect.Panic(t, func() { s.screen.SetHeight(0) }, "SetHeight", "out of range")
}

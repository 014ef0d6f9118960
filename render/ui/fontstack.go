package ui

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/format/typeface"
	"github.com/facet/facet/render/ui/internal/typeset"
)

// These metrics are in ems. They are the same for every font, so that a fallback does not move a line.
const (
	lineHeight = 1.25
	baseline   = 0.97 // from a line's top; it centres capitals
)

// fontStack lays out text in the built-in font and its fallbacks. Text is not hinted, so a layout holds on any screen.
type fontStack struct {
	fallbacks  []*asset.Font
	cache      layoutCache
	typesetter typeset.Typesetter
	order      []*typeface.Font // in which fonts are tried for the text at hand
	textsSet   int              // counts the texts that were not in the cache
}

// setFallbacks reports whether the fallbacks have changed.
func (s *fontStack) setFallbacks(fallbacks []*asset.Font) bool {
	if slices.Equal(s.fallbacks, fallbacks) {
		return false
	}
	*s = fontStack{fallbacks: slices.Clone(fallbacks)}
	return true
}

// beginFrame lets new texts take the memory of those that are no longer shown.
func (s *fontStack) beginFrame() { s.cache.frame++ }

// layOut returns the layout of a text. It is valid until the next frame begins or, with no frames, for a thousand more texts.
func (s *fontStack) layOut(text string, options textOptions) *textLayout {
	key := layoutKey(text, options)
	l := s.cache.find(key)
	if l != nil && l.options == options && string(l.set.Text) == text {
		return l
	}

	s.order = s.order[:0]
	if options.font != nil {
		s.order = append(s.order, (*typeface.Font)(options.font))
	}
	s.order = append(s.order, (*typeface.Font)(asset.DefaultFont()))
	for _, font := range s.fallbacks {
		s.order = append(s.order, (*typeface.Font)(font))
	}

	l = s.cache.takeSpare(key)
	s.typesetter.Set(&l.set, text, typeset.Options{Fonts: s.order, Width: options.width / options.size, OneLine: options.oneLine})
	s.textsSet++
	l.options = options
	l.size = mgl32.Vec2{l.set.Width * options.size, float32(len(l.set.Lines)) * lineHeight * options.size}
	s.cache.add(key, l)
	return l
}

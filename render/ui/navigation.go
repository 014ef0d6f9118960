package ui

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
)

// sidewaysCost is how many points ahead are as good as one to the side, when the focus moves.
const sidewaysCost = 3

// candidate is a widget that the focus may move to.
type candidate struct {
	rect
	entity, view ecs.Entity
}

// findCandidates lists the controls in view in the order of drawing, or during a drag the targets. Those behind a widget that fills
// the screen and blocks the pointer are left out. It looks a distance into what the scroll views around the focus hide, the way of a move.
func (p *Pointer) findCandidates(move command, distance float32) []candidate {
	s := p.screen
	focus := p.state.focus.entity
	dragged := p.state.drag.source
	s.candidates = s.candidates[:0]
	add := func(at *placement) {
		if !at.clip.intersect(at.bounds()).empty() {
			s.candidates = append(s.candidates, candidate{at.rect, at.entity, at.view})
		}
	}
	s.walk(&visitor{
		forInput: true,
		enter: func(at placement) {
			e := at.entity
			if at.widget.FillScreen && s.blocksPointer(e) {
				s.candidates = s.candidates[:0]
			}
			wanted := s.usable(e) != noControl
			if dragged != 0 {
				wanted = e == dragged || s.isDropTarget(e) && s.targetAt(e, dragged) == e
			}
			if wanted || e == focus && s.canKeepFocus(e) {
				add(&at)
			}
		},
		leave: func(at placement) {
			// A view that shows no control takes the focus itself, so that keys can scroll it.
			last := len(s.candidates) - 1
			if dragged == 0 && s.scrollRange(&at) != (mgl32.Vec2{}) && (last < 0 || !s.isWithin(s.candidates[last].entity, at.entity)) {
				add(&at)
			}
		},
		widen: func(view ecs.Entity, clip bounds) bounds {
			if view == focus || !s.isWithin(focus, view) {
				return clip
			}
			return widened(clip, move, distance)
		},
	})
	return s.candidates
}

func widened(clip bounds, move command, distance float32) bounds {
	axis, sign := move.heading()
	var by mgl32.Vec2
	by[axis] = distance
	if move.isTab() {
		by[1-axis] = distance
	}
	if sign > 0 {
		clip.most = clip.most.Add(by)
	} else {
		clip.least = clip.least.Sub(by)
	}
	return clip
}

func indexOf(candidates []candidate, e ecs.Entity) int {
	return slices.IndexFunc(candidates, func(c candidate) bool { return c.entity == e })
}

// focusIsReachable scrolls to the focus, and reports whether it can then be seen.
// If not, as when a dialog has come over it, the focus goes to the first control that can.
func (p *Pointer) focusIsReachable() bool {
	focus := p.state.focus.entity
	p.ScrollIntoView(focus)
	candidates := p.findCandidates(noCommand, 0)
	if indexOf(candidates, focus) >= 0 {
		return true
	}
	if len(candidates) > 0 {
		p.focusByKeys(candidates[0].entity)
	}
	return false
}

// moveFocus goes to the next control in a direction or in order. A scroll view that has the focus first scrolls to its end.
func (p *Pointer) moveFocus(move command) {
	focus := p.state.focus.entity
	axis, sign := move.heading()
	var step mgl32.Vec2
	step[axis] = sign * wheelStep
	if !move.isTab() && p.state.drag.source == 0 && p.scrollBy(focus, step) {
		return
	}

	// A screen's height nearly always holds the next control. Only if it does not is the rest of a long list placed.
	p.ScrollIntoView(focus)
	next, isNear := p.nextCandidate(move, p.screen.Height())
	if !isNear {
		next, _ = p.nextCandidate(move, maxExtent)
	}
	if next != 0 {
		p.focusByKeys(next)
	}
}

// nextCandidate returns where a move leads, or none. It also reports whether that stays in the focus's scroll view, if there is one.
func (p *Pointer) nextCandidate(move command, distance float32) (next ecs.Entity, staysInView bool) {
	s := p.screen
	candidates := p.findCandidates(move, distance)
	index := indexOf(candidates, p.state.focus.entity)
	if index < 0 {
		return 0, true
	}
	from := candidates[index]
	inView := func(c *candidate) bool { return from.view == 0 || s.isWithin(c.view, from.view) }
	axis, sign := move.heading()
	if move.isTab() {
		to := index + int(sign)
		c := &candidates[(to+len(candidates))%len(candidates)]
		wrapped := to < 0 || to == len(candidates)
		return c.entity, from.view == 0 || inView(c) && !wrapped
	}

	least := float32(math.Inf(1))
	for i := range candidates {
		c := &candidates[i]
		cost, ahead := moveCost(from.rect, c.rect, axis, sign)
		// Outside a list, what lies more to the side than ahead is left to another direction.
		aside := from.gapTo(c.rect, 1-axis) > sign*(c.center()[axis]-from.center()[axis])
		if i == index || !ahead || aside && (from.view == 0 || !inView(c)) {
			continue
		}
		// What is hidden in the same view comes before what lies outside it.
		if stays := inView(c); stays && !staysInView || stays == staysInView && cost < least {
			next = c.entity
			staysInView = stays
			least = cost
		}
	}
	return next, staysInView || from.view == 0
}

// moveCost says how far a move from one rectangle to another is, and whether the other lies that way at all.
func moveCost(from, to rect, axis int, sign float32) (cost float32, ahead bool) {
	nearEdge := to.center()[axis] - sign*to.size[axis]/2
	// Of those that are level with it, the one whose middle is nearest wins.
	offCenter := mgl32.Abs(to.center()[1-axis] - from.center()[1-axis])
	return from.gapTo(to, axis) + sidewaysCost*from.gapTo(to, 1-axis) + offCenter/100, sign*(nearEdge-from.center()[axis]) > 0
}

package game

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
)

// smoothingTime is about how far the picture trails the game.
const smoothingTime = 40 * time.Millisecond

// Smoother has its object glide to where a rollback has put it. Its fields differ between machines, and a rollback leaves them alone.
type Smoother struct {
	facade.MonoBehaviour
	shown    mgl32.Vec3 `state:"local"`
	wasShown bool       `state:"local"`
}

func (s *Smoother) show(dt time.Duration) {
	position := s.GetTransform().GetPosition()
	if s.wasShown {
		lag := float32(math.Exp(-dt.Seconds() / smoothingTime.Seconds()))
		position = position.Add(s.shown.Sub(position).Mul(lag))
	}
	s.shown = position
	s.wasShown = true
	s.GetTransform().SetPosition(position)
}

// Smooth moves things to where they should be drawn. Positions are part of the state, so call Unsmooth before the game goes on.
func (g *Game) Smooth(dt time.Duration) error {
	if err := g.Engine().Snapshot(&g.unsmoothed); err != nil {
		return err
	}
	g.isSmoothed = true
	for _, o := range g.Scene.FindByLayer(movingLayer) {
		if smoother := facade.GetComponent[*Smoother](o); smoother != nil {
			smoother.show(dt)
		}
	}
	return nil
}

// Unsmooth undoes the last Smooth, if there was one.
func (g *Game) Unsmooth() error {
	if !g.isSmoothed {
		return nil
	}
	g.isSmoothed = false
	return g.Engine().Restore(&g.unsmoothed)
}

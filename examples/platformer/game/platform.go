package game

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
)

// Platform glides to and fro between two places.
type Platform struct {
	facade.MonoBehaviour
	From, To mgl32.Vec3
	Period   float32    // seconds there and back
	Moved    mgl32.Vec3 // in this frame, for whoever stands on it

	age float32
}

// ExecutionOrder moves platforms before their riders.
func (*Platform) ExecutionOrder() int { return -1 }

func (p *Platform) Update() {
	p.age += p.DeltaTime()
	along := float32(1-math.Cos(2*math.Pi*float64(p.age/p.Period))) / 2
	place := p.From.Add(p.To.Sub(p.From).Mul(along))
	p.Moved = place.Sub(p.GetTransform().GetPosition())
	p.GetTransform().SetPosition(place)
}

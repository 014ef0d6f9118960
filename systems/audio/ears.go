package audio

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/systems/transform"
)

const (
	// panWidth leaves a tenth of the power in the far ear, since none at all is unpleasant in headphones.
	panWidth = 0.8
	// panDistance is the metres within which a sound moves to the middle, so that it does not flip sides as it passes.
	panDistance = 2
)

// ears are where the listener is, and face as the camera does.
type ears struct {
	position, right mgl32.Vec3
	volume          float32
}

func earsOf(p *Player, tree *transform.Tree, camera ecs.Entity) ears {
	e := ears{right: mgl32.Vec3{1, 0, 0}, volume: p.volume}
	listener := p.Listener()
	if place := cmp.Or(listener, camera); p.world.Alive(place) {
		e.position = tree.WorldPose(place).Position
	}
	if facing := cmp.Or(camera, listener); p.world.Alive(facing) {
		e.right = spatial.Rotate(tree.WorldRotation(facing), e.right)
	}
	return e
}

func (e *ears) flat(volume float32) [2]float32 {
	return [2]float32{volume * e.volume, volume * e.volume}
}

// at returns the left and right gain of a sound at a place. Their power is the same in every direction.
func (e *ears) at(position mgl32.Vec3, reach, volume float32) [2]float32 {
	x, y, z := position[0]-e.position[0], position[1]-e.position[1], position[2]-e.position[2]
	distance := root(x*x + y*y + z*z)
	pan := panWidth * (x*e.right[0] + y*e.right[1] + z*e.right[2]) / max(distance, panDistance)
	if !(distance < reach && pan*pan <= 1) { // NaN too
		return [2]float32{}
	}
	nearness := 1 - distance/reach
	gain := volume * e.volume * nearness * nearness
	return [2]float32{gain * root(1-pan), gain * root(1+pan)}
}

func root(x float32) float32 { return float32(math.Sqrt(float64(x))) }

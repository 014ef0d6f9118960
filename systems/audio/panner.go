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

// panner works out the left and right gains of sounds. It is at the listener's position, and faces as the camera does.
// If the world has only one of the two, that gives both.
type panner struct {
	position mgl32.Vec3
	right    mgl32.Vec3 // the unit direction of the right ear
	volume   float32    // the world's overall volume
}

func newPanner(player *Player, tree *transform.Tree, camera ecs.Entity) panner {
	p := panner{right: mgl32.Vec3{1, 0, 0}, volume: player.volume}
	listener := player.Listener()
	if place := cmp.Or(listener, camera); player.world.Alive(place) {
		p.position = tree.WorldPose(place).Position
	}
	if facing := cmp.Or(camera, listener); player.world.Alive(facing) {
		p.right = spatial.Rotate(tree.WorldRotation(facing), p.right)
	}
	return p
}

// flatGain returns the gains of a sound that is not spatial.
func (p *panner) flatGain(volume float32) [2]float32 {
	return [2]float32{volume * p.volume, volume * p.volume}
}

// spatialGain returns the gains of a sound at a place. The panning is equal-power: it is as loud from every direction.
func (p *panner) spatialGain(position mgl32.Vec3, maxDistance, volume float32) [2]float32 {
	x := position[0] - p.position[0]
	y := position[1] - p.position[1]
	z := position[2] - p.position[2]
	distance := sqrt(x*x + y*y + z*z)
	rightward := x*p.right[0] + y*p.right[1] + z*p.right[2]
	pan := panWidth * rightward / max(distance, panDistance)
	if !(distance < maxDistance && pan*pan <= 1) { // This is written so that a NaN is silent too.
		return [2]float32{}
	}
	falloff := 1 - distance/maxDistance
	gain := volume * p.volume * falloff * falloff
	return [2]float32{gain * sqrt(1-pan), gain * sqrt(1+pan)}
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

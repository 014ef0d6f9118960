package dungeon

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
)

type vec = mgl32.Vec3

var up = vec{0, 1, 0}

// The layers, as the files number them. The level's settings keep corpses from touching the living.
const (
	layerScenery = iota // It blocks sight, blows and the camera.
	layerHero
	layerEnemy
	layerCorpse
	layerProp
)

// chestHeight is how far above their feet fighters see and strike from, in metres.
const chestHeight = 1.3

// flat returns a vector without its height.
func flat(v vec) vec { return vec{v[0], 0, v[2]} }

// yawOf returns the turn about +Y that makes an object look along a direction.
func yawOf(direction vec) float32 {
	return float32(math.Atan2(float64(-direction[0]), float64(-direction[2])))
}

// wrapAngle returns the same angle between -pi and pi.
func wrapAngle(angle float32) float32 { return float32(math.Remainder(float64(angle), 2*math.Pi)) }

// turnTowards turns an upright object to look along a direction, by at most an angle.
func turnTowards(t *facade.Transform, direction vec, most float32) {
	yaw := yawOf(t.GetLook())
	turn := mgl32.Clamp(wrapAngle(yawOf(direction)-yaw), -most, most)
	t.SetRotation(mgl32.QuatRotate(yaw+turn, up))
}

// inSight reports whether two who stand at these places are within a distance, with no scenery between them.
func inSight(scene *facade.Scene, from, to vec, distance float32) bool {
	line := to.Sub(from)
	if line.Len() > distance {
		return false
	}
	_, blocked := scene.Raycast(from.Add(up.Mul(chestHeight)), line, line.Len(), facade.InLayers(layerScenery))
	return !blocked
}

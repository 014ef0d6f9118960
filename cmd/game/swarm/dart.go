package swarm

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
)

const (
	laneWidth  = 3.5 // metres; neighbouring lanes run opposite ways
	fearRadius = 4
	fleeSpeed  = 16
	homingRate = 0.8
)

// Dart circles the field in its lane, and gets out of the hero's way.
type Dart struct {
	facade.MonoBehaviour
	Hero  *Hero
	Phase float32 // from 0 to 1, to tell darts apart

	laneRadius, speed float32
}

// Init picks the dart's lane, speed and colour from where it stands.
func (d *Dart) Init() {
	d.laneRadius = d.GetTransform().GetPosition().Len()
	d.speed = 1.5 + 2*d.Phase
	lane := int(d.laneRadius / laneWidth)
	if lane%2 == 1 {
		d.speed = -d.speed
	}
	renderer := facade.NewMeshRenderer(dartMesh, nil)
	renderer.SetCastShadows(false) // they would halve the frame rate without a graphics card
	renderer.SetColor(rainbow(0.55 + 0.09*float64(lane) + 0.06*float64(d.Phase)))
	d.GetGameObject().AddComponent(renderer)
	d.GetGameObject().SetType(typeDart)
	d.GetTransform().Translate(up.Mul(0.1 + 0.5*d.Phase))
}

// Update flies on.
func (d *Dart) Update() {
	t := d.GetTransform()
	p := t.GetPosition()
	distance := max(length(p[0], p[2]), 0.01)
	outX := p[0] / distance
	outZ := p[2] / distance
	homing := homingRate * (d.laneRadius - distance)
	vx := -outZ*d.speed + outX*homing
	vz := outX*d.speed + outZ*homing

	awayX := p[0] - d.Hero.position[0]
	awayZ := p[2] - d.Hero.position[2]
	gap := length(awayX, awayZ)
	if gap < fearRadius && gap > 0 {
		push := fleeSpeed * (1 - gap/fearRadius) / gap
		vx += awayX * push
		vz += awayZ * push
	}
	t.Translate(mgl32.Vec3{vx * d.DeltaTime(), 0, vz * d.DeltaTime()})
	t.SetRotation(lookRotation(vx, vz))
}

package physics

import (
	"math/rand/v2"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
)

const (
	stepTime  = 20 * time.Millisecond
	friction  = 0.6
	gravity   = -9.81
	rayLength = 200 // metres
)

var (
	upright = mgl32.QuatIdent()
	up      = mgl32.Vec3{0, 1, 0}
	down    = mgl32.Vec3{0, -1, 0}
)

// scene is written once, and given to both engines.
type scene struct {
	gravity float32
	meshes  []*asset.Mesh
	things  []thing
	joints  []joint
	// A scene with rays is not simulated. Its step is to cast each of them once.
	rays []ray
}

// form is the kind of a thing's shape. testdata/protocol.h has the same list.
type form int

const (
	formBox form = iota
	formSphere
	formCapsule
	formHull
	formMesh
)

// thing is a body, or scenery if it has no mass.
type thing struct {
	form form
	// A hull or a mesh has an index in the scene's meshes. The other forms fill a box of a size.
	mesh               int
	size               mgl32.Vec3
	mass               float32
	position, velocity mgl32.Vec3
	rotation           mgl32.Quat
}

// joint is a hinge or a ball joint between two things, which then do not collide.
type joint struct {
	hinge         bool
	parent, child int
	// The anchor and the axis are in the child's space.
	anchor, axis mgl32.Vec3
	// The child turns about the axis from lower to upper. A ball joint's axis swings by up to cone. All are in radians.
	lower, upper, cone float32
}

type ray struct{ origin, direction mgl32.Vec3 }

// contender is an engine with a scene in it.
type contender interface {
	run(steps int) time.Duration
	// states has an entry for each of the scene's things, and hits for each of its rays.
	states() []state
	hits() []hit
}

type state struct {
	position, velocity mgl32.Vec3
	rotation           mgl32.Quat
}

// hit is zero for a miss.
type hit struct {
	distance float32
	normal   mgl32.Vec3
}

func randomNormals(random *rand.Rand) mgl32.Vec3 {
	return mgl32.Vec3{float32(random.NormFloat64()), float32(random.NormFloat64()), float32(random.NormFloat64())}
}

func randomDirection(random *rand.Rand) mgl32.Vec3 {
	return randomNormals(random).Normalize()
}

func randomRotation(random *rand.Rand) mgl32.Quat {
	return mgl32.Quat{W: float32(random.NormFloat64()), V: randomNormals(random)}.Normalize()
}

func randomBetween(random *rand.Rand, low, high float32) float32 {
	return low + (high-low)*random.Float32()
}

package nav

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/spatial"
)

// storedWalk is an agent's path and steering in a scene file. Its points are X and Z.
type storedWalk struct {
	Position, Goal, PlannedGoal mgl32.Vec2
	Corners                     []mgl32.Vec2
	NextCorner, FramesToCheck   uint8
	Velocity                    mgl32.Vec3
	StuckAt                     mgl32.Vec2
	StuckStride, CrowdedTime    float32
	// Rechecking says that an agent that has Arrived has been given the same order again.
	Arrived, Rechecking  bool
	NeedsGoal, NeedsPath bool
	// Checksum covers both the ground and the route, so the agent plans again if either has been edited.
	Checksum uint64
	Mesh     *storedMeshWalk
}

// storedMeshWalk is what an agent on a mesh has besides.
type storedMeshWalk struct {
	Height, GoalHeight, PlannedHeight float32
	CornerHeights                     []float32
	// LinkStarts has a bit for each corner at which a link starts.
	LinkStarts uint16
	// LinkEnd is set while the agent is on a link.
	LinkEnd *mgl32.Vec3
}

func storeMeshWalk(a *Agent) *storedMeshWalk {
	walk := &storedMeshWalk{Height: a.height, GoalHeight: a.goalHeight, PlannedHeight: a.plannedHeight, LinkStarts: a.linkStarts}
	walk.CornerHeights = append(walk.CornerHeights, a.cornerHeights[:a.cornerCount]...)
	if a.onLink {
		walk.LinkEnd = new(a.linkEnd)
	}
	return walk
}

// restore takes an agent that has been given its corners.
func (w *storedMeshWalk) restore(a *Agent) error {
	a.meshWalk = meshWalk{onMesh: true, polygon: none, goalHeight: w.GoalHeight, plannedHeight: w.PlannedHeight}
	a.height = w.Height
	copy(a.cornerHeights[:], w.CornerHeights)
	a.linkStarts = w.LinkStarts
	if w.LinkEnd != nil {
		a.onLink = true
		a.linkEnd = *w.LinkEnd
	}
	numbers := slices.Concat(w.CornerHeights, a.linkEnd[:], []float32{w.Height, w.GoalHeight, w.PlannedHeight})
	isTooFar := func(x float32) bool { return !(abs(x) <= 1e9) }
	if slices.ContainsFunc(numbers, isTooFar) || len(w.CornerHeights) != int(a.cornerCount) || w.LinkStarts>>(maxCorners-1) != 0 {
		return errors.New("the Walk's Mesh is out of range, or does not fit its Corners; take the Walk out")
	}
	return nil
}

func storeWalk(a *Agent) *storedWalk {
	walk := &storedWalk{
		Position:      a.position.vec2(),
		Goal:          a.goal.vec2(),
		PlannedGoal:   a.plannedGoal.vec2(),
		NextCorner:    a.nextCorner,
		FramesToCheck: a.framesToCheck,
		Velocity:      a.velocity,
		StuckAt:       a.stuckAt.vec2(),
		StuckStride:   a.stuckStride,
		CrowdedTime:   a.crowdedTime,
		Arrived:       a.arrived,
		Rechecking:    a.arrived && a.going,
		NeedsGoal:     a.needsGoal,
		NeedsPath:     a.needsPath,
		Checksum:      a.checksum ^ a.routeChecksum(),
	}
	for _, corner := range a.corners[:a.cornerCount] {
		walk.Corners = append(walk.Corners, corner.vec2())
	}
	if a.onMesh {
		walk.Mesh = storeMeshWalk(a)
	}
	return walk
}

// restore takes an agent that has been given its destination.
func (w *storedWalk) restore(a *Agent) error {
	if len(w.Corners) > maxCorners || int(w.NextCorner) > len(w.Corners) {
		return fmt.Errorf("the Walk is at corner %d of %d; give at most %d, or take the Walk out", w.NextCorner, len(w.Corners), maxCorners)
	}
	points := append([]mgl32.Vec2{w.Position, w.Goal, w.PlannedGoal, w.StuckAt}, w.Corners...)
	isTooFar := func(p mgl32.Vec2) bool { return pointOf(p).clamped() != pointOf(p) }
	if slices.ContainsFunc(points, isTooFar) || !spatial.FiniteVector(w.Velocity) || !spatial.Finite(w.StuckStride, w.CrowdedTime, 0) {
		return errors.New("the Walk has a number that is out of range; take the Walk out")
	}
	a.position = pointOf(w.Position)
	a.height = float32(math.NaN())
	a.goal = pointOf(w.Goal)
	a.plannedGoal = pointOf(w.PlannedGoal)
	for i, corner := range w.Corners {
		a.corners[i] = pointOf(corner)
	}
	a.cornerCount = uint8(len(w.Corners))
	a.nextCorner = w.NextCorner
	a.framesToCheck = w.FramesToCheck
	a.velocity = w.Velocity
	a.stuckAt = pointOf(w.StuckAt)
	a.stuckStride = w.StuckStride
	a.crowdedTime = w.CrowdedTime
	a.arrived = w.Arrived && !a.going
	a.going = a.going || a.arrived && w.Rechecking
	a.needsGoal = w.NeedsGoal
	a.needsPath = w.NeedsPath
	if w.Mesh != nil {
		if err := w.Mesh.restore(a); err != nil {
			return err
		}
	}
	a.checksum = w.Checksum ^ a.routeChecksum()
	return nil
}

// routeChecksum returns a hash of all that a step takes to lie on the ground without looking.
func (a *Agent) routeChecksum() uint64 {
	var numbers []float32
	for _, p := range append([]point{flat(a.requested), a.position, a.goal}, a.corners[:a.cornerCount]...) {
		// Adding 0 drops the sign of a zero, which a file does not always keep.
		numbers = append(numbers, p.x+0, p.z+0)
	}
	if a.onMesh {
		numbers = append(numbers, a.requested[1]+0)
	}
	hash := fnv.New64a()
	// Neither of these can fail.
	_ = binary.Write(hash, binary.LittleEndian, numbers)
	_ = binary.Write(hash, binary.LittleEndian, []bool{a.going, a.needsGoal, a.needsPath})
	return hash.Sum64()
}

func (p point) vec2() mgl32.Vec2 { return mgl32.Vec2{p.x, p.z} }
func pointOf(v mgl32.Vec2) point { return point{v[0], v[1]} }

package transform

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
)

// A big table's matrices are placed along with its velocities, which must hide no other change of the same frame.
func TestMovingABigTableLosesNoOtherChange(t *testing.T) {
	w := ecs.NewWorld()
	tree := TreeOf(w)
	e := w.SpawnN(blockRows+3, Position{}, Rotation{W: 1}, Velocity{1, 2, 3}, WorldMatrix{})[5]
	var kept *Position
	nothing := func() {}
	// Each frame has a change before ApplyVelocities, and one after it.
	for i, frame := range [][2]func(){
		{nothing, nothing},
		{nothing, nothing},
		{func() { ecs.Set(w, e, Rotation(mgl32.QuatRotate(1, mgl32.Vec3{0, 1, 0}))) }, nothing},
		{nothing, func() { ecs.Set(w, e, Rotation{W: 1}) }},
		{nothing, func() { ecs.Get[Position](w, e)[0] = 50 }},
		{func() { kept = ecs.Get[Position](w, e) }, func() { kept[1] = 70 }},
		{nothing, nothing},
	} {
		frame[0]()
		tree.ApplyVelocities(0.5)
		frame[1]()
		tree.UpdateMatrices()
		expect.Equal(t, []any{i, *ecs.Read[WorldMatrix](w).Of(e)}, []any{i, tree.WorldMatrix(e)})
	}
}

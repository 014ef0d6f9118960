package culling

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/internal/testutil/expect"
)

// numbers gives mostly ordinary numbers, and now and then one that is hard on arithmetic.
type numbers struct{ *rand.Rand }

func newNumbers() numbers { return numbers{rand.New(rand.NewPCG(1, 2))} }

func (n numbers) next(reach float32) float32 {
	hard := []float64{0, math.Copysign(0, -1), 1e-40, 3e38, -3e38, math.Inf(1), math.NaN()}
	if i := n.IntN(60 * len(hard)); i < len(hard) {
		return float32(hard[i])
	}
	return reach * (2*n.Float32() - 1)
}

func (n numbers) vector(reach float32) mgl32.Vec3 {
	return mgl32.Vec3{n.next(reach), n.next(reach), n.next(reach)}
}

func (n numbers) box() Box {
	return Box{Center: n.vector(10), HalfSize: mgl32.Vec3{Abs(n.next(2)), Abs(n.next(2)), Abs(n.next(2))}}
}

func TestVectorKernelsTestAndEncloseAsThePortableOnes(t *testing.T) {
	n := newNumbers()
	var met, contained int
	for range 500 {
		f := NewFrustum(Lens{Rise: 1, Aspect: 1.5, Near: 0.1, Far: 12}, n.vector(3), spatial.AxisAngle(n.vector(1), 2))
		boxes := make([]Box, 100)
		for i := range boxes {
			boxes[i] = n.box()
		}
		var indices Indices
		for lane := range indices {
			indices[lane] = n.Int32N(100)
		}
		lanes := Lanes(n.Uint64() >> n.IntN(65))

		meeting := f.Meeting(false, boxes, &indices, lanes)
		containing := f.Containing(false, boxes, &indices, lanes)
		expect.Equal(t, f.Meeting(true, boxes, &indices, lanes), meeting)
		expect.Equal(t, f.Containing(true, boxes, &indices, lanes), containing)
		expect.Equal(t, fmt.Sprint(Enclose(true, boxes, &indices, lanes)), fmt.Sprint(Enclose(false, boxes, &indices, lanes)))
		expect.Equal(t, containing&^meeting, 0)
		met += meeting.Len()
		contained += containing.Len()
	}
	expect.Between(t, contained, 100, met-100)
}

func TestVectorKernelPlacesAsThePortableOne(t *testing.T) {
	n := newNumbers()
	for count := range LaneCount + 1 {
		p := Placer{Fences: []Box{Everywhere, {Center: mgl32.Vec3{1, 2, 3}, HalfSize: mgl32.Vec3{19, 20, 21}}}}
		var indices []int32
		for i, shape := range n.Perm(count) {
			p.Shapes = append(p.Shapes, Shape{Box: n.box(), Margin: float32(i % 3), Mirrored: i%2 == 0})
			p.Matrices = append(p.Matrices, new(mgl32.Mat3x4FromCols(n.vector(2), n.vector(2), n.vector(2), n.vector(9))))
			p.ShapeOf = append(p.ShapeOf, int32(shape))
			p.Slots = append(p.Slots, n.Int32N(2*LaneCount))
			indices = append(indices, int32(count-1-i))
		}
		place := func(vector bool) string {
			p.Boxes = make([]Box, count)
			mirrored, escaped := p.PlaceAll(vector, indices)
			results := fmt.Sprintf("%b %b %v", mirrored, escaped, p.Boxes)
			for i := range count {
				results += fmt.Sprintln(p.Shapes[i].Place(vector, &p.Boxes[i], p.Matrices[i]))
			}
			return results + fmt.Sprint(p.Boxes)
		}
		expect.Equal(t, place(true), place(false))
	}
}

func TestNothingEnclosedMeetsNoFrustum(t *testing.T) {
	f := NewFrustum(Lens{HalfHeight: 1, Aspect: 1, Near: -1, Far: 1}, mgl32.Vec3{}, mgl32.QuatIdent())
	f.RemoveNearPlane()
	boxes := []Box{Enclose(true, nil, &InOrder, 0), {Center: mgl32.Vec3{9, 9, 9}}}
	expect.Equal(t, f.Meeting(true, boxes, &InOrder, 3), 0)
	expect.Equal(t, Enclose(true, boxes, &InOrder, 3).Center, boxes[1].Center)
}

func TestSortedBoxesLieTogetherDespiteOnesFarAway(t *testing.T) {
	const side = 128
	var boxes []Box
	for _, i := range newNumbers().Perm(side * side) {
		boxes = append(boxes, Box{Center: mgl32.Vec3{float32(i % side), 0, float32(i / side)}})
	}
	boxes = append(boxes, slices.Repeat([]Box{{Center: mgl32.Vec3{3e38, 0, 0}}, {Center: mgl32.Vec3{1e9, 0, 0}}}, 100)...)
	var indices []int32
	for i := range boxes {
		indices = append(indices, int32(i))
	}
	sorted := slices.Clone(indices)
	new(Sorter).Sort(boxes, sorted)

	expect.Equal(t, slices.Sorted(slices.Values(sorted)), indices)
	for run := range slices.Chunk(sorted[:side*side], LaneCount) {
		expect.Less(t, Enclose(true, boxes, (*Indices)(run), FirstLanes(LaneCount)).HalfSize.Len(), 5)
	}
}

func TestGatheringChangesOnlyTheMatricesThatDiffer(t *testing.T) {
	type element struct {
		matrix mgl32.Mat3x4
		after  int32
	}
	for _, vector := range []bool{false, true} {
		// Lane i differs in its number i, lane 12 in none, and lane 13 has no matrix. Lane 14 is not asked for.
		to := slices.Repeat([]element{{after: 7}}, 15)
		want := slices.Clone(to)
		from := make([]*mgl32.Mat3x4, 15)
		for i := range 12 {
			want[i].matrix[i] = 1
			from[i] = &want[i].matrix
		}
		from[12] = new(mgl32.Mat3x4)
		from[14] = from[0]
		expect.Equal(t, GatherMatrices(vector, to, from, InOrder[:], FirstLanes(14)), FirstLanes(12))
		expect.Equal(t, to, want)
	}
}

package transform

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"pgregory.net/rapid"
)

func TestNeighboursAgreeWithASearchOfEveryEntity(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		w, tree := newTree()
		// Quarters are exact, so many points lie on a cell's edge or the sphere's.
		point := func() (p mgl32.Vec3) {
			for axis := range p {
				p[axis] = float32(rapid.IntRange(-20, 20).Draw(t, "quarters")) / 4
			}
			return p
		}
		var all []ecs.Entity
		for i := range rapid.IntRange(0, 120).Draw(t, "count") {
			all = append(all, w.Spawn(Position(point()), Layer(0)))
			if i%10 == 9 {
				expect.NoError(t, tree.SetParentLocal(all[i], all[i-1]))
			}
		}
		w.Spawn(Position{})
		w.Spawn(Position{}, Layer(0), ecs.Inactive{})
		w.Spawn(Position{float32(math.NaN())}, Layer(0))
		near := NewNeighbours(w, rapid.SampledFrom([]float32{1e-30, 0.25, 1, 3, 1e30}).Draw(t, "cell"), ecs.With[Layer](w))
		near.Update()

		for range 10 {
			centre := point()
			radius := rapid.SampledFrom([]float32{0, 0.5, 1.25, 3, 50, float32(math.Inf(1))}).Draw(t, "radius")
			squared := func(e ecs.Entity) float32 { return tree.WorldPosition(e).Sub(centre).LenSqr() }
			var got, want []ecs.Entity
			var nearest ecs.Entity
			for _, e := range all {
				if squared(e) > radius*radius {
					continue
				}
				want = append(want, e)
				if e != all[0] && (nearest == 0 || squared(e) < squared(nearest)) {
					nearest = e
				}
			}
			for other := range near.Within(centre, radius) {
				expect.Same(t, other.DistanceSquared, squared(other.Entity))
				got = append(got, other.Entity)
			}
			slices.Sort(got)
			expect.Equal(t, got, want)
			if len(all) > 0 {
				found, _ := near.Nearest(centre, radius, all[0])
				expect.Same(t, found.Entity, nearest)
			}
		}
	})
}

func TestNeighboursAllocateNothingAndSayWhatIsMissing(t *testing.T) {
	w, _ := newTree()
	for i := range 1000 {
		w.Spawn(Position{float32(i)})
	}
	near := NewNeighbours(w, 2)
	expect.Panic(t, func() { near.Nearest(mgl32.Vec3{}, 1, 0) }, "before its first Update")
	expect.Panic(t, func() { NewNeighbours(w, 0) }, "cell size is 0")
	found := 0
	expect.NoAllocations(t, 10, func() {
		near.Update()
		found = 0
		for range near.Within(mgl32.Vec3{500}, 2) {
			found++
		}
	})
	expect.Equal(t, found, 5)
}

package transform

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"pgregory.net/rapid"
)

// forest is a hierarchy kept in plain maps, beside the real one.
type forest struct {
	w       *ecs.World
	tree    *Tree
	live    []ecs.Entity
	parents map[ecs.Entity]ecs.Entity
	off     map[ecs.Entity]bool
}

type (
	red  struct{}
	blue struct{}
)

func drawVector(t *rapid.T) (v mgl32.Vec3) {
	for i := range v {
		v[i] = float32(rapid.IntRange(-6, 6).Draw(t, "quarters")) / 4
	}
	return v
}

// anyUp reports whether the test holds for e or an ancestor.
func (f *forest) anyUp(e ecs.Entity, test func(ecs.Entity) bool) bool {
	return e != 0 && (test(e) || f.anyUp(f.parents[e], test))
}

func (f *forest) within(root, e ecs.Entity) bool {
	return f.anyUp(e, func(above ecs.Entity) bool { return above == root })
}

func (f *forest) step(t *rapid.T) {
	for len(f.live) < 12 {
		f.live = append(f.live, f.w.Spawn(Position(drawVector(t)), WorldMatrix{}))
	}
	e := rapid.SampledFrom(f.live).Draw(t, "entity")
	switch rapid.IntRange(0, 12).Draw(t, "operation") {
	case 0:
		ecs.Set(f.w, e, Rotation(spatial.AxisAngle(drawVector(t), 1)))
	case 1:
		ecs.Set(f.w, e, Scale(drawVector(t)))
	case 2:
		setTag[red](f.w, e, rapid.Bool().Draw(t, "red"))
		setTag[blue](f.w, e, rapid.Bool().Draw(t, "blue"))
	case 3:
		rapid.SampledFrom([]func(*ecs.World, ecs.Entity){
			ecs.Remove[Position], ecs.Remove[Rotation], ecs.Remove[Scale], ecs.Remove[WorldMatrix],
		}).Draw(t, "remove")(f.w, e)
	case 4:
		f.off[e] = !f.off[e]
		f.tree.SetActive(e, !f.off[e])
	case 5:
		f.w.Despawn(e)
		f.live = slices.DeleteFunc(f.live, func(other ecs.Entity) bool { return f.within(e, other) })
	case 6, 7:
		ecs.Set(f.w, e, Position(drawVector(t)))
	default:
		parent := rapid.SampledFrom(append(slices.Clone(f.live), 0)).Draw(t, "parent")
		err := f.tree.SetParentLocal(e, parent)
		expect.Equal(t, err != nil, f.within(e, parent))
		if err == nil {
			f.parents[e] = parent
		}
	}
}

func (f *forest) recompute(e ecs.Entity) mgl32.Mat4 {
	if e == 0 {
		return mgl32.Ident4()
	}
	pose := f.tree.LocalPose(e)
	translation := mgl32.Translate3D(pose.Position.Elem())
	scale := mgl32.Scale3D(pose.Scale.Elem())
	return f.recompute(f.parents[e]).Mul4(translation).Mul4(pose.Rotation.Mat4()).Mul4(scale)
}

func (f *forest) checkShape(t *rapid.T) {
	expect.Equal(t, f.w.Len(), len(f.live))
	for _, e := range f.live {
		expect.Equal(t, f.tree.Parent(e), f.parents[e])
		expect.Equal(t, f.tree.Active(e), !f.off[e])
		expect.Equal(t, ecs.Has[ecs.Inactive](f.w, e), f.anyUp(e, func(above ecs.Entity) bool { return f.off[above] }))
		for _, other := range f.live {
			expect.Same(t, slices.Contains(f.tree.AppendChildren(nil, e), other), f.parents[other] == e)
			expect.Same(t, slices.Contains(subtree(f.tree, e), other), f.within(e, other))
		}
	}
}

func TestIncrementalMatricesAgreeWithAFullRecomputation(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		w, tree := newTree()
		f := &forest{w: w, tree: tree, parents: map[ecs.Entity]ecs.Entity{}, off: map[ecs.Entity]bool{}}
		matrices := ecs.Read[WorldMatrix](w)
		change := func() {
			for range rapid.IntRange(1, 3).Draw(t, "steps") {
				f.step(t)
			}
			f.checkShape(t)
		}
		for range 40 {
			if rapid.Bool().Draw(t, "deferred") {
				w.Defer(change)
			} else {
				change()
			}
			expect.NoError(t, checkHierarchy(w))
			tree.UpdateMatrices()
			for _, e := range f.live {
				got := tree.WorldMatrix(e).Mat4()
				want := f.recompute(e)
				expect.Near(t, got[:], want[:], 1e-3)
				if stored := matrices.Of(e); stored != nil {
					expect.Same(t, stored.Mat4(), got)
				}
			}
		}
	})
}

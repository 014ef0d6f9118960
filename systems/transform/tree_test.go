package transform

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
)

var quarterTurn = Rotation(mgl32.QuatRotate(math.Pi/2, mgl32.Vec3{0, 1, 0}))

func newTree(options ...ecs.Option) (*ecs.World, *Tree) {
	w := ecs.NewWorld(options...)
	return w, TreeOf(w)
}

func chain(t *testing.T, tree *Tree, entities ...ecs.Entity) {
	for i := 1; i < len(entities); i++ {
		expect.NoError(t, tree.SetParentLocal(entities[i], entities[i-1]))
	}
}

func subtree(tree *Tree, root ecs.Entity) (members []ecs.Entity) {
	tree.Walk(root, func(e ecs.Entity) bool {
		members = append(members, e)
		return true
	})
	return members
}

func expectAt(t *testing.T, got, want mgl32.Vec3) {
	t.Helper()
	expect.Near(t, got[:], want[:], 1e-5)
}

func TestGrandchildFollowsItsRoot(t *testing.T) {
	w, tree := newTree()
	root := w.Spawn(Position{})
	child := w.Spawn(Position{1, 0, 0}, Scale{2, 2, 2})
	grandchild := w.Spawn(Position{1, 0, 0})
	chain(t, tree, root, child, grandchild)
	tree.UpdateMatrices()

	ecs.Set(w, root, Position{0, 5, 0})
	ecs.Set(w, root, quarterTurn)
	expectAt(t, tree.WorldPose(grandchild).Position, mgl32.Vec3{0, 5, -3})
	tree.UpdateMatrices()
	expectAt(t, ecs.Get[WorldMatrix](w, grandchild).Position(), mgl32.Vec3{0, 5, -3})
}

func TestSetParentKeepsTheWorldMatrix(t *testing.T) {
	for _, scale := range []Scale{{2, 2, 2}, {-3, 3, 3}, {-1, -1, 1}} {
		w, tree := newTree()
		parent := w.Spawn(Position{1, 2, 3}, quarterTurn, scale)
		child := w.Spawn(Position{4, 5, 6}, Rotation(mgl32.QuatRotate(1, mgl32.Vec3{0.6, 0, 0.8})), Scale{1, 2, 3})
		want := tree.WorldMatrix(child)
		for _, to := range []ecs.Entity{parent, 0} {
			expect.NoError(t, tree.SetParent(child, to))
			got := tree.WorldMatrix(child)
			expect.Near(t, got[:], want[:], 1e-5)
		}
	}
}

func TestWorldScaleFollowsTheChildsAxes(t *testing.T) {
	w, tree := newTree()
	parent := w.Spawn(Scale{2, 1, 1})
	child := w.Spawn(quarterTurn)
	chain(t, tree, parent, child)
	expectAt(t, tree.WorldPose(child).Scale, mgl32.Vec3{1, 1, 2})
	expectAt(t, tree.LocalScale(child, mgl32.Vec3{4, 4, 4}), mgl32.Vec3{4, 4, 2})
}

func TestRefusedParentsChangeNothing(t *testing.T) {
	w, tree := newTree()
	a := w.Spawn()
	b := w.Spawn()
	c := w.Spawn(Position{1, 2, 3})
	flat := w.Spawn(Scale{1, 0, 1})
	dead := w.Spawn()
	w.Despawn(dead)
	chain(t, tree, a, b, c)
	expect.Same(t, tree.SetParent(a, c), ErrCycle)
	expect.Same(t, tree.SetParentLocal(c, c), ErrCycle)
	expect.Same(t, tree.SetParent(c, dead), ErrDead)
	expect.Same(t, tree.SetParent(dead, c), ErrDead)
	expect.Same(t, tree.SetParent(c, flat), ErrPose)
	expect.Equal(t, subtree(tree, a), []ecs.Entity{a, b, c})
	expect.Equal(t, tree.LocalPose(c).Position, mgl32.Vec3{1, 2, 3})
}

func TestChainOfAHundredThousand(t *testing.T) {
	const depth = 100_000
	for _, rowsRunUpward := range []bool{false, true} {
		w, tree := newTree()
		entities := w.SpawnN(depth, Position{1, 0, 0})
		if rowsRunUpward {
			slices.Reverse(entities)
		}
		chain(t, tree, entities...)
		root := entities[0]
		leaf := entities[depth-1]
		for _, y := range []float32{0, 7} {
			ecs.Get[Position](w, root)[1] = y
			tree.UpdateMatrices()
			expect.Equal(t, ecs.Get[WorldMatrix](w, leaf).Position(), mgl32.Vec3{depth, y, 0})
		}
		expect.Equal(t, tree.WorldPose(leaf).Position, mgl32.Vec3{depth, 7, 0})
		expect.Same(t, tree.SetParent(root, leaf), ErrCycle)
		tree.SetActive(root, false)
		expect.Equal(t, w.Query().Count(), 0)
		w.Despawn(root)
		expect.Equal(t, w.Len(), 0)
	}
}

func TestOnlyWhatChangedIsWritten(t *testing.T) {
	w, tree := newTree()
	type other struct{}
	still := w.Spawn(Position{})
	stillChild := w.Spawn(Position{})
	moving := w.Spawn(Position{}, other{})
	movingChild := w.Spawn(Position{}, other{})
	chain(t, tree, still, stillChild)
	chain(t, tree, moving, movingChild)
	changed := w.Query(ecs.Changed[WorldMatrix](w))
	update := func() (written []ecs.Entity) {
		tree.UpdateMatrices()
		for table := range changed.Tables() {
			written = append(written, table.Entities()...)
		}
		return written
	}
	expect.Equal(t, len(update()), 4)
	expect.Equal(t, update(), nil)
	ecs.Set(w, moving, Position{1, 0, 0})
	expect.Equal(t, update(), []ecs.Entity{moving, movingChild})
}

func TestResultsDoNotDependOnWorkersOrKernels(t *testing.T) {
	run := func(workers int, vector bool) (matrices []WorldMatrix) {
		w, tree := newTree(ecs.WithWorkers(workers))
		tree.UseVectorKernels(vector)
		entities := w.SpawnN(parallelRows+13, Position{}, Velocity{}, quarterTurn, WorldMatrix{})
		for i, e := range entities {
			ecs.Set(w, e, Velocity{float32(i), 0.1, -3})
		}
		for range 2 {
			tree.ApplyVelocities(0.25)
			tree.UpdateMatrices()
		}
		for _, e := range entities {
			matrices = append(matrices, *ecs.Get[WorldMatrix](w, e))
		}
		return matrices
	}
	want := run(1, false)
	expect.Equal(t, want[parallelRows+12].Position(), mgl32.Vec3{(parallelRows + 12) / 2, 0.05, -1.5})
	for i, got := range run(8, true) {
		expect.Same(t, got, want[i])
	}
}

func TestInactiveEntitiesStayPut(t *testing.T) {
	w, tree := newTree()
	e := w.Spawn(Position{}, Velocity{1, 0, 0})
	tree.SetActive(e, false)
	tree.ApplyVelocities(1)
	expect.Equal(t, *ecs.Get[Position](w, e), Position{})
}

func TestGrowingChainSeesEveryChangeToItsAncestors(t *testing.T) {
	w, tree := newTree()
	elsewhere := w.Spawn(Position{0, 0, 9})
	links := []ecs.Entity{w.Spawn(Position{})}

	for _, disturb := range []func(){
		func() {},
		func() { ecs.Get[Position](w, links[0])[1] = 3 },
		func() { ecs.Set(w, links[5], quarterTurn) },
		func() { ecs.Remove[Rotation](w, links[5]) },
		func() { chain(t, tree, elsewhere, links[9]) },
		func() { chain(t, tree, links[0], links[9]) },
	} {
		disturb()
		for range 2 * pathOnStack {
			want := Position{float32(len(links)), 1, 2}
			e := w.Spawn(want)
			expect.NoError(t, tree.SetParent(e, links[len(links)-1]))
			got := tree.WorldPose(e).Position
			expect.Near(t, got[:], want[:], 1e-2)
			links = append(links, e)
		}
	}
}

func TestFullTableLeavesThePoseAndTheParent(t *testing.T) {
	w, tree := newTree(ecs.WithColumnLimit(2 * 48))
	parent := w.Spawn(Position{10, 0, 0})
	for range 2 {
		expect.NoError(t, tree.SetParent(w.Spawn(Position{}), parent))
	}
	third := w.Spawn(Position{})
	expect.Panic(t, func() { _ = tree.SetParent(third, parent) }, "at most 2")
	expect.Equal(t, tree.Parent(third), 0)
	expect.Equal(t, tree.WorldPose(third).Position, mgl32.Vec3{})
}

func TestEntitySpawnedInactiveCanBeActivated(t *testing.T) {
	w, tree := newTree()
	e := w.Spawn(ecs.Inactive{})
	expect.Equal(t, tree.Active(e), false)
	chain(t, tree, w.Spawn(), e)
	expect.Equal(t, ecs.Has[ecs.Inactive](w, e), true)
	tree.SetActive(e, true)
	expect.Equal(t, ecs.Has[ecs.Inactive](w, e), false)
}

func TestAFewMoversChangeOnlyTheirOwnMatrices(t *testing.T) {
	w, tree := newTree()
	all := w.SpawnN(5000, Position{}, Rotation{W: 1}, WorldMatrix{})
	chain(t, tree, all[10], all[11])
	chain(t, tree, all[12], all[13])
	tree.UpdateMatrices()
	written := w.Query(ecs.Changed[WorldMatrix](w))
	written.Changes()

	// This write leaves no mark, so it would show only if the matrix were worked out again.
	*ecs.Read[Position](w).Of(all[101]) = Position{9, 9, 9}
	ecs.Set(w, all[100], Position{1, 2, 3})
	ecs.Set(w, all[4000], Rotation{V: mgl32.Vec3{0, 1, 0}})
	ecs.Set(w, all[10], Position{4, 0, 0})
	tree.UpdateMatrices()
	got := slices.Sorted(slices.Values(written.Changes().Changed))
	expect.Equal(t, got, []ecs.Entity{all[10], all[11], all[100], all[4000]})
	matrices := ecs.Read[WorldMatrix](w)
	for _, e := range got {
		expect.Equal(t, *matrices.Of(e), tree.WorldMatrix(e))
	}
	expectAt(t, matrices.Of(all[101]).Position(), mgl32.Vec3{})
}

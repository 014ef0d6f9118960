package transform

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/kernel"
)

// UpdateMatrices brings every WorldMatrix component up to date. An Engine calls it at the end of each frame.
// It does nothing for a table whose poses have not changed, and copies only positions if only they have.
func (t *Tree) UpdateMatrices() {
	u := &t.matrices
	for table := range u.roots.Tables() {
		changed, recompose := u.takeChanges(table)
		if !changed {
			continue
		}
		u.compose(table, kernel.Matrices(u.worldMatrix.In(table)), recompose)
		if u.branch.In(table) != nil {
			u.propagator.addDirty(table.Entities())
		}
	}
	for table := range u.children.Tables() {
		changed, recompose := u.takeChanges(table)
		if changed {
			u.compose(table, kernel.Matrices(u.localMatrix.In(table)), recompose)
			u.propagator.addDirty(table.Entities())
		}
	}
	for table := range u.bareBranches.Tables() {
		changed, _ := u.takeChanges(table)
		if changed {
			u.propagator.addDirty(table.Entities())
		}
	}
	u.propagator.run()

	// The writes above have marked their tables, and must not count as changes in the next frame.
	for table := range u.written.Tables() {
		u.basisWatch.Changed(table)
	}
}

// matrixUpdater composes the matrices of the tables whose poses have changed: world matrices for roots, and local ones for children.
type matrixUpdater struct {
	tree        *Tree
	worldMatrix ecs.Column[WorldMatrix]
	localMatrix ecs.Column[localMatrix]
	// These three only tell whether a table has the component, without marking it as changed.
	branch   ecs.Column[branch]
	anyWorld ecs.Column[WorldMatrix]
	anyLocal ecs.Column[localMatrix]

	roots         *ecs.Query
	children      *ecs.Query
	bareBranches  *ecs.Query // roots with children, whose WorldMatrix somebody has removed
	written       *ecs.Query
	positionWatch *ecs.Watch
	basisWatch    *ecs.Watch // watches all that can change a matrix's three axes
	splitter      splitter
	propagator    propagator

	// These describe the table that is being composed. A column that it lacks is nil.
	out               []mgl32.Mat3x4
	positions, scales []mgl32.Vec3
	rotations         []mgl32.Quat
	recompose         bool // the whole matrices are to be set, and not only their positions
}

// These stand in for missing columns. They are only read.
var (
	noPositions = make([]mgl32.Vec3, blockRows)
	noRotations = make([]mgl32.Quat, blockRows)
	noScales    = slices.Repeat([]mgl32.Vec3{unitScale}, blockRows)
)

func (u *matrixUpdater) init(t *Tree) {
	w := t.world
	u.tree = t
	u.worldMatrix = ecs.Write[WorldMatrix](w)
	u.localMatrix = ecs.Write[localMatrix](w)
	u.branch = ecs.Read[branch](w).Optional()
	u.anyWorld = ecs.Read[WorldMatrix](w).Optional()
	u.anyLocal = ecs.Read[localMatrix](w).Optional()

	isRoot := ecs.Without[localMatrix](w)
	u.roots = w.Query(isRoot, u.worldMatrix, ecs.IncludeInactive())
	u.bareBranches = w.Query(isRoot, ecs.Without[WorldMatrix](w), ecs.With[branch](w), ecs.IncludeInactive())
	u.children = w.Query(u.localMatrix, ecs.IncludeInactive())
	u.written = w.Query(ecs.Changed[WorldMatrix](w), ecs.IncludeInactive())

	u.positionWatch = w.Watch(t.positions)
	// World matrices that somebody else has marked as changed, as reparenting does, are composed afresh too.
	u.basisWatch = w.Watch(t.rotations, t.scales, u.worldMatrix)

	u.splitter.init(u.composeBlock)
	u.propagator.init(t)
}

// takeChanges reports whether the table's poses have changed since the last call, and whether more than their positions has.
func (u *matrixUpdater) takeChanges(table ecs.Table) (changed, recompose bool) {
	moved := u.positionWatch.Changed(table)
	recompose = u.basisWatch.Changed(table)
	return moved || recompose, recompose
}

// currentRootMatrices returns the world matrices of a large table of childless roots if they are up to date, and otherwise nil.
// ApplyVelocities then moves them in the same pass as the positions. A table whose poses have been taken for writing in this
// frame may yet be written to, so it is left to UpdateMatrices.
func (u *matrixUpdater) currentRootMatrices(table ecs.Table) []mgl32.Mat3x4 {
	if table.Len() < blockRows || u.anyWorld.In(table) == nil {
		return nil
	}
	if u.anyLocal.In(table) != nil || u.branch.In(table) != nil {
		return nil
	}

	// Asking resets the watches, so a change that is found has to be marked again for UpdateMatrices to see it.
	changed, recompose := u.takeChanges(table)
	switch {
	case recompose:
		u.worldMatrix.In(table) // Taking the column for writing marks it for basisWatch.
		return nil
	case changed:
		return nil // The caller is about to write the positions, which marks them for positionWatch.
	}
	return kernel.Matrices(u.worldMatrix.In(table))
}

// compose sets out from the table's poses.
func (u *matrixUpdater) compose(table ecs.Table, out []mgl32.Mat3x4, recompose bool) {
	t := u.tree
	u.out = out
	u.recompose = recompose
	u.positions = kernel.Vectors(t.positions.In(table))
	u.scales = kernel.Vectors(t.scales.In(table))
	u.rotations = kernel.Quaternions(t.rotations.In(table))
	u.splitter.run(t.world.Workers(), table.Len())
}

func (u *matrixUpdater) composeBlock(from, to int) {
	out := u.out[from:to]
	positions := blockOf(u.positions, noPositions, from, to)
	if !u.recompose {
		kernel.PlaceAll(out, positions)
		return
	}
	rotations := blockOf(u.rotations, noRotations, from, to)
	scales := blockOf(u.scales, noScales, from, to)
	kernel.ComposeAll(u.tree.vector, out, positions, rotations, scales)
}

func blockOf[T any](column, standIn []T, from, to int) []T {
	if column == nil {
		return standIn
	}
	return column[from:to]
}

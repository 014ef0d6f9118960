package transform

import (
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/kernel"
	"github.com/facet/facet/internal/values/rows"
)

// UpdateMatrices brings every WorldMatrix component up to date. An Engine calls it at the end of each frame.
// It takes time by the entities whose poses have changed, and in a table where only positions have, copies only those.
func (t *Tree) UpdateMatrices() {
	u := &t.matrices
	for table := range u.roots.Tables() {
		u.updateRoots(table)
	}
	if t.links.nodes.Len() == 0 {
		return
	}

	for table := range u.children.Tables() {
		u.updateChildren(table)
	}
	for table := range u.bareBranches.Tables() {
		u.propagator.addDirty(table, u.poses.ChangedRows(table))
	}
	if u.propagator.run() {
		// That has written the children's world matrices, which must not count as changes in the next frame.
		for table := range u.children.Tables() {
			u.skipChanges(table)
		}
	}
}

// matrixUpdater composes the matrices of the rows whose poses have changed: world matrices for roots, and local ones for children.
type matrixUpdater struct {
	tree        *Tree
	worldMatrix ecs.Column[WorldMatrix]
	localMatrix ecs.Column[localMatrix]
	// These three only tell whether a table has the component, without marking it as changed.
	branch   ecs.Column[branch]
	anyWorld ecs.Column[WorldMatrix]
	anyLocal ecs.Column[localMatrix]

	roots        *ecs.Query
	children     *ecs.Query
	bareBranches *ecs.Query // roots with children, whose WorldMatrix somebody has removed
	poses        *ecs.Watch
	splitter     splitter
	propagator   propagator

	// These describe the table that is being composed. A column that it lacks is nil.
	out               []mgl32.Mat3x4
	positions, scales []mgl32.Vec3
	rotations         []mgl32.Quat
	recompose         bool // the whole matrices are to be set, and not only their positions
}

// Once more than one row in denseShare has changed, a kernel over all rows is faster than picking those out.
const denseShare = rows.DenseShare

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

	// World matrices that somebody else has marked as changed, as reparenting does, are composed afresh too.
	u.poses = w.Watch(t.positions, t.rotations, t.scales, u.worldMatrix)

	// Only this package writes world matrices. Snapshots would otherwise go on copying those of children that have come to rest.
	rows.Open(w).PromiseNoKeptPointers(reflect.TypeFor[WorldMatrix]())

	u.splitter.init(u.composeBlock)
	u.propagator.init(t)
}

func (u *matrixUpdater) updateRoots(table ecs.Table) {
	rows := u.poses.ChangedRows(table)
	changed := rows.Len()
	if changed == 0 {
		return
	}
	u.recompose = !u.onlyMoved(rows)
	u.out = kernel.Matrices(u.worldMatrix.InRows(rows))
	u.compose(table, rows, changed)
	if u.branch.In(table) != nil {
		u.propagator.addDirty(table, rows)
	}
}

func (u *matrixUpdater) updateChildren(table ecs.Table) {
	rows := u.poses.ChangedRows(table)
	changed := rows.Len()
	if changed == 0 {
		return
	}
	u.recompose = !u.onlyMoved(rows)
	u.out = kernel.Matrices(u.localMatrix.InRows(rows))
	u.compose(table, rows, changed)
	u.propagator.addDirty(table, rows)
}

// onlyMoved reports that nothing but the rows' positions was written, so their matrices need only a new translation.
func (u *matrixUpdater) onlyMoved(changed ecs.RowSet) bool {
	return rows.Open(u.tree.world).OnlyWritten(changed, reflect.TypeFor[Position]())
}

// skipChanges forgets a table's changes, as its matrices are up to date.
func (u *matrixUpdater) skipChanges(table ecs.Table) { u.poses.ChangedRows(table) }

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
	// Asking takes the changed rows away, but the caller is about to write all positions, which marks them again.
	if rows := u.poses.ChangedRows(table); rows.Len() > 0 {
		if !u.onlyMoved(rows) {
			u.worldMatrix.In(table) // Taking the matrices for writing has them composed afresh.
		}
		return nil
	}
	return kernel.Matrices(u.worldMatrix.In(table))
}

// compose sets the changed rows of out from the table's poses.
func (u *matrixUpdater) compose(table ecs.Table, rows ecs.RowSet, changed int) {
	t := u.tree
	u.positions = kernel.Vectors(t.positions.In(table))
	if u.recompose {
		u.scales = kernel.Vectors(t.scales.In(table))
		u.rotations = kernel.Quaternions(t.rotations.In(table))
	}
	switch {
	case changed*denseShare > table.Len():
		u.splitter.run(t.world.Workers(), table.Len())
	case u.recompose:
		u.composeRows(rows)
	default:
		placeRows(u.out, u.positions, rows)
	}

	// The slices would keep the table's memory from being freed.
	u.out = nil
	u.positions = nil
	u.scales = nil
	u.rotations = nil
}

func (u *matrixUpdater) composeRows(rows ecs.RowSet) {
	for row := range rows.All() {
		position := rowOf(u.positions, noPositions, row)
		rotation := rowOf(u.rotations, noRotations, row)
		kernel.Compose(&u.out[row], position, rotation, rowOf(u.scales, noScales, row))
	}
}

func placeRows(out []mgl32.Mat3x4, positions []mgl32.Vec3, rows ecs.RowSet) {
	for row := range rows.All() {
		kernel.Place(&out[row], rowOf(positions, noPositions, row))
	}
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

func rowOf[T any](column, standIn []T, row int) *T {
	if column == nil {
		return &standIn[0]
	}
	return &column[row]
}

func blockOf[T any](column, standIn []T, from, to int) []T {
	if column == nil {
		return standIn
	}
	return column[from:to]
}

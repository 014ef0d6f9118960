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
		if turned, changed := u.changes(table); changed {
			u.compose(table, kernel.Matrices(u.worldMatrix.In(table)), turned)
			if u.branch.In(table) != nil {
				u.descent.add(table.Entities())
			}
		}
	}
	for table := range u.children.Tables() {
		if turned, changed := u.changes(table); changed {
			u.compose(table, kernel.Matrices(u.localMatrix.In(table)), turned)
			u.descent.add(table.Entities())
		}
	}
	for table := range u.bareBranches.Tables() {
		if _, changed := u.changes(table); changed {
			u.descent.add(table.Entities())
		}
	}
	u.descent.run()
	for table := range u.written.Tables() {
		u.turns.Changed(table) // our own writes are not news
	}
}

type matrixUpdater struct {
	tree        *Tree
	worldMatrix ecs.Column[WorldMatrix]
	localMatrix ecs.Column[localMatrix]
	branch      ecs.Column[branch]
	anyWorld    ecs.Column[WorldMatrix]
	anyLocal    ecs.Column[localMatrix]

	roots, children *ecs.Query
	bareBranches    *ecs.Query // parents whose WorldMatrix somebody removed
	written         *ecs.Query
	moves, turns    *ecs.Watch
	splitter        splitter
	descent         descent

	// The table in hand. A column that it lacks is nil.
	out               []mgl32.Mat3x4
	positions, scales []mgl32.Vec3
	rotations         []mgl32.Quat
	turned            bool
}

// Stand-ins for missing columns. They are only read.
var (
	noPositions = make([]mgl32.Vec3, blockRows)
	noRotations = make([]mgl32.Quat, blockRows)
	noScales    = slices.Repeat([]mgl32.Vec3{unitScale}, blockRows)
)

func (u *matrixUpdater) init(t *Tree) {
	w := t.world
	u.tree = t
	u.worldMatrix, u.localMatrix, u.branch = ecs.Write[WorldMatrix](w), ecs.Write[localMatrix](w), ecs.Read[branch](w).Optional()
	u.anyWorld, u.anyLocal = ecs.Read[WorldMatrix](w).Optional(), ecs.Read[localMatrix](w).Optional()
	isRoot := ecs.Without[localMatrix](w)
	u.roots = w.Query(isRoot, u.worldMatrix, ecs.IncludeInactive())
	u.bareBranches = w.Query(isRoot, ecs.Without[WorldMatrix](w), ecs.With[branch](w), ecs.IncludeInactive())
	u.children = w.Query(u.localMatrix, ecs.IncludeInactive())
	u.written = w.Query(ecs.Changed[WorldMatrix](w), ecs.IncludeInactive())
	// Matrices count as turned when somebody else marks them, as reparenting does.
	u.moves, u.turns = w.Watch(t.positions), w.Watch(t.rotations, t.scales, u.worldMatrix)
	u.splitter.init(u.composeBlock)
	u.descent.init(t)
}

// changes reports what is new in the table since the last call. Turned covers all but positions.
func (u *matrixUpdater) changes(table ecs.Table) (turned, changed bool) {
	moved := u.moves.Changed(table)
	turned = u.turns.Changed(table)
	return turned, moved || turned
}

// lend returns a table's world matrices if they are current and only a position decides each, and otherwise nil.
// If anything else has asked for a pose in this frame, it may have yet to write, and so the table waits for the frame's end.
func (u *matrixUpdater) lend(table ecs.Table) []mgl32.Mat3x4 {
	if table.Len() < blockRows || u.anyLocal.In(table) != nil || u.branch.In(table) != nil || u.anyWorld.In(table) == nil {
		return nil
	}
	turned, changed := u.changes(table)
	if changed && !turned {
		return nil // the mover marks positions again
	}
	if matrices := kernel.Matrices(u.worldMatrix.In(table)); !turned {
		return matrices
	}
	return nil // and marking the matrices has put back what was taken
}

func (u *matrixUpdater) compose(table ecs.Table, out []mgl32.Mat3x4, turned bool) {
	t := u.tree
	u.out = out
	u.turned = turned
	u.positions, u.scales = kernel.Vectors(t.positions.In(table)), kernel.Vectors(t.scales.In(table))
	u.rotations = kernel.Quaternions(t.rotations.In(table))
	u.splitter.run(t.world.Workers(), table.Len())
}

func (u *matrixUpdater) composeBlock(from, to int) {
	out := u.out[from:to]
	positions := blockOf(u.positions, noPositions, from, to)
	if u.turned {
		kernel.ComposeAll(u.tree.vector, out, positions, blockOf(u.rotations, noRotations, from, to), blockOf(u.scales, noScales, from, to))
	} else {
		kernel.PlaceAll(out, positions)
	}
}

func blockOf[T any](column, standIn []T, from, to int) []T {
	if column == nil {
		return standIn
	}
	return column[from:to]
}

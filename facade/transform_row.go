package facade

import (
	"encoding/binary"
	"reflect"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/internal/values/rows"
	"github.com/facet/facet/systems/transform"
)

// This file is the short path from a Transform to its row. All Transforms of a table share one poseTable,
// so that each needs only a row number of its own, and many fit in a cache line.

// poseTable is the pose columns of one table, for its roots or for its children. A column that it lacks is nil.
type poseTable struct {
	// These two are set only for roots, whose world and local poses are the same.
	worldPositions, worldRotations *rows.Column
	positions, rotations, scales   *rows.Column
	// waiting is set while scripts run on several workers, which must not share a word of marks. It has the poseParts written in each row.
	waiting []poseParts
	// held is the pose of a Transform that has no object. That has a poseTable to itself, with no column.
	held *transform.Pose
}

// poseParts is a set of a pose's components.
type poseParts = byte

const (
	positionPart poseParts = 1 << iota
	rotationPart
	scalePart
)

// tablePoses is the two poseTables of one table.
type tablePoses struct {
	roots, children poseTable
	waiting         []poseParts // It keeps the memory of theirs, which is all zero between uses.
}

func (s *Scene) posesOf(table uint32) *tablePoses {
	if int(table) >= len(s.poses) || s.poses[table] == nil {
		s.poses = grow.ToLen(s.poses, int(table)+1)
		s.poses[table] = &tablePoses{}
		s.poses[table].open(rows.Open(s.world), table)
	}
	return s.poses[table]
}

func (p *tablePoses) open(w rows.World, table uint32) {
	p.children = poseTable{
		positions: w.Column(table, reflect.TypeFor[transform.Position]()),
		rotations: w.Column(table, reflect.TypeFor[transform.Rotation]()),
		scales:    w.Column(table, reflect.TypeFor[transform.Scale]()),
	}
	p.roots = p.children
	p.roots.worldPositions = p.roots.positions
	p.roots.worldRotations = p.roots.rotations
}

// locate begins every call that has missed the short path, and opens that path for the next call.
// It returns a nil tree if t is not attached. It is not a method, for the reason given at sceneInternals.
func locate(t *Transform, call string) (*transform.Tree, ecs.Entity) {
	o := t.object
	if o == nil {
		return nil, 0
	}
	if t.table == nil {
		if !o.alive() {
			o.mustBeAlive("Transform." + call)
		}
		if o.scene.parallel.mayCache(o) {
			t.findRow()
		}
	}
	return treeOf(o.scene), o.entity
}

// findRow opens the short path, unless the row is waiting for a loop to end.
func (t *Transform) findRow() {
	o := t.object
	table, row, ok := rows.Open(o.scene.world).Locate(uint64(o.entity))
	if !ok {
		return
	}
	t.row = row
	if poses := o.scene.posesOf(table); treeOf(o.scene).Parent(o.entity) == 0 {
		t.table = &poses.roots
	} else {
		t.table = &poses.children
	}
}

// forgetRow drops what was known of the row, which has moved or gone.
func (t *Transform) forgetRow() { t.table = nil }

// vectorIn returns t's element of a column of positions or scales, and quaternionIn of one of rotations.
func (t *Transform) vectorIn(column *rows.Column) *mgl32.Vec3 {
	return (*mgl32.Vec3)(unsafe.Add(column.Base, uintptr(t.row)*unsafe.Sizeof(mgl32.Vec3{})))
}

func (t *Transform) quaternionIn(column *rows.Column) *mgl32.Quat {
	return (*mgl32.Quat)(unsafe.Add(column.Base, uintptr(t.row)*unsafe.Sizeof(mgl32.Quat{})))
}

// mark notes a write through the short path. It is quicker before the write than after, when Go would load the table again.
func (t *Transform) mark(column *rows.Column, part poseParts) {
	markWith(t, column, part, (*rows.Set).Add)
}

// markWith takes the last step as an argument, as the compiler then finds both small enough to inline.
func markWith(t *Transform, column *rows.Column, part poseParts, add func(*rows.Set, uint32)) {
	if t.table.waiting != nil {
		t.table.waiting[t.row] |= part
	} else {
		add(&column.Marks, t.row)
	}
}

// holdMarks has the marks of a table with so many rows wait for releaseMarks.
func (p *tablePoses) holdMarks(n int) {
	p.waiting = grow.ToLen(p.waiting, n+7)
	p.roots.waiting = p.waiting[:(n+7)&^7]
	p.children.waiting = p.roots.waiting
}

func (p *tablePoses) releaseMarks() {
	waiting := p.roots.waiting
	for from := 0; from < len(waiting); from += 64 {
		// Bit i of each part is for the row from+i.
		var positions, rotations, scales uint64
		for i := 0; i < 64 && from+i < len(waiting); i += 8 {
			if eight := binary.LittleEndian.Uint64(waiting[from+i:]); eight != 0 {
				positions |= lowBits(eight) << i
				rotations |= lowBits(eight>>1) << i
				scales |= lowBits(eight>>2) << i
			}
		}
		addMarks(p.roots.positions, from, positions)
		addMarks(p.roots.rotations, from, rotations)
		addMarks(p.roots.scales, from, scales)
	}
	clear(waiting)
	p.roots.waiting = nil
	p.children.waiting = nil
}

// lowBits packs the lowest bit of each of eight bytes. The product moves them all into the top byte.
func lowBits(eight uint64) uint64 { return ((eight & 0x0101010101010101) * 0x0102040810204080) >> 56 }

func addMarks(column *rows.Column, from int, bits uint64) {
	if bits != 0 {
		column.Marks.AddWord(from/64, bits)
	}
}

// heldPose returns the pose of a Transform that has no object.
func (t *Transform) heldPose() *transform.Pose {
	if t.table == nil {
		t.hold(transform.IdentityPose())
	}
	return t.table.held
}

func (t *Transform) hold(pose transform.Pose) {
	own := &struct {
		table poseTable
		pose  transform.Pose
	}{pose: pose}
	own.table.held = &own.pose
	*t = Transform{table: &own.table}
}

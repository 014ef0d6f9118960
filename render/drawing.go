package render

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/culling"
	"github.com/facet/facet/internal/math/kernel"
	"github.com/facet/facet/systems/transform"
)

// Drawing takes what one entity draws. A function that was given to AddExtractor gets one.
type Drawing struct {
	// These are only read, as several Drawings are filled at once.
	tree         *transform.Tree
	interpolator *poseInterpolator
	outlined     *outlinedSet
	looks        *lookTable
	cachePoses   *Poses
	vector       bool
	traits       itemTraits // All items of the job have these.

	// These describe the entity in hand.
	entity   ecs.Entity
	world    *mgl32.Mat3x4 // It is nil until matrix has worked it out, if the entity has no WorldMatrix.
	composed transform.WorldMatrix
	layer    transform.Layer
	alpha    float32
	emissive uint32
	outline  Outline

	// These describe the renderer in hand.
	tint       mgl32.Vec4
	noShadow   bool
	partMatrix mgl32.Mat3x4

	// These hold what one job has extracted, until the cache takes it.
	itemList
	levels   []levelRange // There is one for each item, or none at all.
	poses    Poses
	newLooks []Look // These were not in the table.
	records  []entityRecord

	recentLooks recentLooks
	modelPoser  modelPoser
}

// entityRecord is one entity's part in a Drawing. It begins where the record before it ends.
type entityRecord struct {
	entity ecs.Entity
	end    extent
	place  extent // It says where the part goes in the cache.
}

// extent is a place in the lists of items, joints and morphs, or a length in each.
type extent struct{ items, joints, morphs int32 }

// Add draws a mesh at a pose in the entity's own space. A zero Scale counts as 1, so the zero Pose is the entity's own.
func (d *Drawing) Add(r MeshRenderer, pose transform.Pose) {
	if d.entity == 0 {
		panic("render: Drawing.Add was called outside an extractor; use the Drawing only in the call that it is given to")
	}
	pose.Scale = cmp.Or(pose.Scale, mgl32.Vec3{1, 1, 1})
	matrix := mgl32.Mat3x4(pose.Matrix())
	kernel.Multiply(&matrix, d.matrix(), &matrix)
	d.addMesh(&r, &matrix)
}

// reset empties the Drawing, and keeps its memory.
func (d *Drawing) reset() {
	d.resize(0)
	d.levels = d.levels[:0]
	d.poses = Poses{Joints: d.poses.Joints[:0], Morphs: d.poses.Morphs[:0]}
	d.records = d.records[:0]

	// The rest would keep assets and tables from being freed.
	clear(d.newLooks)
	d.newLooks = d.newLooks[:0]
	d.modelPoser.forgetAssets()
	d.world = nil
	d.entity = 0
}

func (d *Drawing) beginEntity(rows *entityRows, row int) {
	d.entity = rows.entities[row]
	matrix := d.interpolator.matrix(d.entity)
	if matrix == nil && rows.matrices != nil {
		matrix = &rows.matrices[row]
	}
	d.world = (*mgl32.Mat3x4)(matrix)

	d.layer = 0
	if rows.layers != nil {
		d.layer = rows.layers[row]
	}
	d.alpha = 1
	if rows.alphas != nil {
		d.alpha = float32(rows.alphas[row])
	}
	d.emissive = 0
	if rows.emissives != nil {
		d.emissive = rows.emissives[row].packed()
	}
	d.outline = Outline{}
	if rows.outlines != nil {
		d.outline = rows.outlines[row].drawn()
	}
	if len(d.outlined.has) > 0 && d.outlined.has[d.entity] {
		d.outline = d.outlined.outline
	}
}

func (d *Drawing) endEntity() {
	d.records = growByOne(d.records)
	record := &d.records[len(d.records)-1]
	record.entity = d.entity
	record.end.items = int32(len(d.items))
	record.end.joints = int32(len(d.poses.Joints))
	record.end.morphs = int32(len(d.poses.Morphs))
}

// matrix returns the world matrix at which the entity is drawn.
func (d *Drawing) matrix() *mgl32.Mat3x4 {
	if d.world == nil {
		d.composeMatrix()
	}
	return d.world
}

func (d *Drawing) composeMatrix() {
	d.composed = d.tree.WorldMatrix(d.entity)
	d.world = (*mgl32.Mat3x4)(&d.composed)
}

// beginRenderer combines a renderer's tint, which is white if zero, with its entity's alpha.
// It reports whether the result has any opacity.
func (d *Drawing) beginRenderer(tint *mgl32.Vec4, noShadow bool) bool {
	r, g, b, a := tint[0], tint[1], tint[2], tint[3]
	if a == 0 && r == 0 && g == 0 && b == 0 {
		r = 1
		g = 1
		b = 1
		a = 1
	}
	d.tint[0] = r
	d.tint[1] = g
	d.tint[2] = b
	d.tint[3] = a * d.alpha
	d.noShadow = noShadow
	return a*d.alpha > 0
}

func (d *Drawing) addMesh(r *MeshRenderer, matrix *mgl32.Mat3x4) {
	if r.Mesh != nil && d.beginRenderer(&r.Tint, r.NoShadow) {
		var look Look
		look.Mesh = r.Mesh
		look.Material = cmp.Or(r.Material, &defaultMaterial)
		d.addPlaced(&look, matrix, &r.Mesh.Bounds().Box)
	}
}

// addPlaced appends an instance, given its bounding box in its own space, and returns it.
// The caller sets the look's Mirrored only if a skin's joints mirror the mesh; addPlaced allows for the matrix.
func (d *Drawing) addPlaced(look *Look, matrix *mgl32.Mat3x4, localBox *asset.Box) *Instance {
	instance, box := d.appendItem()
	var shape culling.Shape // A literal would be built elsewhere and then copied.
	shape.Box = culling.Box(*localBox)
	shape.Margin = shaderReach(look.Material)
	shape.Mirrored = look.Mirrored
	mirrored, finite := shape.Place(d.vector, box, matrix)
	look.Mirrored = mirrored
	copyMatrix(&instance.Matrix, matrix)
	d.finishItem(look, finite)
	return instance
}

// appendItem makes room for an item. The caller sets its matrix and its box, and then calls finishItem.
func (d *Drawing) appendItem() (*Instance, *culling.Box) {
	d.items = growByOne(d.items)
	d.lookOf = growByOne(d.lookOf)
	d.boxes = growByOne(d.boxes)
	d.instances = growByOne(d.instances)
	return &d.instances[len(d.instances)-1], &d.boxes[len(d.boxes)-1]
}

// minCasterAlpha is the least opacity at which an object casts a shadow.
const minCasterAlpha = 0.5

// finishItem fills in the rest field by field, since a struct literal would be built on the stack and then copied.
func (d *Drawing) finishItem(look *Look, finite bool) {
	last := len(d.items) - 1
	instance := &d.instances[last]
	instance.Tint[0] = d.tint[0]
	instance.Tint[1] = d.tint[1]
	instance.Tint[2] = d.tint[2]
	instance.Tint[3] = d.tint[3]
	instance.FirstJoint = 0
	instance.FirstMorph = 0
	instance.Emissive = d.emissive

	alphaMode := look.Material.AlphaMode
	look.Translucent = d.tint[3] < 1 || alphaMode >= asset.Blend
	look.Outline = d.outline

	item := &d.items[last]
	item.layer = d.layer
	item.traits = d.traits
	if look.Translucent {
		item.traits |= isTranslucent
	}
	if !d.noShadow && d.tint[3] >= minCasterAlpha && alphaMode != asset.Add {
		item.traits |= castsShadow
	}
	if !finite {
		d.lookOf[last] = noLook
		d.boxes[last] = culling.Box{}
		return
	}
	index, known := d.looks.find(look, &d.recentLooks)
	if !known {
		index = firstNewLook - int32(len(d.newLooks))
		d.newLooks = append(d.newLooks, *look)
	}
	d.lookOf[last] = index
}

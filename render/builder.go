package render

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/spatial"
	"github.com/facet/facet/systems/transform"
)

// Builder makes draw lists from one world. It reuses its memory, so a steady frame allocates nothing.
type Builder struct {
	world *ecs.World
	tree  *transform.Tree

	camera   ecs.Column[Camera]
	light    ecs.Column[Light]
	renderer ecs.Column[MeshRenderer]
	matrix   ecs.Column[transform.WorldMatrix]
	alpha    ecs.Column[Alpha]

	cameras, lights, renderers *ecs.Query

	list    DrawList
	batcher batcher
	between between
}

// NewBuilder returns a builder for w.
func NewBuilder(w *ecs.World) *Builder {
	b := &Builder{
		world:    w,
		tree:     transform.TreeOf(w),
		camera:   ecs.Read[Camera](w),
		light:    ecs.Read[Light](w),
		renderer: ecs.Read[MeshRenderer](w),
		matrix:   ecs.Read[transform.WorldMatrix](w).Optional(),
		alpha:    ecs.Read[Alpha](w).Optional(),
	}
	b.cameras, b.lights, b.renderers = w.Query(b.camera), w.Query(b.light), w.Query(b.renderer)
	return b
}

// World returns the world that the builder draws.
func (b *Builder) World() *ecs.World { return b.world }

// Build returns what the active camera sees, for a picture of the given size in pixels.
// The list is valid until the next call. A picture with no area has nothing in it.
func (b *Builder) Build(width, height int) *DrawList {
	list := &b.list
	*list = DrawList{
		Width: width, Height: height, Environment: *cmp.Or(ecs.Resource[Environment](b.world), &defaultEnvironment),
		Lights: list.Lights[:0], Batches: list.Batches[:0], Instances: list.Instances[:0],
	}
	camera, entity := b.activeCamera()
	if list.HasCamera = entity != 0; !list.HasCamera || width <= 0 || height <= 0 {
		return list
	}
	b.tree.UpdateMatrices() // free, unless something moved after the last Step
	b.between.begin(b.world, b.tree)
	pose, aspect := b.between.pose(entity), float32(width)/float32(height)
	view := pose.Rotation.Conjugate().Mat4().Mul4(mgl32.Translate3D(pose.Position.Mul(-1).Elem()))
	list.ViewProjection = mgl32.Perspective(camera.FieldOfView, aspect, camera.Near, camera.Far).Mul4(view)
	list.Eye = pose.Position

	b.gatherLights()
	b.batcher.reset(b.renderers.Count())
	frustum := newFrustum(camera, pose, aspect)
	for table := range b.renderers.Tables() {
		b.cull(table, &frustum)
	}
	b.batcher.fill(list)
	return list
}

// activeCamera settles a tie by entity, since the order of rows changes as components come and go.
func (b *Builder) activeCamera() (best Camera, entity ecs.Entity) {
	for table := range b.cameras.Tables() {
		for i, camera := range b.camera.In(table) {
			e := table.Entities()[i]
			if entity == 0 || cmp.Or(cmp.Compare(camera.Priority, best.Priority), cmp.Compare(entity, e)) > 0 {
				best, entity = camera, e
			}
		}
	}
	return best.WithDefaults(), entity
}

func (b *Builder) gatherLights() {
	lights := b.list.Lights
	for table := range b.lights.Tables() {
		for i, light := range b.light.In(table) {
			direction := spatial.Rotate(b.between.pose(table.Entities()[i]).Rotation, mgl32.Vec3{0, 0, -1})
			lights = append(lights, DirectedLight{light, direction})
		}
	}
	slices.SortStableFunc(lights, func(a, b DirectedLight) int {
		return cmp.Compare(b.Intensity*b.Color.Len(), a.Intensity*a.Color.Len())
	})
	b.list.Lights = lights[:min(len(lights), MaxLights)]
}

func (b *Builder) cull(table ecs.Table, frustum *frustum) {
	renderers, matrices, alphas := b.renderer.In(table), b.matrix.In(table), b.alpha.In(table)
	entities := table.Entities()
	var composed transform.WorldMatrix
	for i := range renderers {
		r, matrix := &renderers[i], &composed
		if r.Mesh == nil {
			continue
		}
		if moving := b.between.matrix(entities[i]); moving != nil {
			matrix = moving
		} else if matrices != nil {
			matrix = &matrices[i]
		} else {
			composed = b.tree.WorldMatrix(entities[i])
		}
		centre, radius := r.Mesh.Bounds().Center, r.Mesh.Bounds().HalfSize.Len()
		depth, visible := frustum.test(matrix, &centre, radius)
		if !visible {
			continue
		}
		tint := r.WithDefaults().Tint
		if alphas != nil {
			tint[3] *= float32(alphas[i])
		}
		if tint[3] > 0 {
			b.batcher.add(Look{r.Mesh, cmp.Or(r.Material, &defaultMaterial), mirrored(matrix), tint[3] < 1}, Instance{*matrix, tint}, depth)
		}
	}
}

package workloads

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/benchmarks"
	"github.com/facet/facet/benchmarks/classic"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/math/culling"
	"github.com/facet/facet/render"
)

const (
	pictureWidth  = 1280
	pictureHeight = 720
	rendererSlot  = 1
)

var materials = [...]*asset.Material{{Name: "0"}, {Name: "1"}, {Name: "2"}, {Name: "3"}}

func materialOf(b *body) *asset.Material { return materials[b.Kind%uint32(len(materials))] }

// drawnScene is a workload whose frame ends with a draw list.
type drawnScene struct {
	eye   mgl32.Vec3 // The camera looks along -Z.
	walks func(place int) bool
}

func (d drawnScene) workload(name, summary string) benchmarks.Workload {
	return workload(name, summary, onStages(d.asClassic, d.asFacade))
}

func cull() benchmarks.Workload {
	return drawnScene{walks: always}.workload("cull",
		"every object walks, and those that a camera in their midst sees go into a draw list, by material")
}

// outside is far enough back to see all objects.
var outside = mgl32.Vec3{0, 0, 400}

func wholeFrame() benchmarks.Workload {
	return drawnScene{eye: outside, walks: always}.workload("frame",
		"a whole frame: every object walks, and all go into the draw list of a camera that sees them all")
}

func fewInFrame() benchmarks.Workload {
	return drawnScene{eye: outside, walks: oneInAThousand}.workload("frame-few",
		"frame, but only one object in a thousand walks; the classic layouts list all again, though they too could keep the list")
}

// addSeen adds the visible instances to a checksum. It sorts them, since their order within a draw call does not matter.
func addSeen(sum *checksum, seen map[*asset.Material][]render.Instance) {
	for _, material := range materials {
		slices.SortFunc(seen[material], func(a, b render.Instance) int { return slices.Compare(a.Matrix[:], b.Matrix[:]) })
		sum.Add(float32(len(seen[material])))
		for _, instance := range seen[material] {
			sum.Add(append(instance.Matrix[:], instance.Tint[:]...)...)
		}
	}
}

type classicRenderer struct {
	classic.MonoBehaviour
	mesh  *asset.Mesh
	batch *[]render.Instance // its material's, so that nothing is looked up
	tint  mgl32.Vec4
}

func (*classicRenderer) GetType() classic.ComponentType { return rendererSlot }

func (d drawnScene) asClassic(s *classicStage) population {
	batches := map[*asset.Material]*[]render.Instance{}
	camera := render.Camera{}.WithDefaults()
	for _, material := range materials {
		batches[material] = new([]render.Instance)
	}
	lens := culling.Lens{
		Rise:   float32(math.Tan(float64(camera.FieldOfView) / 2)),
		Aspect: float32(pictureWidth) / pictureHeight,
		Near:   camera.Near,
		Far:    camera.Far,
	}
	p := s.population(func(place int, b *body) []classic.Component {
		renderer := &classicRenderer{mesh: asset.Cube(), batch: batches[materialOf(b)], tint: mgl32.Vec4{1, 1, 1, 1}}
		if !d.walks(place) {
			return []classic.Component{renderer}
		}
		return []classic.Component{renderer, &classicWalker{Velocity: b.Velocity}}
	})
	p.Frame = func() {
		s.Step(frameTime)
		for _, batch := range batches {
			*batch = (*batch)[:0]
		}
		view := culling.NewFrustum(lens, d.eye, mgl32.QuatIdent())
		var box culling.Box
		for _, o := range s.Objects() {
			if r, ok := o.GetFixedComponent(rendererSlot).(*classicRenderer); ok && o.IsRunning() {
				world := o.GetTransform().GetWorldMatrix()
				culling.PlaceBox(&box, world, (*culling.Box)(&r.mesh.Bounds().Box))
				if view.Meets(&box) {
					*r.batch = append(*r.batch, render.Instance{Matrix: *world, Tint: r.tint})
				}
			}
		}
	}
	p.Result = func(sum *checksum) {
		seen := map[*asset.Material][]render.Instance{}
		for material, batch := range batches {
			seen[material] = slices.Clone(*batch)
		}
		addSeen(sum, seen)
	}
	return p
}

func (d drawnScene) asFacade(s *facadeStage) population {
	s.NewGameObject("Camera", facade.NewCamera(), facade.NewTransform(d.eye))
	builder := render.NewBuilder(s.World())
	p := s.population(func(place int, b *body) []facade.Component {
		renderer := facade.NewMeshRenderer(asset.Cube(), materialOf(b))
		if !d.walks(place) {
			return []facade.Component{renderer}
		}
		return []facade.Component{renderer, &facadeWalker{Velocity: b.Velocity}}
	})
	var list *render.DrawList
	p.Frame = func() {
		s.Step(frameTime)
		list = builder.Build(pictureWidth, pictureHeight, render.Quality{})
	}
	p.Result = func(sum *checksum) {
		seen := map[*asset.Material][]render.Instance{}
		for _, block := range list.Views[0].Blocks {
			for _, batch := range block.Batches {
				seen[batch.Material] = append(seen[batch.Material], block.Instances[batch.First:][:batch.Count]...)
			}
		}
		addSeen(sum, seen)
	}
	return p
}

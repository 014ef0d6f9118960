package render

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems/transform"
)

// ScreenPass runs a shader over each pixel of a view, after all else in it is drawn but outlines, and before bloom and tone mapping.
// On a camera's entity it is for that camera. On any other it is for every camera that shows the entity's layer and is no overlay.
type ScreenPass struct {
	// Shader has the code, in its Screen. With none, the pass does nothing.
	Shader *asset.Shader
	// The code reads Params as params, and Texture as colorMap.
	Params  [4]mgl32.Vec4
	Texture *asset.Texture
	// Order has the pass run after those of a lower one. Of equals the older runs first.
	Order int
}

// Describe implements component.Described.
func (ScreenPass) Describe() component.Description {
	return component.Description{Name: "ScreenPass", Default: ScreenPass{}}
}

// Check returns an error that names the first field that is out of range.
func (p *ScreenPass) Check() error {
	if p.Shader != nil && p.Shader.Screen == "" {
		return fmt.Errorf("the Shader %q has no Screen code; define void changePixel(inout Pixel p) there", p.Shader.Name)
	}
	for _, param := range p.Params {
		if !isFinite(param[:]...) {
			return fmt.Errorf("the Params are %v; give finite numbers", p.Params)
		}
	}
	return nil
}

// passExtractor collects a frame's screen passes.
type passExtractor struct {
	passes  ecs.Column[ScreenPass]
	layers  ecs.Column[transform.Layer]
	cameras ecs.Column[Camera]
	query   *ecs.Query
	found   []foundPass
}

type foundPass struct {
	ScreenPass
	entity   ecs.Entity
	layer    transform.Layer
	onCamera bool
}

func (x *passExtractor) init(w *ecs.World) {
	x.passes = ecs.Read[ScreenPass](w)
	x.layers = ecs.Read[transform.Layer](w).Optional()
	x.cameras = ecs.Read[Camera](w).Optional()
	x.query = w.Query(x.passes)
}

func (x *passExtractor) update() {
	clear(x.found) // so that their assets can be freed
	x.found = x.found[:0]
	for table := range x.query.Tables() {
		for i, pass := range x.passes.In(table) {
			if pass.Shader == nil {
				continue
			}
			found := foundPass{ScreenPass: pass, entity: table.Entities()[i]}
			found.onCamera = x.cameras.Of(found.entity) != nil
			if layer := x.layers.Of(found.entity); layer != nil {
				found.layer = *layer
			}
			x.found = append(x.found, found)
		}
	}
	slices.SortFunc(x.found, func(a, b foundPass) int {
		return cmp.Or(cmp.Compare(a.Order, b.Order), cmp.Compare(a.entity, b.entity))
	})
}

// passesOf lists the passes of one camera, in order.
func (x *passExtractor) passesOf(into []ScreenPass, camera *activeCamera) []ScreenPass {
	clear(into)
	into = into[:0]
	for i := range x.found {
		pass := &x.found[i]
		shared := !pass.onCamera && !camera.Overlay && camera.IgnoredLayers>>pass.layer&1 == 0
		if shared || pass.entity == camera.entity {
			into = append(into, pass.ScreenPass)
		}
	}
	return into
}

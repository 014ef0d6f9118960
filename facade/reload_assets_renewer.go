package facade

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/assetfile"
	"github.com/facet/facet/internal/values/replace"
	"github.com/facet/facet/internal/values/rows"
	"github.com/facet/facet/systems/nav"
)

var assetTypes = []reflect.Type{
	reflect.TypeFor[*asset.Model](), reflect.TypeFor[*asset.Mesh](), reflect.TypeFor[*asset.Material](),
	reflect.TypeFor[*asset.Texture](), reflect.TypeFor[*asset.Shader](), reflect.TypeFor[*asset.Sound](),
	reflect.TypeFor[*asset.Font](), reflect.TypeFor[*asset.HeightMap](), reflect.TypeFor[*asset.Panorama](),
	reflect.TypeFor[*AnimationStates](),
}

// assetRenewer goes through a scene, and replaces its assets by their newest versions: all of them, or none.
type assetRenewer struct {
	scene   *Scene
	catalog *assetfile.Catalog
	walker  replace.Walker
	// columns has, by table index, those that can hold assets.
	columns map[int][]assetColumn
	// visit, if set, is shown the assets in place of any change.
	visit func(held any)
	// refused has the entities that keep their old assets until the next reload.
	refused map[ecs.Entity]bool
	logged  map[string]bool
	// reloads counts those that have succeeded, and renewed is that count as of the last walk of the whole scene.
	// A Restore rewinds the second, so a snapshot from before a reload has the next walk look everywhere again.
	reloads, renewed int

	// These belong to one walk.
	entity   ecs.Entity // It is zero for a resource.
	met      map[unsafe.Pointer]metAsset
	changed  []changedComponent
	problems []error
	children []ecs.Entity
}

type metAsset struct {
	newest any
	err    error
}

type changedComponent struct {
	entity ecs.Entity
	value  reflect.Value // It is a pointer.
	// checked is nil for a component that has no check, or failed it before.
	checked *component.Type
}

func newAssetRenewer(s *Scene) *assetRenewer {
	r := &assetRenewer{
		scene:   s,
		catalog: assetfile.Of(s.engine),
		columns: map[int][]assetColumn{},
		refused: map[ecs.Entity]bool{},
		logged:  map[string]bool{},
		met:     map[unsafe.Pointer]metAsset{},
	}
	r.walker = replace.Walker{Targets: assetTypes, With: r.newest}
	return r
}

func (r *assetRenewer) end() {
	r.walker.Reset()
	r.walker.Deep = false
	clear(r.met)
	r.changed = nil
	r.problems = nil
}

// refuse notes that the entity in hand cannot take the new assets.
func (r *assetRenewer) refuse(err error) {
	r.refused[r.entity] = true
	if o := r.scene.objects.of(r.entity); o != nil {
		err = fmt.Errorf("the object %q: %w", o.name, err)
	}
	r.problems = append(r.problems, err)
}

// commit makes the changes that a walk has collected, unless there is a problem with any.
func (r *assetRenewer) commit() bool {
	if len(r.problems) > 0 {
		return false
	}
	r.walker.Apply()
	for _, c := range r.changed {
		if c.checked == nil {
			continue
		}
		if err := c.checked.Check(c.value.Interface()); err != nil {
			r.entity = c.entity
			r.refuse(err)
		}
	}
	if len(r.problems) > 0 {
		r.walker.Undo()
		return false
	}
	world := rows.Open(r.scene.world)
	for _, c := range r.changed {
		if mesh, is := c.value.Interface().(*nav.Mesh); is {
			// Its bake is of the old Source, and would keep that in the state until the mesh is next used.
			*mesh = nav.Mesh{Settings: mesh.Settings, Source: mesh.Source}
		}
		// A row that waits for a loop to end has no place yet, and will count as new.
		if table, row, placed := world.Locate(uint64(c.entity)); placed {
			world.Column(table, c.value.Type().Elem()).Marks.Add(row)
		}
	}
	return true
}

// newest returns what should stand for an asset. The first time, it also looks into the materials that this has.
func (r *assetRenewer) newest(held any) any {
	address := reflect.ValueOf(held).UnsafePointer()
	met, known := r.met[address]
	if !known {
		met.newest = held
		if r.visit != nil {
			r.visit(held)
		} else {
			met.newest, met.err = r.catalog.Newest(held)
		}
		r.met[address] = met
		r.walkMaterials(met.newest)
	}
	if met.err != nil {
		r.refuse(met.err)
	}
	return met.newest
}

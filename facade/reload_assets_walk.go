package facade

import (
	"reflect"
	"unsafe"

	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/replace"
	"github.com/facet/facet/internal/values/rows"
)

// assetColumn is a column whose type can hold assets.
type assetColumn struct {
	component reflect.Type
	shape     *replace.Shape
	values    *rows.Column
}

// walkScene is the one walk that follows pointers and maps, which takes too long for every frame.
func (r *assetRenewer) walkScene() {
	r.walker.Deep = true
	r.walkWorld()
	for _, o := range r.scene.objects.byAge {
		if !o.gone() && !r.isRefused(o.entity) {
			r.walkScripts(o)
		}
	}
}

func (r *assetRenewer) walkScripts(o *GameObject) {
	r.entity = o.entity
	for _, script := range o.scripts {
		value := reflect.ValueOf(script.value)
		r.walker.Walk(r.walker.ShapeOf(value.Type().Elem()), value.UnsafePointer())
	}
}

func (r *assetRenewer) walkWorld() {
	for table := range r.scene.everything.Tables() {
		for _, column := range r.columnsOf(table) {
			for row, e := range table.Entities() {
				r.walkComponent(e, column.component, column.shape, unsafe.Add(column.values.Base, uintptr(row)*column.shape.Size))
			}
		}
	}
	r.entity = 0
	for n := 0; !r.isRefused(0); n++ {
		t, value := rows.Open(r.scene.world).Resource(n)
		if t == nil {
			break
		}
		r.walker.Walk(r.walker.ShapeOf(t), value)
	}
}

func (r *assetRenewer) columnsOf(table ecs.Table) []assetColumn {
	columns, known := r.columns[table.Index()]
	if known || table.Len() == 0 {
		return columns
	}
	world := rows.Open(r.scene.world)
	for _, t := range world.ComponentsOf(uint32(table.Index())) {
		if shape := r.walker.ShapeOf(t); !shape.IsEmpty() {
			columns = append(columns, assetColumn{t, shape, world.Column(uint32(table.Index()), t)})
		}
	}
	r.columns[table.Index()] = columns
	return columns
}

func (r *assetRenewer) walkTree(e ecs.Entity) {
	for value := range r.scene.world.Components(e) {
		pointer := reflect.ValueOf(value)
		r.walkComponent(e, pointer.Type().Elem(), r.walker.ShapeOf(pointer.Type().Elem()), pointer.UnsafePointer())
	}
	if o := r.scene.objects.of(e); o != nil && !r.isRefused(e) {
		r.walkScripts(o)
	}
	first := len(r.children)
	r.children = treeOf(r.scene).AppendChildren(r.children, e)
	for _, child := range r.children[first:] {
		r.walkTree(child)
	}
	r.children = r.children[:first]
}

func (r *assetRenewer) walkComponent(e ecs.Entity, t reflect.Type, shape *replace.Shape, value unsafe.Pointer) {
	if r.isRefused(e) {
		return
	}
	r.entity = e
	before := r.walker.Changes()
	if !r.walkAnimated(t, value) {
		r.walker.Walk(shape, value)
	}
	if r.walker.Changes() > before {
		r.noteChanged(e, reflect.NewAt(t, value))
	}
}

func (r *assetRenewer) noteChanged(e ecs.Entity, pointer reflect.Value) {
	checked := component.TypeOf(pointer.Type().Elem())
	if checked != nil && checked.Check(pointer.Interface()) != nil {
		checked = nil
	}
	r.changed = append(r.changed, changedComponent{entity: e, value: pointer, checked: checked})
}

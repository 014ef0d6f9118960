package inspector

import (
	"cmp"
	"encoding/json"
	"path"
	"reflect"
	"slices"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/render/ui"
)

// target is what a reference or an asset is in a file. One that cannot be written there has only a description.
type target struct {
	Object, Component          string
	Asset, Primitive, ID, File string
	Mesh, Material, Texture    string
	description                string
}

// targetCache keeps the target of a place's first value, since finding that of an asset may read its file.
type targetCache struct {
	in      *Inspector
	at      *place
	of      any
	version versions
	target  target
}

func (in *Inspector) newTargetCache(p *place) *targetCache { return &targetCache{in: in, at: p} }

// identityOf returns something comparable that tells references apart.
func identityOf(v reflect.Value) any {
	if !v.Comparable() {
		return v.Elem().Type()
	}
	return v.Interface()
}

func (c *targetCache) get() target {
	v := c.at.value(0)
	var version versions
	if v.Kind() != reflect.Pointer || isReference(v.Type()) {
		// An object's ID changes with its name.
		version = c.in.documentVersions()
	}
	version.file = c.in.doc.File()
	if identity := identityOf(v); identity != c.of || version != c.version {
		c.of = identity
		c.version = version
		c.target = c.in.targetOf(v)
	}
	return c.target
}

func (in *Inspector) targetOf(v reflect.Value) (t target) {
	if v.IsZero() {
		return t
	}
	text, err := in.encode(v.Addr().Interface())
	if err != nil {
		return target{description: in.describe(v)}
	}
	if json.Unmarshal(text, &t.Object) == nil {
		return t
	}
	// Plain data may have fields of the same names, but in upper case.
	fields := map[string]*string{
		"object": &t.Object, "component": &t.Component, "asset": &t.Asset, "primitive": &t.Primitive, "id": &t.ID,
		"file": &t.File, "mesh": &t.Mesh, "material": &t.Material, "texture": &t.Texture,
	}
	for _, m := range membersOf(text) {
		if field := fields[m.key]; field != nil && json.Unmarshal(m.value, field) != nil {
			*field = string(m.value)
		}
	}
	return t
}

// describe names what the file cannot: something that the running game has made, or a prefab's own material.
func (in *Inspector) describe(v reflect.Value) string {
	var o *facade.GameObject
	switch held := v.Interface().(type) {
	case *asset.Material:
		return cmp.Or(held.Name, "Unnamed material")
	case ecs.Entity:
		o = in.game.ObjectOf(held)
	case *facade.GameObject:
		o = held
	case facade.Component:
		o = held.GetGameObject()
	}
	if !o.IsDestroyed() {
		return o.GetName()
	}
	return "Not in this file"
}

// nameOfTarget returns "" for nothing.
func (in *Inspector) nameOfTarget(t target) string {
	name := cmp.Or(t.description, t.Asset, t.Primitive, t.ID, t.Mesh, t.Material, t.Texture, t.Object)
	if o, found := in.doc.Find(t.Object); found && !o.Object.IsDestroyed() {
		name = cmp.Or(o.Object.GetName(), name)
	}
	if name == "" && t.File != "" {
		return path.Base(t.File)
	}
	return name
}

// addSlot adds a box that names what a place leads to. A click lists the choices, and it takes drops.
func (in *Inspector) addSlot(b *block, cache *targetCache, choices func() []choice, drop func(look.Dragged)) *facade.GameObject {
	p := cache.at
	var box, text, clear *facade.GameObject
	empty := func() { in.setAll(p, null) }
	pick := func() {
		in.openPicker(box, "Search", slices.Insert(choices(), 0, choice{label: "None", choose: empty}))
	}
	onDrop := func(_, dragged *facade.GameObject) {
		if data := facade.Data[look.Dragged](dragged); data.Has() {
			drop(data.Get())
		}
	}
	slot := widgets.Row(
		clipped(widgets.Label("").Tooltip("").Name(p.path+"/Name").Keep(&text)),
		iconButton("×", "Clear", empty).Name(p.path+"/Clear").Keep(&clear),
	)
	slot.Gap(0).Role(ui.RoleField).Size(0, look.RowHeight).Grow(1).OnClick(pick).OnDrop(onDrop)
	row, _ := in.addRow(b, p, slot.Name(p.path).Keep(&box))
	const inset = 7
	box.GetLayout().SetPadding(ui.Insets{Left: inset, Right: 2})

	b.onShow(func() {
		_, all := same(p, func(target int) any { return identityOf(p.value(target)) })
		name := in.nameOfTarget(cache.get())
		setActive(clear, name != "" || !all)
		color := look.Text
		switch {
		case !all:
			name = mixed
		case name == "":
			name = "None (" + kindName(p.typ) + ")"
			color = look.Dim
		}
		text.GetWidget().SetColor(color)
		room := in.width - labelWidth - rowGap - inset - 2
		if clear.IsActive() {
			room -= iconWidth
		}
		in.setFitted(text, name, room)
	})
	return row
}

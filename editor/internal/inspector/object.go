package inspector

import (
	"fmt"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/facet/facet/component"
	"github.com/facet/facet/editor/internal/document"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/systems/transform"
)

// identity is what every object has besides its pose and its parts.
type identity struct {
	Name   string
	Active bool
}

// poseOf returns an object's local pose, or the zero one if it has none or is gone.
func poseOf(o *facade.GameObject) transform.Pose {
	if !hasPose(o) {
		return transform.Pose{}
	}
	t := o.GetTransform()
	return transform.Pose{Position: t.GetLocalPosition(), Rotation: t.GetLocalRotation(), Scale: t.GetLocalScale()}
}

func hasPose(o *facade.GameObject) bool {
	return !o.IsDestroyed() && o.GetFixedComponent(facade.TypeTransform) != nil
}

// buildObject builds what is shown of a selection.
func (in *Inspector) buildObject(b *block) {
	gone := note("The running game has destroyed this object.").Name("Gone").BuildIn(b.column)
	present := newBlock(b.column)
	r := in.identityRecord()
	b.onShow(func() {
		exists := in.load(r)
		setActive(gone, !exists)
		present.showIf(exists)
	})

	fields := r.root().fields()
	row := line(
		in.boolToggle(&present, fields[1]).Tooltip("Active"),
		in.textField(&present, stringText(fields[0]), "", "").Grow(1),
	).BuildIn(present.column)
	in.markOverride(&present, fields[1], row, nil)
	in.addOrigin(&present)
	in.addSection(&present, "Transform", in.poseRecord())
	in.addParts(&present)
}

// addOrigin adds a line that names the prefab which the objects come from, or counts them.
func (in *Inspector) addOrigin(b *block) {
	text := widgets.Label("").Size(0, look.RowHeight-look.Gap).Tooltip("").Name("Origin").BuildIn(b.column)
	b.onShow(func() {
		origin := in.originOf(in.ids[0])
		if slices.ContainsFunc(in.ids[1:], func(id string) bool { return in.originOf(id) != origin }) {
			origin = ""
		}
		color := look.Prefab
		if origin == "" {
			color = look.Dim
		}
		if len(in.ids) > 1 {
			origin = strings.TrimSpace(fmt.Sprintf("%d objects   %s", len(in.ids), origin))
		}
		setActive(text, origin != "")
		text.GetWidget().SetColor(color)
		in.setFitted(text, origin, in.width)
	})
}

// originOf names the prefab that an object is an instance of, or else the nearest that it is a member of.
func (in *Inspector) originOf(id string) string {
	o, _ := in.doc.Find(id)
	if o.Prefab != "" {
		return "Prefab: " + path.Base(filepath.ToSlash(o.Prefab))
	}
	for o.Member != "" && o.Prefab == "" {
		o, _ = in.doc.Find(o.Parent)
	}
	if o.Prefab == "" {
		return ""
	}
	return "Part of " + path.Base(filepath.ToSlash(o.Prefab))
}

func (in *Inspector) identityRecord() *record {
	return &record{
		path: "Object",
		typ:  reflect.TypeFor[identity](),
		part: &document.Part{},
		read: func(target int) reflect.Value {
			o := in.selected(target)
			if o == nil {
				return reflect.Value{}
			}
			return reflect.ValueOf(&identity{Name: o.GetName(), Active: o.IsActive()}).Elem()
		},
		write: func(target int, fields []document.Field) error {
			if active, isActive := fields[0].Value.(*bool); isActive {
				return in.doc.SetActive(in.ids[target], *active)
			}
			return in.rename(target, *fields[0].Value.(*string))
		},
	}
}

// rename also follows the IDs that are shown, of which a new name may change any. The objects keep their order.
func (in *Inspector) rename(target int, name string) error {
	targets := map[string]int{}
	for i, id := range in.ids {
		targets[id] = i
	}
	before := slices.Clone(in.doc.Objects())
	if err := in.doc.Rename(in.ids[target], name); err != nil {
		return err
	}
	for index, o := range in.doc.Objects() {
		if i, isShown := targets[before[index].ID]; isShown {
			in.ids[i] = o.ID
		}
	}
	return nil
}

func (in *Inspector) poseRecord() *record {
	return &record{
		path:  "Transform",
		typ:   reflect.TypeFor[transform.Pose](),
		hints: []component.Hint{{Field: "Position", Unit: "m"}},
		part:  &document.Part{},
		read: func(target int) reflect.Value {
			o := in.selected(target)
			if !hasPose(o) {
				return reflect.Value{}
			}
			return reflect.ValueOf(new(poseOf(o))).Elem()
		},
		write: func(target int, fields []document.Field) error {
			pose := poseOf(in.selected(target))
			for _, field := range fields {
				reflect.ValueOf(&pose).Elem().FieldByName(field.Name).Set(reflect.ValueOf(field.Value).Elem())
			}
			return in.doc.SetPose(in.ids[target], pose)
		},
	}
}

package inspector

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
)

// mostElements is how many of a list's elements are shown.
const mostElements = 100

// addFoldRow adds the heading of a place's fold, with a summary and any controls, and then the fold's body.
func (in *Inspector) addFoldRow(b *block, p *place, f *fold, summary func(target int) string, controls ...*widgets.Element) *facade.GameObject {
	width := labelWidthAt(p) - arrowWidth
	if summary == nil && len(controls) == 0 {
		width += labelWidth
	}
	var label, text *facade.GameObject
	heading := f.button(in.label(p.label, width).Keep(&label))
	if summary != nil {
		controls = slices.Insert(controls, 0, clipped(widgets.Label("").Color(look.Dim).Name(p.path).Keep(&text)))
		b.onShow(func() {
			shown, all := same(p, summary)
			if !all {
				shown = mixed
			}
			text.GetWidget().SetText(shown)
		})
	} else if len(controls) == 0 {
		heading.Grow(1)
	}
	row := line(slices.Insert(controls, 0, heading)...).BuildIn(b.column)
	in.markOverride(b, p, row, label)
	f.attach(b, indentWidth)
	return row
}

func (in *Inspector) addStruct(b *block, p *place) *facade.GameObject {
	f := in.newFold(p.path, p.isElement, func(body *block) { in.addFields(body, p.indented()) })
	row := in.addFoldRow(b, p, f, nil)
	b.onShow(f.show)
	return row
}

// addOptional adds a switch for whether a pointer leads to anything, and under it what it leads to.
func (in *Inspector) addOptional(b *block, p *place) *facade.GameObject {
	isSet := func(target int) bool { return !p.value(target).IsNil() }
	// Only the first pointer is followed unasked, as a running game's may lead in a circle.
	f := in.newFold(p.path, p.indent == 0, func(body *block) { in.addFields(body, p.indented().pointee()) })
	set := func(on bool) {
		f.setUnfolded(true)
		in.set(p, func(target int) (any, error) {
			switch {
			case !on:
				return null, nil
			case isSet(target):
				return in.encode(p.value(target).Addr().Interface())
			}
			return in.encode(newValue(p.pointee()).Addr().Interface())
		})
	}
	var name *facade.GameObject
	row := in.addFoldRow(b, p, f, nil, toggle(b, p, isSet, set), clipped(widgets.Label("").Color(look.Dim).Keep(&name)))
	target := in.newTargetCache(p)
	b.onShow(func() {
		on, all := same(p, isSet)
		// What WithAsset has named belongs to the program, and the file holds only the name.
		named := target.get().Asset
		name.GetWidget().SetText(named)
		if on && all && named == "" {
			f.show()
		} else {
			f.showEmpty()
		}
	})
	return row
}

// addList adds a fold with the elements that all targets have. A slice's can be added and removed.
func (in *Inspector) addList(b *block, p *place) *facade.GameObject {
	isSlice := p.typ.Kind() == reflect.Slice
	count := 0
	f := in.newFold(p.path, false, func(body *block) {
		for index := range min(count, mostElements) {
			row := in.addField(body, p.indented().element(index))
			if isSlice {
				remove := func() { in.removeElement(p, index) }
				iconButton("×", "Remove this element", remove).Name(p.element(index).path + "/Remove").BuildIn(row)
			}
		}
		if count > mostElements {
			note(fmt.Sprintf("Edit the other %d in the file.", count-mostElements)).BuildIn(body.column)
		}
	})

	var controls []*widgets.Element
	if isSlice {
		add := func() {
			f.setUnfolded(true)
			in.addElement(p)
		}
		controls = append(controls, iconButton("+", "Add an element", add).Name(p.path+"/Add"))
	}
	row := in.addFoldRow(b, p, f, func(target int) string { return counted(p.value(target).Len(), "element", "elements") }, controls...)
	b.onShow(func() {
		shortest := p.value(0).Len()
		for target := range p.record.values {
			shortest = min(shortest, p.value(target).Len())
		}
		if shortest != count {
			count = shortest
			f.rebuild()
		}
		f.show()
	})
	return row
}

// addElement repeats the last element, or if there is none or that is refused, adds a new one.
func (in *Inspector) addElement(p *place) {
	appending := func(repeat bool) func(int) (any, error) {
		return func(target int) (any, error) {
			list := p.value(target)
			element := newValue(p.element(list.Len()))
			if repeat && list.Len() > 0 {
				element = list.Index(list.Len() - 1)
			}
			// With no spare capacity, appending cannot write into the live slice.
			return pointerTo(p.typ, reflect.Append(list.Slice3(0, list.Len(), list.Len()), element).Interface()), nil
		}
	}
	if in.trySet(p, appending(true)) != nil {
		in.set(p, appending(false))
	}
}

func (in *Inspector) removeElement(p *place, index int) {
	in.set(p, func(target int) (any, error) {
		list := p.value(target)
		if index >= list.Len() {
			return nil, errGone
		}
		rest := reflect.AppendSlice(reflect.MakeSlice(p.typ, 0, list.Len()), list.Slice(0, index))
		return pointerTo(p.typ, reflect.AppendSlice(rest, list.Slice(index+1, list.Len())).Interface()), nil
	})
}

// newValue returns the addressable value that a place gets when it is new: zero, but for what hints say.
func newValue(p *place) reflect.Value {
	v := reflect.New(p.typ).Elem()
	switch {
	case p.hint.Initial != nil:
		v.Set(reflect.ValueOf(p.hint.Initial).Convert(p.typ))
	case p.typ == quaternionType:
		v.Set(reflect.ValueOf(mgl32.QuatIdent()))
	case hasFields(p.typ):
		for _, field := range p.fields() {
			field.within(v).Set(newValue(field))
		}
	}
	return v
}

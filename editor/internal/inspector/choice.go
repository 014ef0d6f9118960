package inspector

import (
	"encoding/json"
	"fmt"
	"math/bits"
	"reflect"
	"slices"
	"strconv"

	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
)

// mostNames bounds the search for the names of an enum.
const mostNames = 64

// toggle returns a switch, which shows whether something holds for all of a place's targets.
func toggle(b *block, p *place, isOn func(target int) bool, set func(on bool)) *widgets.Element {
	var o *facade.GameObject
	b.onShow(func() {
		on, all := same(p, isOn)
		o.GetToggle().SetOn(on && all)
		text := ""
		if !all {
			text = mixed
		}
		o.GetWidget().SetText(text)
	})
	return widgets.Toggle("", false, set).Size(0, look.RowHeight).Name(p.path).Keep(&o)
}

func (in *Inspector) boolToggle(b *block, p *place) *widgets.Element {
	isOn := func(target int) bool { return p.value(target).Bool() }
	return toggle(b, p, isOn, func(on bool) { in.setAll(p, pointerTo(p.typ, on)) })
}

func (in *Inspector) addBool(b *block, p *place) *facade.GameObject {
	row, _ := in.addRow(b, p, in.boolToggle(b, p), widgets.Spacer())
	return row
}

// addFlags adds a fold with a switch for each bit.
func (in *Inspector) addFlags(b *block, p *place) *facade.GameObject {
	f := in.newFold(p.path, false, func(body *block) {
		for bit, name := range p.hint.Flags {
			mask := uint64(1) << bit
			flag := p.indented()
			flag.path += "." + name
			isOn := func(target int) bool { return p.value(target).Uint()&mask != 0 }
			set := func(on bool) {
				in.set(p, func(target int) (any, error) {
					flags := p.value(target).Uint() &^ mask
					if on {
						flags |= mask
					}
					return pointerTo(p.typ, flags), nil
				})
			}
			line(in.label(readable(name), labelWidthAt(flag)), toggle(body, flag, isOn, set)).BuildIn(body.column)
		}
	})
	row := in.addFoldRow(b, p, f, func(target int) string {
		return fmt.Sprintf("%d of %d", bits.OnesCount64(p.value(target).Uint()), len(p.hint.Flags))
	})
	b.onShow(f.show)
	return row
}

// enumNames returns the names of a whole number's values, from its hint or else as the file writes them, or nil.
func (in *Inspector) enumNames(p *place) []string {
	if p.hint.Enum != nil || !isWhole(p.typ) || p.typ.PkgPath() == "" || p.typ == durationType || isReference(p.typ) {
		return p.hint.Enum
	}
	names, known := in.enums[p.typ]
	if !known {
		names = in.findNames(p.typ)
		in.enums[p.typ] = names
	}
	return names
}

// findNames has the file write each value from 0 up, until one has no name.
func (in *Inspector) findNames(t reflect.Type) (names []string) {
	for n := range mostNames {
		var name string
		text, err := in.encode(pointerTo(t, n))
		if err != nil || json.Unmarshal(text, &name) != nil || slices.Contains(names, name) {
			return names
		}
		names = append(names, name)
	}
	return nil
}

func (in *Inspector) addEnum(b *block, p *place, names []string) *facade.GameObject {
	current := func(target int) string {
		n := p.value(target).Convert(reflect.TypeFor[int64]()).Int()
		if n < 0 || n >= int64(len(names)) {
			return strconv.FormatInt(n, 10)
		}
		return names[n]
	}
	return in.addDropdown(b, p, names, current, func(option int) any { return pointerTo(p.typ, option) })
}

func (in *Inspector) addChoice(b *block, p *place) *facade.GameObject {
	current := func(target int) string { return p.value(target).String() }
	return in.addDropdown(b, p, p.hint.Choices, current, func(option int) any { return pointerTo(p.typ, p.hint.Choices[option]) })
}

// addDropdown adds a list of names. While the current one is not among them, or the targets differ, a last option says so.
func (in *Inspector) addDropdown(b *block, p *place, names []string, current func(target int) string, value func(option int) any) *facade.GameObject {
	var options []string
	for _, name := range names {
		options = append(options, readable(name))
	}
	choose := func(option int) {
		in.stale = true
		if option < len(names) {
			in.setAll(p, value(option))
		}
	}
	var o *facade.GameObject
	row, _ := in.addRow(b, p, widgets.Dropdown(options, 0, choose).Size(0, look.RowHeight).Grow(1).Name(p.path).Keep(&o))

	shown := options
	b.onShow(func() {
		name, all := same(p, current)
		if !all {
			name = mixed
		}
		wanted := options
		index := slices.Index(names, name)
		if index < 0 {
			index = len(options)
			wanted = append(slices.Clip(options), name)
		}
		if !slices.Equal(wanted, shown) {
			shown = wanted
			o.GetDropdown().SetOptions(wanted)
		}
		o.GetDropdown().SetSelected(index)
	})
	return row
}

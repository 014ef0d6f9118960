package inspector

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/facet/facet/editor/internal/document"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
	"github.com/facet/facet/render/ui"
)

func (in *Inspector) addSection(b *block, title string, r *record) {
	in.fillSection(in.newSection(b, r), title, r)
}

// newSection adds a block that shows while a record's values are there.
func (in *Inspector) newSection(b *block, r *record) *block {
	const spaceAbove = 4
	section := newBlock(b.column)
	section.column.GetLayout().SetPadding(ui.Insets{Top: spaceAbove})
	b.onShow(func() { section.showIf(in.load(r)) })
	return &section
}

// fillSection adds a heading with any controls, and under it a fold with a record's fields.
func (in *Inspector) fillSection(section *block, title string, r *record, controls ...*widgets.Element) {
	const (
		height     = look.RowHeight + 2
		titleWidth = rowWidth - 100
	)
	f := in.newFold(r.path, true, func(body *block) { in.addFields(body, r.root()) })
	button := f.button(in.label(title, titleWidth).Size(titleWidth, 0).Color(look.Text)).Grow(1)
	heading := line(slices.Insert(controls, 0, button)...).Size(0, height).Color(look.Header).BuildIn(section.column)
	heading.GetLayout().SetPadding(ui.Insets{Left: look.Padding, Top: 1, Right: rowGap})
	heading.GetWidget().SetCornerRadius(look.CornerRadius)
	f.attach(section, 0)
	section.onShow(f.show)
}

func (in *Inspector) addPart(b *block, p part) {
	r := in.recordOf(p)
	section := in.newSection(b, r)
	var controls []*widgets.Element
	if p.IsScript {
		isEnabled := func(target int) bool { return p.scriptOf(in.selected(target)).IsEnabled() }
		enable := func(on bool) {
			in.check(in.changeEach(func(id string) error { return in.doc.SetScriptEnabled(id, p.Part, on) }))
		}
		controls = append(controls, toggle(section, r.root(), isEnabled, enable).Tooltip("Enabled").Name(r.path+"/Enabled"))
	}
	remove := func() { in.check(in.changeEach(func(id string) error { return in.doc.RemovePart(id, p.Part) })) }
	controls = append(controls, iconButton("×", "Remove "+readable(p.Name), remove).Name(r.path+"/Remove"))
	in.fillSection(section, readable(p.Name), r, controls...)
}

// addParts adds a section for each part that the selected objects have in common, and a button for another.
func (in *Inspector) addParts(b *block) {
	sections := newBlock(b.column)
	footer := widgets.Column().Gap(look.Padding).BuildIn(b.column)
	footer.GetLayout().SetPadding(ui.Insets{Top: look.Padding})
	hidden := note("Components that only some of them have are not shown.").Name("Uncommon").BuildIn(footer)
	var button *facade.GameObject
	open := func() { in.openPicker(button, "Search components and scripts", in.partChoices(button)) }
	widgets.Button("Add Component", open).Size(0, look.RowHeight+2).Keep(&button).BuildIn(footer)

	var shown []part
	b.onShow(func() {
		parts, others := in.commonParts()
		setActive(hidden, others)
		if !slices.Equal(parts, shown) {
			shown = parts
			sections.clear()
			for _, p := range parts {
				in.addPart(&sections, p)
			}
		}
		sections.showIf(len(parts) > 0)
	})
}

// partChoices lists the scripts, and the components that any of the selected objects lacks.
func (in *Inspector) partChoices(button *facade.GameObject) (choices []choice) {
	for _, t := range in.types.sorted {
		if !slices.ContainsFunc(in.ids, func(id string) bool { return in.canTake(id, t) }) {
			continue
		}
		c := choice{label: readable(t.Name), choose: func() { in.addToSelection(t, button) }}
		if t.IsScript {
			c.detail = "script"
		}
		choices = append(choices, c)
	}
	return choices
}

func (in *Inspector) canTake(id string, t facade.FileComponent) bool {
	found, ok := in.doc.Find(id)
	return ok && !found.Object.IsDestroyed() && (t.IsScript || componentOf(found.Object, t.Type) == nil)
}

// addToSelection adds a part. If that is refused and it has an asset, it asks for that first.
func (in *Inspector) addToSelection(t facade.FileComponent, button *facade.GameObject) {
	root := in.recordOf(part{document.Part{Name: t.Name, IsScript: t.IsScript}, t.Type}).root()
	places := []*place{root}
	if hasFields(root.typ) {
		places = root.fields()
	}
	add := func(fields ...document.Field) error {
		in.unfolded[root.record.path] = true
		return in.changeEach(func(id string) error {
			if !in.canTake(id, t) {
				return nil
			}
			return in.doc.AddPart(id, t.Name, fields...)
		})
	}

	err := add()
	if first := slices.IndexFunc(places, func(p *place) bool { return isAsset(p.typ) }); err != nil && first >= 0 {
		p := places[first]
		choices := in.assetChoices(p.typ, func(value json.RawMessage) {
			in.check(add(document.Field{Name: p.name, Value: value}))
		})
		if len(choices) > 0 {
			in.openPicker(button, "Choose its "+strings.ToLower(p.label), choices)
			return
		}
	}
	in.check(err)
}

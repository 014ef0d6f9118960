package inspector

import (
	"encoding/hex"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/component"
	"github.com/facet/facet/editor/internal/look"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/facade/widgets"
)

var channelNames = [...]string{"Red", "Green", "Blue", "Opacity"}

// isColor goes by the name of a field that has no hint, such as a script's.
func isColor(p *place) bool {
	t := p.typ
	if t.Kind() != reflect.Array || t.Elem().Kind() != reflect.Float32 || t.Len() < 3 || t.Len() > 4 {
		return false
	}
	name := strings.TrimSuffix(p.name, "s")
	return p.hint.Color || strings.HasSuffix(name, "Color") || strings.HasSuffix(name, "Colour") || strings.HasSuffix(name, "Tint")
}

// colorOf returns a colour as a screen can show it.
func colorOf(v reflect.Value) mgl32.Vec4 {
	color := mgl32.Vec4{0, 0, 0, 1}
	for i := range v.Len() {
		color[i] = 0
		if channel := float32(v.Index(i).Float()); channel > 0 {
			color[i] = min(channel, 1)
		}
	}
	return color
}

// hexText leaves the opacity alone if it is given six digits.
func hexText(p *place) *textForm {
	return &textForm{
		at: p,
		format: func(target int) string {
			color := colorOf(p.value(target))
			text := "#"
			for _, channel := range color[:p.typ.Len()] {
				text += fmt.Sprintf("%02X", int(channel*255+0.5))
			}
			return text
		},
		parse: func(target int, text string) (any, error) {
			channels, err := hex.DecodeString(strings.TrimPrefix(strings.TrimSpace(text), "#"))
			if err != nil || len(channels) < 3 || len(channels) > p.typ.Len() {
				return nil, fmt.Errorf("%q is no colour; give one such as #FF8000", text)
			}
			pointer := reflect.New(p.typ)
			pointer.Elem().Set(p.value(target))
			for i, channel := range channels {
				// Three decimals tell all 256 levels apart, and keep the file readable.
				pointer.Elem().Index(i).SetFloat(math.Round(float64(channel)/255*1e3) / 1e3)
			}
			return pointer.Interface(), nil
		},
	}
}

// addColor adds a swatch and the colour's digits. A click on the swatch unfolds a slider for each channel.
func (in *Inspector) addColor(b *block, p *place) *facade.GameObject {
	f := in.newFold(p.path, false, func(body *block) {
		for i, name := range channelNames[:p.typ.Len()] {
			n := elementNumber(p, i, component.Hint{Max: 1})
			label := in.label(name, shortLabelWidth).Name(p.path + "/" + name + "/Label")
			var o *facade.GameObject
			line(slices.Insert(in.numberControls(body, n, "/"+name), 0, label.Keep(&o))...).BuildIn(body.column)
			facade.Data[handle](o).Set(handle{n})
		}
	})

	const digitsShare = 2
	var swatch *facade.GameObject
	button := widgets.Button("", f.flip).Size(look.RowHeight, look.RowHeight).Grow(1).Name(p.path + "/Swatch").Keep(&swatch)
	row, _ := in.addRow(b, p, button, in.textField(b, hexText(p), "", "").Grow(digitsShare))
	swatch.GetWidget().SetBorder(1, look.Border)
	f.attach(b, indentWidth)
	b.onShow(func() {
		color, all := same(p, func(target int) mgl32.Vec4 { return colorOf(p.value(target)) })
		// The zero colour would be the theme's.
		if !all || color[3] == 0 {
			color = look.Clear
		}
		swatch.GetWidget().SetColor(color)
		f.show()
	})
	return row
}

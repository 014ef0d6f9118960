package codec

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/facet/facet/internal/values/plan"
)

// schema is how a struct type is stored.
type schema struct {
	fields []field
	// keys has the name of each field and then each former name, and fieldOfKey the index in fields for each.
	keys       Keys
	fieldOfKey []int

	hidden  []field // These are unexported, and so must be zero.
	retired Keys    // These names are read and dropped.
	private bool    // Rules.Private holds for the type.
	err     error   // It says that a tag is malformed.
}

type field struct {
	name   string
	index  []int // It is for reflect.Value.FieldByIndex.
	former []string
}

func (r *Rules) schemaOf(t reflect.Type) *schema {
	if known, ok := r.schemas.Load(t); ok {
		return known.(*schema)
	}
	s := &schema{private: r.Private(t)}
	r.addFields(s, plan.Of(t), nil, "")
	for i := range s.fields {
		f := &s.fields[i]
		// A field of an embedded struct goes by its own name, unless another field hides it. Then it keeps its prefix.
		short := f.name[strings.LastIndex(f.name, ".")+1:]
		if promoted, ok := t.FieldByName(short); ok && slices.Equal(promoted.Index, f.index) {
			f.name = short
		}
		s.addKey(f.name, i)
	}
	for i, f := range s.fields {
		for _, former := range f.former {
			s.addKey(former, i)
		}
	}
	r.schemas.Store(t, s)
	return s
}

func (s *schema) addKey(name string, field int) {
	s.keys = append(s.keys, name)
	s.fieldOfKey = append(s.fieldOfKey, field)
}

func (s *schema) isRetired(name string) bool {
	return slices.ContainsFunc(s.retired, func(retired string) bool { return strings.EqualFold(retired, name) })
}

// addFields adds the fields of a struct that is embedded at an index, with those of the structs that it embeds in turn.
func (r *Rules) addFields(s *schema, p *plan.Plan, index []int, prefix string) {
	for i, f := range p.Fields {
		entry := field{name: prefix + f.Name, index: append(slices.Clip(index), i)}
		tag := f.Tag.Get("save")
		if former, renamed := strings.CutPrefix(tag, "was="); renamed {
			entry.former = strings.Split(former, ",")
		} else if tag != "" && tag != "-" {
			s.err = fmt.Errorf(`the field %s of %v has the tag save:%q; the tags are save:"-" and save:"was=OldName"`, f.Name, p.Type, tag)
		}

		leftOut := tag == "-" || f.Tag.Get("json") == "-" || f.Name == "_" || f.Plan.Size == 0
		embeddedStruct := f.Anonymous && f.Plan.Kind == reflect.Struct
		switch {
		case f.Name == "_" && entry.former != nil:
			s.retired = append(s.retired, entry.former...)
		case leftOut:
		case embeddedStruct && (!f.IsExported() || r.HasFields(f.Type)):
			r.addFields(s, f.Plan, entry.index, entry.name+".")
		case f.IsExported():
			s.fields = append(s.fields, entry)
		case !s.private:
			s.hidden = append(s.hidden, entry)
		}
	}
}

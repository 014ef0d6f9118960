package wire

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/facet/facet/internal/values/plan"
)

// program moves one value between a message and memory, in either direction.
type program struct {
	schema *schema
	plan   *plan.Plan
	ops    []op
	// verbatim says that the two have the same bytes, so that any number of values move as one.
	verbatim bool
	// lacksFields says that the type has a field which the message does not set.
	lacksFields bool
}

type opKind uint8

const (
	bytesOp opKind = iota
	boolOp
	// wordOp is an int, a uint or a uintptr on a machine where that is narrower than in a message.
	wordOp
	stringOp
	arrayOp
	referenceOp
)

// op moves one part of a value.
type op struct {
	kind   opKind
	wire   int
	memory uintptr
	size   int
	path   string
	plan   *plan.Plan
	// owner is the struct that has the part as a field, or nil.
	owner reflect.Type

	// element is the program for those of an array, or the one that a reference has last used for its target.
	element *program
	// A reference has these. The target is the plan of what it holds, or of a map's entries.
	form   *Form
	target *plan.Plan
	// These are what an Encoder has last found again, as rows mostly share their assets.
	lastKey   target
	lastBlock Block
}

// compiler makes programs, and keeps them.
type compiler struct {
	forms    Forms
	programs map[pairing]*program
	// opsMade counts towards a Decoder's budget, as a forged message may have any number of types.
	opsMade int
}

type pairing struct {
	schema *schema
	plan   *plan.Plan
}

func newCompiler(forms Forms) compiler {
	return compiler{forms: forms, programs: map[pairing]*program{}}
}

func (c *compiler) programFor(s *schema, p *plan.Plan) (*program, error) {
	if known := c.programs[pairing{s, p}]; known != nil {
		return known, nil
	}
	made := &program{schema: s, plan: p}
	if err := c.add(made, s, op{plan: p}); err != nil {
		return nil, err
	}
	made.verbatim = len(made.ops) == 1 && made.ops[0].kind == bytesOp && made.ops[0].size == s.size && uintptr(s.size) == p.Size
	c.programs[pairing{s, p}] = made
	return made, nil
}

// add adds the ops for a part, whose offsets, path, plan and owner are set.
func (c *compiler) add(to *program, s *schema, part op) error {
	c.opsMade += 1 + len(s.fields)
	p := part.plan
	if kind := c.forms.kindOf(p); kind != s.kind || kind == reflect.Array && s.length != p.Type.Len() {
		return within(part.path, fmt.Errorf("the state has a %s there, and this program a %v", s.name, p.Type))
	}
	part.size = s.size
	switch s.kind {
	case reflect.Struct:
		return c.addFields(to, s, part)
	case reflect.Array:
		element, err := c.programFor(s.element, p.Elem())
		if err != nil {
			return within(part.path+"[]", err)
		}
		to.lacksFields = to.lacksFields || element.lacksFields
		if !element.verbatim {
			part.kind = arrayOp
			part.element = element
		}
	case reflect.Bool:
		part.kind = boolOp
	case reflect.String:
		part.kind = stringOp
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface:
		part.kind = referenceOp
		part.form = c.forms.formOf(p.Type)
		part.target = targetOf(p, part.form)
	default:
		if uintptr(s.size) != p.Size {
			part.kind = wordOp
		}
	}
	to.append(part)
	return nil
}

func targetOf(p *plan.Plan, form *Form) *plan.Plan {
	switch {
	case form != nil:
		return plan.Of(form.stored)
	case p.Kind == reflect.Map:
		return entryOf(p.Type)
	case p.Kind == reflect.Pointer || p.Kind == reflect.Slice:
		return p.Elem()
	}
	return nil
}

// addFields matches fields by name. One that the message lacks keeps what it holds.
func (c *compiler) addFields(to *program, s *schema, whole op) error {
	matched := make([]bool, len(whole.plan.Fields))
	for _, sent := range s.fields {
		i := fieldNamed(whole.plan, sent.name)
		if i < 0 {
			return within(whole.path+"."+sent.name, fmt.Errorf(`%v has no such field; `+
				`tag its successor save:"was=%s", or drop it with a field _ struct{} that has that tag`, whole.plan.Type, sent.name))
		}
		field := &whole.plan.Fields[i]
		if !c.forms.sends(field) {
			continue
		}
		if matched[i] {
			return within(whole.path+"."+field.Name, damaged("it has the field twice"))
		}
		matched[i] = true
		part := op{
			wire:   whole.wire + sent.offset,
			memory: whole.memory + field.Offset,
			path:   whole.path + "." + field.Name,
			plan:   field.Plan,
			owner:  whole.plan.Type,
		}
		if err := c.add(to, sent.schema, part); err != nil {
			return err
		}
	}
	for i, field := range whole.plan.Fields {
		to.lacksFields = to.lacksFields || !matched[i] && field.Plan.Size > 0
	}
	return nil
}

// fieldNamed returns the index of the field that has a name, or else of the one that has had it, or -1.
func fieldNamed(p *plan.Plan, name string) int {
	if i := slices.IndexFunc(p.Fields, func(f plan.Field) bool { return f.Name == name }); i >= 0 {
		return i
	}
	return slices.IndexFunc(p.Fields, func(f plan.Field) bool {
		former, renamed := strings.CutPrefix(f.Tag.Get("save"), "was=")
		return renamed && slices.Contains(strings.Split(former, ","), name)
	})
}

// append joins neighbouring runs of plain bytes, and those of bools.
func (p *program) append(next op) {
	if len(p.ops) > 0 && (next.kind == bytesOp || next.kind == boolOp) {
		last := &p.ops[len(p.ops)-1]
		if last.kind == next.kind && last.wire+last.size == next.wire && last.memory+uintptr(last.size) == next.memory {
			last.size += next.size
			return
		}
	}
	p.ops = append(p.ops, next)
}

func bytesAt(p unsafe.Pointer, size int) []byte { return unsafe.Slice((*byte)(p), size) }

// valueAt returns the part that an op is for.
func (o *op) valueAt(at unsafe.Pointer) reflect.Value { return reflect.NewAt(o.plan.Type, at).Elem() }

type sliceHeader struct {
	data             unsafe.Pointer
	length, capacity int
}

package wire

import (
	"reflect"

	"github.com/facet/facet/internal/values/plan"
)

// A body has a list of types, a list of blocks, the text of all strings, and then the blocks' values.
// A block is some values of one type in a row. Each type has a fixed size, with no padding:
// a string is its offset and length in the text, and any other reference is the number of a block, or 0 for nil.

// Block is the number of a block. The first is 1.
type Block uint32

type block struct {
	schema *schema
	role   role
	count  int
	offset int
}

// role says what a block is to the reference that leads to it.
type role uint8

const (
	// plainValues are what a pointer, a slice or an interface holds, or a map's entries.
	plainValues role = iota
	// storedForm is what a Form has stored.
	storedForm
	// placeOutside is a Place.
	placeOutside
	roleCount
)

// schema is a type as a message has it. All references have the kind Pointer, but for strings, slices, maps and interfaces.
type schema struct {
	number int
	name   string
	kind   reflect.Kind
	size   int
	depth  int
	fields []schemaField
	// An array has these.
	length  int
	element *schema
}

type schemaField struct {
	name   string
	schema *schema
	offset int
}

const (
	referenceBytes = 4
	// maxDepth is how deeply structs and arrays may lie within each other.
	maxDepth = 100
)

// scalarBytes has the size of each kind that has no parts, and 0 for the rest.
var scalarBytes = [...]int{
	reflect.Bool: 1, reflect.Int8: 1, reflect.Uint8: 1,
	reflect.Int16: 2, reflect.Uint16: 2,
	reflect.Int32: 4, reflect.Uint32: 4, reflect.Float32: 4,
	reflect.Int: 8, reflect.Uint: 8, reflect.Uintptr: 8, reflect.Int64: 8, reflect.Uint64: 8, reflect.Float64: 8, reflect.Complex64: 8,
	reflect.Complex128: 16,
	reflect.String:     2 * referenceBytes,
	reflect.Pointer:    referenceBytes, reflect.Slice: referenceBytes, reflect.Map: referenceBytes, reflect.Interface: referenceBytes,
	reflect.Struct: 0,
}

func (s *schema) addField(name string, of *schema) {
	s.fields = append(s.fields, schemaField{name, of, s.size})
	s.size += of.size
	s.depth = max(s.depth, of.depth+1)
}

// formOf returns a type's form, or nil.
func (forms Forms) formOf(t reflect.Type) *Form {
	if t.Kind() == reflect.Func {
		t = reflect.TypeFor[anyFunc]()
	}
	if form := forms[t]; form != nil {
		return form
	}
	return Standard[t]
}

// kindOf returns the kind that a type has in a message.
func (forms Forms) kindOf(p *plan.Plan) reflect.Kind {
	if p.Kind == reflect.Func || p.Kind == reflect.Chan || p.Kind == reflect.UnsafePointer || forms.formOf(p.Type) != nil || p.IsInterned() {
		return reflect.Pointer
	}
	return p.Kind
}

// sends reports whether a message has a field.
func (forms Forms) sends(field *plan.Field) bool {
	if field.Plan.Size == 0 || omitted[field.Type] || field.IsLocal() {
		return false
	}
	return !field.IsLeftOut() || field.Name != "_" && forms.formOf(field.Type) != nil
}

// entryOf returns the type of a map's entries.
func entryOf(m reflect.Type) *plan.Plan {
	return plan.Of(reflect.StructOf([]reflect.StructField{{Name: "Key", Type: m.Key()}, {Name: "Value", Type: m.Elem()}}))
}

// Place names something that a pointer leads to, and that is not sent with it. The fields' meanings go by its Kind.
type Place struct {
	Kind, Name string
	Entity     uint64
	Index      int
	// Path leads on to a part of the thing, as plan.Plan.PathTo gives it.
	Path string
}

var placePlan = plan.Of(reflect.TypeFor[Place]())

// The memory that the values of a body may take is a base, and so much for each of its bytes.
const (
	baseBudget    = 16 << 20
	budgetPerByte = 64
	// mapEntryBytes allows for a map's own memory.
	mapEntryBytes = 64
)

func budgetFor(bodyBytes int) int64 { return baseBudget + budgetPerByte*int64(bodyBytes) }

// maxNesting is how long a chain of references may be. It keeps well within Go's stack.
const maxNesting = 100_000

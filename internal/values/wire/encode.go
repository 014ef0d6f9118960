package wire

import (
	"encoding/binary"
	"fmt"
	"io"
	"reflect"
	"slices"
	"unsafe"

	"github.com/facet/facet/internal/values/aliasing"
	"github.com/facet/facet/internal/values/deep"
	"github.com/facet/facet/internal/values/plan"
)

// Locator is asked about each pointer that has no form, and is not nil. It reports false for plain data.
type Locator func(t reflect.Type, p unsafe.Pointer) (place Place, outside bool, err error)

// Encoder writes one message.
type Encoder struct {
	compiler
	types  *Types
	locate Locator
	// Hasher puts the entries of maps in order.
	Hasher deep.Hasher
	// Refused is a result of InnerPointer, to be refused where it is met.
	Refused unsafe.Pointer

	schemas  []*schema
	schemaOf map[*plan.Plan]*schema
	blocks   []block
	text     []byte
	values   chunks

	written        map[target]Block
	pointerTypes   map[unsafe.Pointer]reflect.Type
	pointers, held []aliasing.Span
	nesting        int
	spent          int64
}

// target tells one referenced thing from another.
type target struct {
	address unsafe.Pointer
	of      *plan.Plan
	length  int
}

// NewEncoder returns an encoder that has some forms beside the Standard ones.
func NewEncoder(types *Types, forms Forms, locate Locator) *Encoder {
	return &Encoder{
		compiler:     newCompiler(forms),
		types:        types,
		locate:       locate,
		schemaOf:     map[*plan.Plan]*schema{},
		blocks:       make([]block, 1),
		written:      map[target]Block{},
		pointerTypes: map[unsafe.Pointer]reflect.Type{},
	}
}

// Spend notes memory that the reader will charge with Decoder.Spend.
func (e *Encoder) Spend(bytes int64) { e.spent += bytes }

// Values writes n values that lie side by side as a block. Its error is an *Error.
func (e *Encoder) Values(p *plan.Plan, at unsafe.Pointer, n int) (Block, error) {
	e.held = append(e.held, aliasing.Span{Start: at, Size: uintptr(n) * p.Size})
	return e.once(target{}, e.programOf(p), plainValues, at, n)
}

// Scattered is Values for values that lie anywhere.
func (e *Encoder) Scattered(p *plan.Plan, values []unsafe.Pointer) (Block, error) {
	program := e.programOf(p)
	number, err := e.addBlock(program, plainValues, len(values))
	if err != nil {
		return 0, inRow(0, err)
	}
	size := program.schema.size
	out := e.values.take(len(values) * size)
	for row, at := range values {
		if err := e.run(program, out[row*size:], at, 1); err != nil {
			return 0, inRow(row, err)
		}
	}
	return number, nil
}

// Slice is Values for a slice.
func Slice[T any](e *Encoder, values []T) (Block, error) {
	return e.Values(plan.Of(reflect.TypeFor[T]()), unsafe.Pointer(unsafe.SliceData(values)), len(values))
}

// InnerPointer returns a pointer that was written although it leads into the middle of something else that was, or nil.
func (e *Encoder) InnerPointer() unsafe.Pointer { return aliasing.Inner(e.pointers, e.held) }

// Finish writes the message. The values that were given must not have changed.
func (e *Encoder) Finish(w io.Writer, root Block) error {
	lists := appendLists(nil, root, e.schemas, e.blocks, len(e.text))
	if limit := budgetFor(len(lists) + len(e.text) + e.values.length); e.spent > limit {
		return fmt.Errorf("its values take %d bytes of memory, and ReadState gives a state of this size %d; "+
			"keep large local fields in slices", e.spent, limit)
	}
	return Seal(w, slices.Concat([][]byte{lists, e.text}, e.values.all())...)
}

// schemaFor lists a type, after its parts.
func (e *Encoder) schemaFor(p *plan.Plan) *schema {
	if known := e.schemaOf[p]; known != nil {
		return known
	}
	s := &schema{kind: e.forms.kindOf(p)}
	s.name, _ = e.types.NameOf(p.Type)
	switch s.kind {
	case reflect.Struct:
		for i := range p.Fields {
			if field := &p.Fields[i]; e.forms.sends(field) {
				s.addField(field.Name, e.schemaFor(field.Plan))
			}
		}
	case reflect.Array:
		s.length = p.Type.Len()
		s.element = e.schemaFor(p.Elem())
		s.size = s.length * s.element.size
	default:
		s.size = scalarBytes[s.kind]
	}
	s.number = len(e.schemas)
	e.schemas = append(e.schemas, s)
	e.schemaOf[p] = s
	return s
}

func (e *Encoder) programOf(p *plan.Plan) *program {
	made, _ := e.programFor(e.schemaFor(p), p) // A type always matches its own schema.
	return made
}

func (e *Encoder) addBlock(p *program, role role, n int) (Block, error) {
	if n > MaxBytes || int64(e.values.length+len(e.text))+int64(n)*int64(p.schema.size) > MaxBytes {
		return 0, errTooLarge
	}
	e.spent += int64(n) * int64(max(p.plan.Size, 1))
	e.blocks = append(e.blocks, block{schema: p.schema, role: role, count: n})
	return Block(len(e.blocks) - 1), nil
}

// once writes a block, and after it what its values refer to. It first notes the block by any key, as they may lead back to it.
func (e *Encoder) once(key target, p *program, role role, at unsafe.Pointer, n int) (Block, error) {
	number, err := e.addBlock(p, role, n)
	if err == nil && e.nesting > maxNesting {
		err = errTooDeep
	}
	if err != nil {
		return 0, inRow(0, err)
	}
	if key.address != nil {
		e.written[key] = number
	}
	if p.verbatim {
		e.values.add(bytesAt(at, n*p.schema.size))
		return number, nil
	}
	e.nesting++
	err = e.run(p, e.values.take(n*p.schema.size), at, n)
	e.nesting--
	return number, err
}

// run writes n values over zeros.
func (e *Encoder) run(p *program, out []byte, at unsafe.Pointer, n int) error {
	size := p.schema.size
	for row := 0; row < n && size > 0; row++ {
		value := unsafe.Add(at, uintptr(row)*p.plan.Size)
		for i := range p.ops {
			o := &p.ops[i]
			to := out[row*size+o.wire:]
			from := unsafe.Add(value, o.memory)
			if o.kind == bytesOp || o.kind == boolOp {
				copy(to, bytesAt(from, o.size))
			} else if err := e.part(o, to, from); err != nil {
				return inRow(row, within(o.path, err))
			}
		}
	}
	return nil
}

func (e *Encoder) part(o *op, to []byte, from unsafe.Pointer) error {
	switch o.kind {
	case wordOp:
		word := uint64(*(*uint)(from))
		if o.plan.Kind == reflect.Int {
			word = uint64(*(*int)(from))
		}
		binary.LittleEndian.PutUint64(to, word)
	case stringOp:
		if text := *(*string)(from); text != "" {
			binary.LittleEndian.PutUint32(to, uint32(len(e.text)))
			binary.LittleEndian.PutUint32(to[referenceBytes:], uint32(len(text)))
			e.text = append(e.text, text...)
			e.spent += int64(len(text))
		}
		if len(e.text) > MaxBytes {
			return errTooLarge
		}
	case arrayOp:
		return inElement(e.run(o.element, to, from, o.plan.Type.Len()))
	case referenceOp:
		number, err := e.reference(o, from)
		binary.LittleEndian.PutUint32(to, uint32(number))
		return err
	}
	return nil
}

package wire

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/facet/facet/internal/values/plan"
)

// Finder returns the pointer of a type that a place stands for. The owner is the struct that has it as a field, or nil.
type Finder func(place Place, t, owner reflect.Type) (unsafe.Pointer, error)

// Decoder reads the values of one document. It reads no block twice, so its time is bounded by the document's size.
type Decoder struct {
	*Document
	compiler
	types *Types
	find  Finder

	read    []readBlock // They go by block.
	nesting int
	budget  int64
	// unshared says that UnsharedValues is running.
	unshared bool
}

// readBlock is what a block has become.
type readBlock struct {
	// as is the type of the reference that led to it, or that of its values if none did. It is nil until then.
	as, owner reflect.Type
	address   unsafe.Pointer // It is nil unless further references may share it.
	unshared  bool
}

// NewDecoder returns a decoder that has some forms beside the Standard ones.
func NewDecoder(document *Document, types *Types, forms Forms, find Finder) *Decoder {
	return &Decoder{
		Document: document,
		compiler: newCompiler(forms),
		types:    types,
		find:     find,
		read:     make([]readBlock, len(document.blocks)),
		budget:   budgetFor(document.size),
	}
}

var errOverBudget = fmt.Errorf("the state asks for more memory than the limit of %d MiB, and %d bytes for each of its own", baseBudget>>20, budgetPerByte)

// Spend charges for memory that is about to be taken.
func (d *Decoder) Spend(bytes int64) error {
	d.budget -= bytes
	// The programs have a budget of their own, as the writer does not count them.
	if d.budget < 0 || d.opsMade > baseBudget/256+d.size/4 {
		return errOverBudget
	}
	return nil
}

// Make charges for n zero values, and returns them.
func (d *Decoder) Make(p *plan.Plan, n int) (unsafe.Pointer, error) {
	if err := d.Spend(int64(n) * int64(max(p.Size, 1))); err != nil {
		return nil, err
	}
	if n == 1 {
		return reflect.New(p.Type).UnsafePointer(), nil
	}
	return reflect.MakeSlice(reflect.SliceOf(p.Type), n, n).UnsafePointer(), nil
}

// Values reads a block of n values over those that lie at an address. Its error is an *Error.
func (d *Decoder) Values(number Block, p *plan.Plan, at unsafe.Pointer, n int) error {
	if number == 0 || uint64(number) >= uint64(len(d.blocks)) || d.blocks[number].count != n || d.read[number].as != nil {
		return inRow(0, damaged("the values of a %v are missing", p.Type))
	}
	d.read[number].as = p.Type
	return d.fill(&d.blocks[number], p, at)
}

// UnsharedValues is Values for those that own what they refer to. Nothing else, and no other part of them, may refer to that too.
func (d *Decoder) UnsharedValues(number Block, p *plan.Plan, at unsafe.Pointer, n int) error {
	d.unshared = true
	defer func() { d.unshared = false }()
	return d.Values(number, p, at, n)
}

// IsWhole reports whether a block has every field of a type, so that what its values are read over plays no part.
func (d *Decoder) IsWhole(number Block, p *plan.Plan) bool {
	if d.Len(number) == 0 {
		return false
	}
	program, err := d.programFor(d.blocks[number].schema, p)
	return err == nil && !program.lacksFields
}

// ReadSlice is Values into a new slice.
func ReadSlice[T any](d *Decoder, number Block) ([]T, error) {
	p := plan.Of(reflect.TypeFor[T]())
	n := d.Len(number)
	at, err := d.Make(p, n)
	if err != nil {
		return nil, err
	}
	return unsafe.Slice((*T)(at), n), d.Values(number, p, at, n)
}

func (d *Decoder) fill(b *block, p *plan.Plan, at unsafe.Pointer) error {
	program, err := d.programFor(b.schema, p)
	if err != nil {
		return inRow(0, err)
	}
	return d.nested(program, b, at)
}

func (d *Decoder) nested(p *program, b *block, at unsafe.Pointer) error {
	if d.nesting > maxNesting {
		return inRow(0, errTooDeep)
	}
	d.nesting++
	err := d.run(p, b.offset, at, b.count)
	d.nesting--
	return err
}

// run reads n values from an offset.
func (d *Decoder) run(p *program, offset int, at unsafe.Pointer, n int) error {
	size := p.schema.size
	if p.verbatim || size == 0 {
		copy(bytesAt(at, n*size), d.values[offset:])
		return nil
	}
	for row := range n {
		value := unsafe.Add(at, uintptr(row)*p.plan.Size)
		for i := range p.ops {
			o := &p.ops[i]
			from := offset + row*size + o.wire
			to := unsafe.Add(value, o.memory)
			if o.kind == bytesOp {
				copy(bytesAt(to, o.size), d.values[from:])
			} else if err := d.part(o, from, to); err != nil {
				return inRow(row, within(o.path, err))
			}
		}
	}
	return nil
}

func (d *Decoder) part(o *op, from int, to unsafe.Pointer) error {
	switch o.kind {
	case boolOp:
		for i, value := range d.values[from : from+o.size] {
			if value > 1 {
				return damaged("a bool is %d", value)
			}
			*(*bool)(unsafe.Add(to, i)) = value == 1
		}
	case wordOp:
		word := binary.LittleEndian.Uint64(d.values[from:])
		*(*uint)(to) = uint(word)
		if o.plan.Kind == reflect.Int && int64(int(word)) != int64(word) || o.plan.Kind != reflect.Int && uint64(uint(word)) != word {
			return fmt.Errorf("its value is too large for this machine's %v", o.plan.Type)
		}
	case stringOp:
		text, err := d.stringAt(from)
		if err != nil {
			return err
		}
		*(*string)(to) = text
		// Strings may overlap, and whoever reads them takes time by their lengths.
		return d.Spend(int64(len(text)))
	case arrayOp:
		return inElement(d.run(o.element, from, to, o.plan.Type.Len()))
	case referenceOp:
		return d.reference(o, from, to)
	}
	return nil
}

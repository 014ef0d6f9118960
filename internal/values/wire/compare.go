package wire

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
)

// Difference is the first part in which two values differ, and what each has there.
type Difference struct{ Path, A, B string }

// Comparer compares the values of two documents by their own names for types and fields, and so needs no Go types.
type Comparer struct {
	// Ignored is the name of a type, and that of a field of it which is not compared.
	Ignored [2]string

	a, b *Decoder
	// met has the pairs of blocks that are being compared, or have been, with what was found.
	met     map[[2]Block]*Difference
	nesting int
	work    int64
}

// maxCompared is the longest chain of references that is followed. Each link may be maxDepth calls deep.
const maxCompared = 10_000

// NewComparer returns a comparer of two documents.
func NewComparer(a, b *Document) *Comparer {
	return &Comparer{
		a:    NewDecoder(a, nil, nil, nil),
		b:    NewDecoder(b, nil, nil, nil),
		met:  map[[2]Block]*Difference{},
		work: budgetFor(a.size + b.size),
	}
}

// value is one of a document's values.
type value struct {
	*Decoder
	schema *schema
	offset int
}

func (d *Decoder) valueIn(b *block, row int) value {
	return value{d, b.schema, b.offset + row*b.schema.size}
}

func (v value) part(s *schema, offset int) value { return value{v.Decoder, s, v.offset + offset} }

func (v value) bytes() []byte { return v.values[v.offset : v.offset+v.schema.size] }

// Rows compares a value of a block of the first document with one of the second. It returns nil if they are equal.
func (c *Comparer) Rows(a Block, rowA int, b Block, rowB int) (*Difference, error) {
	if rowA >= c.a.Len(a) || rowB >= c.b.Len(b) {
		return nil, damaged("values are missing")
	}
	return c.values(c.a.valueIn(&c.a.blocks[a], rowA), c.b.valueIn(&c.b.blocks[b], rowB))
}

// Blocks compares all the values of two blocks.
func (c *Comparer) Blocks(a, b Block) (*Difference, error) {
	n := c.a.Len(a)
	if other := c.b.Len(b); n != other {
		return &Difference{A: fmt.Sprintf("a length of %d", n), B: fmt.Sprintf("a length of %d", other)}, nil
	}
	for row := range n {
		if found, err := c.Rows(a, row, b, row); found != nil || err != nil {
			return found.within(fmt.Sprintf("[%d]", row)), err
		}
	}
	return nil, nil
}

func (d *Difference) within(step string) *Difference {
	if d == nil {
		return nil
	}
	return &Difference{joinPath(step, d.Path), d.A, d.B}
}

func (c *Comparer) values(a, b value) (*Difference, error) {
	c.work -= int64(1 + len(a.schema.fields))
	if c.work < 0 {
		return nil, errors.New("the states share their parts in too many ways to compare")
	}
	if a.schema.kind != b.schema.kind || a.schema.length != b.schema.length || len(a.schema.fields) != len(b.schema.fields) {
		return differentTypes(a.schema, b.schema), nil
	}
	switch a.schema.kind {
	case reflect.Struct:
		return c.fields(a, b)
	case reflect.Array:
		return c.elements(a, b)
	case reflect.String:
		return compareStrings(a, b)
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface:
		return c.references(a, b)
	}
	if bytes.Equal(a.bytes(), b.bytes()) {
		return nil, nil
	}
	return &Difference{A: a.number(), B: b.number()}, nil
}

func differentTypes(a, b *schema) *Difference {
	if a.name == b.name {
		return &Difference{A: "a " + a.name, B: "a " + b.name + " with other fields"}
	}
	return &Difference{A: "a " + a.name, B: "a " + b.name}
}

func (c *Comparer) fields(a, b value) (*Difference, error) {
	for i, field := range a.schema.fields {
		other := b.schema.fields[i]
		if field.name != other.name {
			return differentTypes(a.schema, b.schema), nil
		}
		if c.Ignored == [2]string{a.schema.name, field.name} {
			continue
		}
		found, err := c.values(a.part(field.schema, field.offset), b.part(other.schema, other.offset))
		if found != nil || err != nil {
			return found.within("." + field.name), err
		}
	}
	return nil, nil
}

func (c *Comparer) elements(a, b value) (*Difference, error) {
	first := a.schema.element
	second := b.schema.element
	for i := range a.schema.length {
		found, err := c.values(a.part(first, i*first.size), b.part(second, i*second.size))
		if found != nil || err != nil {
			return found.within(fmt.Sprintf("[%d]", i)), err
		}
	}
	return nil, nil
}

func compareStrings(a, b value) (*Difference, error) {
	first, err := a.stringAt(a.offset)
	second, otherErr := b.stringAt(b.offset)
	if err := errors.Join(err, otherErr, a.Spend(int64(len(first)))); err != nil || first == second {
		return nil, err
	}
	return &Difference{A: fmt.Sprintf("%.100q", first), B: fmt.Sprintf("%.100q", second)}, nil
}

func (c *Comparer) references(a, b value) (found *Difference, err error) {
	numberA, blockA, err := a.blockAt(a.offset)
	numberB, blockB, otherErr := b.blockAt(b.offset)
	if err := errors.Join(err, otherErr); err != nil {
		return nil, err
	}
	pair := [2]Block{numberA, numberB}
	if found, met := c.met[pair]; met {
		return found, nil
	}
	if c.nesting > maxCompared {
		return nil, errors.New("a chain of references is too long to compare")
	}
	c.met[pair] = nil
	c.work -= mapEntryBytes
	c.nesting++
	defer func() {
		c.nesting--
		c.met[pair] = found
	}()

	kind := a.schema.kind
	switch {
	case kind == reflect.Slice || kind == reflect.Map:
		return c.Blocks(numberA, numberB)
	case blockA.count == 1 && blockB.count == 1 && blockA.role != placeOutside && blockB.role != placeOutside:
		if kind == reflect.Interface && blockA.schema.name != blockB.schema.name {
			return differentTypes(blockA.schema, blockB.schema), nil
		}
		return c.Rows(numberA, 0, numberB, 0)
	}
	first, err := a.describe(blockA)
	second, otherErr := b.describe(blockB)
	if err := errors.Join(err, otherErr); err != nil || first == second {
		return nil, err
	}
	return &Difference{A: first, B: second}, nil
}

// describe words what a pointer leads to.
func (d *Decoder) describe(b *block) (string, error) {
	switch {
	case b.count != 1:
		return "nil", nil
	case b.role != placeOutside:
		return "a " + b.schema.name, nil
	}
	place, err := d.placeIn(b)
	if d.Describe == nil {
		return fmt.Sprint(place), err
	}
	return d.Describe(place), err
}

// number words a value that has no parts.
func (v value) number() string {
	var padded [16]byte
	size := copy(padded[:], v.bytes())
	bits := binary.LittleEndian.Uint64(padded[:])
	switch kind := v.schema.kind; {
	case kind == reflect.Bool:
		return strconv.FormatBool(bits != 0)
	case kind <= reflect.Int64:
		unused := 64 - 8*size
		return strconv.FormatInt(int64(bits)<<unused>>unused, 10)
	case kind <= reflect.Uintptr:
		return strconv.FormatUint(bits, 10)
	case kind == reflect.Float32:
		return fmt.Sprint(math.Float32frombits(uint32(bits)))
	case kind == reflect.Float64:
		return fmt.Sprint(math.Float64frombits(bits))
	}
	return fmt.Sprintf("%#x", v.bytes())
}

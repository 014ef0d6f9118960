package wire

import (
	"encoding/binary"
	"reflect"
)

// Document is a body whose lists have been read. Its values are as they came.
type Document struct {
	// Root is the block from which all others are found.
	Root Block
	// Describe, if set, words a Place for Compare.
	Describe func(Place) string

	blocks []block // The first stands for nil.
	text   string
	values []byte
	size   int
}

// appendLists appends all of a body that comes before the text.
func appendLists(out []byte, root Block, schemas []*schema, blocks []block, textBytes int) []byte {
	number := func(n int) { out = binary.AppendUvarint(out, uint64(n)) }
	name := func(s string) {
		number(len(s))
		out = append(out, s...)
	}
	number(len(schemas))
	for _, s := range schemas {
		name(s.name)
		number(int(s.kind))
		switch s.kind {
		case reflect.Array:
			number(s.length)
			number(s.element.number)
		case reflect.Struct:
			number(len(s.fields))
			for _, field := range s.fields {
				name(field.name)
				number(field.schema.number)
			}
		}
	}
	number(len(blocks) - 1)
	for _, b := range blocks[1:] {
		number(b.schema.number)
		number(int(b.role))
		number(b.count)
	}
	number(int(root))
	number(textBytes)
	return out
}

// parser reads the lists. After a mistake it gives zeros.
type parser struct {
	rest    []byte
	schemas []*schema
	failed  bool
}

// number reads one from 0 to a limit.
func (p *parser) number(limit int) int {
	n, length := binary.Uvarint(p.rest)
	if p.failed || length <= 0 || limit < 0 || n > uint64(limit) {
		p.failed = true
		return 0
	}
	p.rest = p.rest[length:]
	return int(n)
}

// count reads how many things follow, each of which takes some bytes at least.
func (p *parser) count(bytesEach int) int { return p.number((len(p.rest) - 1) / bytesEach) }

func (p *parser) text() string {
	n := p.count(1)
	if n > len(p.rest) {
		p.failed = true
		return ""
	}
	text := string(p.rest[:n])
	p.rest = p.rest[n:]
	return text
}

// earlierSchema reads the number of a type that has been listed already, so that none can contain itself.
func (p *parser) earlierSchema() *schema {
	i := p.number(len(p.schemas) - 1)
	if p.failed {
		return &schema{}
	}
	return p.schemas[i]
}

func (p *parser) schema() *schema {
	s := &schema{number: len(p.schemas), name: p.text()}
	s.kind = reflect.Kind(p.number(len(scalarBytes) - 1))
	switch s.kind {
	case reflect.Array:
		s.length = p.number(MaxBytes)
		s.element = p.earlierSchema()
		s.size = int(min(int64(s.length)*int64(s.element.size), MaxBytes+1))
		s.depth = s.element.depth + 1
	case reflect.Struct:
		for n := p.count(2); n > 0 && s.size <= MaxBytes && !p.failed; n-- {
			s.addField(p.text(), p.earlierSchema())
		}
	default:
		s.size = scalarBytes[s.kind]
		p.failed = p.failed || s.size == 0
	}
	p.failed = p.failed || s.size > MaxBytes || s.depth > maxDepth
	return s
}

// Parse reads the lists of a body, and checks that its blocks fill the rest.
func Parse(body []byte) (*Document, error) {
	p := parser{rest: body}
	for n := p.count(2); n > 0 && !p.failed; n-- {
		p.schemas = append(p.schemas, p.schema())
	}
	if p.failed {
		return nil, damaged("its list of types cannot be read")
	}

	d := &Document{blocks: make([]block, 1+p.count(3)), size: len(body)}
	var end int64
	for i := 1; i < len(d.blocks) && end <= MaxBytes; i++ {
		b := &d.blocks[i]
		b.schema = p.earlierSchema()
		b.role = role(p.number(int(roleCount) - 1))
		b.count = p.number(MaxBytes)
		b.offset = int(end)
		end += int64(b.count) * int64(b.schema.size)
	}
	d.Root = Block(p.number(len(d.blocks) - 1))
	d.text = p.text()
	d.values = p.rest
	if p.failed || end != int64(len(d.values)) {
		return nil, damaged("its list of blocks does not match its length")
	}
	return d, nil
}

// Len returns the number of values in a block, which is 0 if there is no such block.
func (d *Document) Len(number Block) int {
	if uint64(number) >= uint64(len(d.blocks)) {
		return 0
	}
	return d.blocks[number].count
}

// blockAt returns the block that a reference leads to. Its number is 0 for nil.
func (d *Document) blockAt(offset int) (Block, *block, error) {
	number := Block(binary.LittleEndian.Uint32(d.values[offset:]))
	if uint64(number) >= uint64(len(d.blocks)) {
		return 0, nil, damaged("it refers to the block %d, of %d", number, len(d.blocks)-1)
	}
	return number, &d.blocks[number], nil
}

func (d *Document) stringAt(offset int) (string, error) {
	start := uint64(binary.LittleEndian.Uint32(d.values[offset:]))
	end := start + uint64(binary.LittleEndian.Uint32(d.values[offset+referenceBytes:]))
	if end > uint64(len(d.text)) {
		return "", damaged("a string lies outside its text")
	}
	return d.text[start:end], nil
}

// Scalar is one number, bool, string or reference among a body's values.
type Scalar struct {
	// Type is the name of the type of its block.
	Type  string
	Kind  reflect.Kind
	Bytes []byte
}

// Scalars lists them all. Their bytes are the body's own, for tests to change.
func (d *Document) Scalars() (all []Scalar) {
	var add func(b *block, s *schema, offset int)
	add = func(b *block, s *schema, offset int) {
		if scalarBytes[s.kind] > 0 {
			all = append(all, Scalar{b.schema.name, s.kind, d.values[offset : offset+s.size]})
		}
		for _, field := range s.fields {
			add(b, field.schema, offset+field.offset)
		}
		for i := range s.length {
			add(b, s.element, offset+i*s.element.size)
		}
	}
	for i := 1; i < len(d.blocks); i++ {
		b := &d.blocks[i]
		for row := range b.count {
			add(b, b.schema, b.offset+row*b.schema.size)
		}
	}
	return all
}

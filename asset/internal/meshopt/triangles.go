package meshopt

import "errors"

const (
	trianglesHeader = 0xE1
	// tableSize is the length of the tail, which has the commonest codes for a triangle's second and third vertex.
	tableSize = 16
	fifoSize  = 16
)

// A triangle's code has four high bits for a recent edge, and four low ones for its third vertex.
// A vertex's code that is not named here is an age in the FIFO.
const (
	noEdge = 0xF

	nextVertex     = 0
	beforeLast     = 0xD // These two are only for a triangle with a recent edge.
	afterLast      = 0xE
	explicitVertex = 0xF

	// With no edge, low bits from this on mean that the codes of the other two vertices are in the data, and not in the table.
	codesInData = 0xE
)

var errUnwritten = errors.New("a triangle refers to an edge or a vertex before the first, so the data is damaged")

// fifo holds the latest values that were pushed.
type fifo[T any] struct {
	values [fifoSize]T
	pushed uint
	// overdrawn says that a value was asked for that had never been pushed.
	overdrawn bool
}

func (f *fifo[T]) push(value T) {
	f.values[f.pushed%fifoSize] = value
	f.pushed++
}

// at returns the newest value for an age of 0.
func (f *fifo[T]) at(age byte) T {
	if uint(age) >= f.pushed {
		f.overdrawn = true
	}
	return f.values[(f.pushed-1-uint(age))%fifoSize]
}

type triangleDecoder struct {
	data     stream
	table    []byte
	edges    fifo[[2]uint32]
	vertices fifo[uint32]
	// next is the lowest vertex that has not been used, and last the latest that was given explicitly.
	next, last uint32
}

func decodeTriangles(data []byte, count, stride int) ([]byte, error) {
	triangles := count / 3
	tableAt := len(data) - tableSize
	if tableAt < triangles {
		return nil, errCut
	}
	d := triangleDecoder{data: stream{data: data[triangles:tableAt]}, table: data[tableAt:]}
	indices := make([]byte, 0, count*stride)
	for _, code := range data[:triangles] {
		var triangle [3]uint32
		if edge := code >> 4; edge == noEdge {
			triangle = d.freeTriangle(code & 0xF)
		} else {
			triangle = d.triangleOnEdge(edge, code&0xF)
		}
		// A neighbour runs along an edge the other way.
		d.edges.push([2]uint32{triangle[2], triangle[1]})
		d.edges.push([2]uint32{triangle[0], triangle[2]})
		for _, index := range triangle {
			indices = appendIndex(indices, index, stride)
		}
	}

	if err := d.data.finish(); err != nil {
		return nil, err
	}
	if d.edges.overdrawn || d.vertices.overdrawn {
		return nil, errUnwritten
	}
	return indices, nil
}

func (d *triangleDecoder) triangleOnEdge(age, code byte) [3]uint32 {
	edge := d.edges.at(age)
	var third uint32
	switch code {
	case nextVertex, explicitVertex:
		third = d.newVertex(code)
	case beforeLast:
		d.last--
		third = d.last
	case afterLast:
		d.last++
		third = d.last
	default:
		return [3]uint32{edge[0], edge[1], d.vertices.at(code)}
	}
	d.vertices.push(third)
	return [3]uint32{edge[0], edge[1], third}
}

// freeTriangle decodes a triangle that shares no recent edge.
func (d *triangleDecoder) freeTriangle(code byte) (triangle [3]uint32) {
	others := d.table[code]
	if code >= codesInData {
		others = d.data.byte()
		if others == 0 {
			d.next = 0 // This is where streams were joined.
		}
	}
	codes := [3]byte{nextVertex, others >> 4, others & 0xF}
	if code == explicitVertex {
		codes[0] = explicitVertex
	}

	// Ages count from before the triangle, so its vertices are pushed only once all are known.
	isNew := func(code byte) bool { return code == nextVertex || code == explicitVertex }
	for i, code := range codes {
		if isNew(code) {
			triangle[i] = d.newVertex(code)
		} else {
			triangle[i] = d.vertices.at(code - 1)
		}
	}
	for i, code := range codes {
		if isNew(code) {
			d.vertices.push(triangle[i])
		}
	}
	d.edges.push([2]uint32{triangle[1], triangle[0]})
	return triangle
}

// newVertex takes nextVertex or explicitVertex.
func (d *triangleDecoder) newVertex(code byte) uint32 {
	if code == explicitVertex {
		d.last += unzigzag(d.data.varint())
		return d.last
	}
	d.next++
	return d.next - 1
}

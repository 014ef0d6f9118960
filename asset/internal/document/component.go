package document

import (
	"encoding/binary"
	"math"
)

// Shape is how many numbers an accessor's element has.
type Shape string

// The shapes. Nothing in a model is a MAT2 or a MAT3, the only ones whose columns can need padding.
const (
	Scalar Shape = "SCALAR"
	Vec2   Shape = "VEC2"
	Vec3   Shape = "VEC3"
	Vec4   Shape = "VEC4"
	Mat2   Shape = "MAT2"
	Mat3   Shape = "MAT3"
	Mat4   Shape = "MAT4"
)

var shapes = map[Shape]struct{ rows, columns int }{
	Scalar: {1, 1}, Vec2: {2, 1}, Vec3: {3, 1}, Vec4: {4, 1}, Mat2: {2, 2}, Mat3: {3, 3}, Mat4: {4, 4},
}

// componentType is how one number is stored.
type componentType int

const (
	signedByte    componentType = 5120
	unsignedByte  componentType = 5121
	signedShort   componentType = 5122
	unsignedShort componentType = 5123
	unsignedInt   componentType = 5125
	float         componentType = 5126
)

// size is 0 for an unknown type.
func (c componentType) size() int {
	switch c {
	case signedByte, unsignedByte:
		return 1
	case signedShort, unsignedShort:
		return 2
	case unsignedInt, float:
		return 4
	}
	return 0
}

func (c componentType) unsigned() bool {
	return c == unsignedByte || c == unsignedShort || c == unsignedInt
}

// bits reads one number as an unsigned integer.
func (c componentType) bits(data []byte) uint32 {
	switch c.size() {
	case 1:
		return uint32(data[0])
	case 2:
		return uint32(binary.LittleEndian.Uint16(data))
	}
	return binary.LittleEndian.Uint32(data)
}

// number reads one number as a float. A normalized integer is divided by its type's largest value.
func (c componentType) number(data []byte, normalized bool) float32 {
	bits := c.bits(data)
	var value, largest float32
	switch c {
	case float:
		return math.Float32frombits(bits)
	case signedByte:
		value = float32(int8(bits))
		largest = math.MaxInt8
	case signedShort:
		value = float32(int16(bits))
		largest = math.MaxInt16
	default:
		value = float32(bits)
		largest = float32(uint64(1)<<(8*c.size()) - 1)
	}
	if normalized {
		return max(value/largest, -1)
	}
	return value
}

// layout is where the numbers lie in one element.
type layout struct{ rows, columns, componentSize, columnSize int }

func layoutOf(shape Shape, c componentType) layout {
	s := shapes[shape]
	l := layout{rows: s.rows, columns: s.columns, componentSize: c.size(), columnSize: s.rows * c.size()}
	if l.columns > 1 {
		l.columnSize = (l.columnSize + 3) &^ 3 // a matrix's columns are aligned to four bytes
	}
	return l
}

func (l layout) numbers() int { return l.rows * l.columns }

func (l layout) size() int { return l.columns * l.columnSize }

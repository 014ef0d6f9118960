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

// component is how one number is stored.
type component int

const (
	signedByte    component = 5120
	unsignedByte  component = 5121
	signedShort   component = 5122
	unsignedShort component = 5123
	unsignedInt   component = 5125
	float         component = 5126
)

// size is 0 for an unknown type.
func (c component) size() int {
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

func (c component) unsigned() bool {
	return c == unsignedByte || c == unsignedShort || c == unsignedInt
}

func (c component) bits(data []byte) uint32 {
	switch c.size() {
	case 1:
		return uint32(data[0])
	case 2:
		return uint32(binary.LittleEndian.Uint16(data))
	}
	return binary.LittleEndian.Uint32(data)
}

func (c component) number(data []byte, normalized bool) float32 {
	var value, largest float32
	switch bits := c.bits(data); c {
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

func layoutOf(shape Shape, c component) layout {
	s := shapes[shape]
	l := layout{s.rows, s.columns, c.size(), s.rows * c.size()}
	if l.columns > 1 {
		l.columnSize = (l.columnSize + 3) &^ 3
	}
	return l
}

func (l layout) numbers() int { return l.rows * l.columns }

func (l layout) size() int { return l.columns * l.columnSize }

package meshopt

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

// filter turns decoded attributes, in place, from a form that compresses well into the one that accessors read.
type filter struct {
	leastStride, mostStride int
	apply                   func(elements []byte, stride int)
}

var filters = map[string]filter{
	noFilter:      {},
	"OCTAHEDRAL":  {leastStride: 4, mostStride: 8, apply: eachVector(octahedral)},
	"QUATERNION":  {leastStride: 8, mostStride: 8, apply: eachVector(quaternion)},
	"COLOR":       {leastStride: 4, mostStride: 8, apply: eachVector(color)},
	"EXPONENTIAL": {leastStride: 4, mostStride: maxStride, apply: exponential},
}

// vector is an element of four signed components, of 8 or 16 bits.
type vector [4]int32

// eachVector makes a filter of a function that converts one element, whose components have a width in bits.
func eachVector(convert func(v vector, width int) vector) func([]byte, int) {
	return func(elements []byte, stride int) {
		const byteStride = 4
		for element := range slices.Chunk(elements, stride) {
			var v vector
			for i := range v {
				if stride == byteStride {
					v[i] = int32(int8(element[i]))
				} else {
					v[i] = int32(int16(binary.LittleEndian.Uint16(element[2*i:])))
				}
			}
			for i, component := range convert(v, 8*stride/len(v)) {
				if stride == byteStride {
					element[i] = byte(component)
				} else {
					binary.LittleEndian.PutUint16(element[2*i:], uint16(component))
				}
			}
		}
	}
}

// octahedral takes a point on an unfolded octahedron, and the number that stands for 1. The fourth component is kept.
func octahedral(v vector, width int) vector {
	one := max(v[2], 1)
	z := float64(one) - math.Abs(float64(v[0])) - math.Abs(float64(v[1]))
	fold := min(z, 0)
	x := float64(v[0]) - math.Copysign(fold, float64(v[0]))
	y := float64(v[1]) - math.Copysign(fold, float64(v[1]))
	largest := int32(1)<<(width-1) - 1
	scale := float64(largest) / math.Sqrt(x*x+y*y+z*z)
	return vector{round(x * scale), round(y * scale), round(z * scale), v[3]}
}

// quaternion takes the three smallest components, times the root of 2. The fourth has the number that
// stands for 1, with the place of the largest in its two low bits.
func quaternion(v vector, _ int) (q vector) {
	one := float64(v[3] | 3)
	largest := int(v[3] & 3)
	// The sum is of integers, so that it is the same on processors that fuse a multiplication with an addition.
	var squares int64
	for i, component := range v[:3] {
		q[(largest+1+i)%len(q)] = round(float64(component) / one / math.Sqrt2 * math.MaxInt16)
		squares += int64(component) * int64(component)
	}
	q[largest] = round(math.Sqrt(max(1-float64(squares)/(2*one*one), 0)) * math.MaxInt16)
	return q
}

// color takes YCoCg and alpha. The alpha's highest set bit gives the precision of all four, and is not part of it.
func color(v vector, width int) vector {
	largest := int32(1)<<width - 1
	luma := v[0] & largest
	alpha := v[3] & largest
	one := max(int32(1)<<bits.Len32(uint32(alpha))-1, 1)
	alpha &= one >> 1

	rgba := vector{luma + v[1] - v[2], luma + v[2], luma - v[1] - v[2], alpha<<1 | alpha&1}
	for i, component := range rgba {
		rgba[i] = round(float64(component) * float64(largest) / float64(one))
	}
	return rgba
}

// exponential takes numbers with a signed exponent in their high byte, and a signed mantissa in the rest.
func exponential(elements []byte, _ int) {
	for number := range slices.Chunk(elements, 4) {
		stored := int32(binary.LittleEndian.Uint32(number))
		value := math.Ldexp(float64(stored<<8>>8), int(stored>>24))
		binary.LittleEndian.PutUint32(number, math.Float32bits(float32(value)))
	}
}

// round goes through int64, which holds whatever a damaged file can give, so that all processors agree.
func round(x float64) int32 { return int32(int64(math.Round(x))) }

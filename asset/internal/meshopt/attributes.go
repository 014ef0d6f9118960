package meshopt

import (
	"encoding/binary"
	"fmt"
	"math/bits"
)

// Elements are stored in blocks. A block has a plane of deltas for each byte of an element, and a plane is packed in groups.
const (
	attributesHeader0 = 0xA0
	attributesHeader1 = 0xA1

	maxBlockBytes    = 8192
	maxBlockElements = 256
	groupSize        = 16

	// The tail has the element before the first, and in version 1 each channel's mode. It is padded to these lengths.
	leastTail0 = 32
	leastTail1 = 24
)

// A channel is four bytes of an element, whose deltas are of one kind.
const (
	channelBytes = 4

	byteDeltas  = 0
	shortDeltas = 1
	xorDeltas   = 2 // The mode's high four bits are a rotation.
)

// These are how version 1 stores a plane.
const (
	narrowGroups = iota
	wideGroups
	zeroPlane
	literalPlane
)

// These are the bits for each delta that a group's code stands for.
var (
	widths0      = [4]int{0, 2, 4, 8}
	narrowWidths = [4]int{0, 1, 2, 4}
	wideWidths   = [4]int{1, 2, 4, 8}
)

type plane [maxBlockElements]byte

func decodeAttributes(data []byte, count, stride int, version1 bool) ([]byte, error) {
	channels := stride / channelBytes
	blockElements := min((maxBlockBytes/stride)&^(groupSize-1), maxBlockElements)
	tailSize := stride
	paddedTail := max(tailSize, leastTail0)
	if version1 {
		tailSize += channels
		paddedTail = max(tailSize, leastTail1)
	}
	// In either version a block takes at least a byte for each channel.
	if len(data)-paddedTail < count/blockElements*channels {
		return nil, errCut
	}

	tail := data[len(data)-tailSize:]
	previous := tail[:stride]
	modes := zeros[:channels]
	if version1 {
		modes = tail[stride:]
	}
	for _, mode := range modes {
		if mode != byteDeltas && mode != shortDeltas && mode&0x0F != xorDeltas {
			return nil, fmt.Errorf("the data has the channel mode %#02x, so it is damaged or cut short", mode)
		}
	}

	s := stream{data: data[:len(data)-paddedTail]}
	elements := make([]byte, count*stride)
	var planes [channelBytes]plane
	for first := 0; first < count && !s.cut; first += blockElements {
		length := min(count-first, blockElements)
		block := elements[first*stride:][:length*stride]
		var controls []byte
		if version1 {
			controls = s.take(channels)
		}
		for channel, mode := range modes {
			for i := range planes {
				if version1 {
					planes[i].read(&s, length, twoBits(controls, channel*channelBytes+i))
				} else {
					planes[i].readGroups(&s, length, &widths0)
				}
			}
			offset := channel * channelBytes
			value := binary.LittleEndian.Uint32(previous[offset:])
			for i := range length {
				delta := [channelBytes]byte{planes[0][i], planes[1][i], planes[2][i], planes[3][i]}
				value = addDelta(value, binary.LittleEndian.Uint32(delta[:]), mode)
				binary.LittleEndian.PutUint32(block[i*stride+offset:], value)
			}
		}
		previous = block[len(block)-stride:]
	}
	return elements, s.finish()
}

// twoBits returns one of a list of codes that are packed four to a byte, from the low bits up.
func twoBits(packed []byte, index int) byte { return packed[index/4] >> (index % 4 * 2) & 3 }

// read reads a plane of version 1.
func (p *plane) read(s *stream, length int, control byte) {
	switch control {
	case narrowGroups:
		p.readGroups(s, length, &narrowWidths)
	case wideGroups:
		p.readGroups(s, length, &wideWidths)
	case zeroPlane:
		clear(p[:length])
	case literalPlane:
		copy(p[:], s.take(length))
	}
}

func (p *plane) readGroups(s *stream, length int, widths *[4]int) {
	groups := (length + groupSize - 1) / groupSize
	codes := s.take((groups + 3) / 4)
	for i := range groups {
		readGroup(s, p[i*groupSize:][:groupSize], widths[twoBits(codes, i)])
	}
}

// readGroup unpacks deltas of a width in bits. One with all of its bits set stands for a whole byte, which follows the group.
func readGroup(s *stream, group []byte, width int) {
	packed := s.take(groupSize * width / 8)
	if width == 0 || width == 8 {
		clear(group)
		copy(group, packed)
		return
	}
	sentinel := byte(1)<<width - 1
	for i := range group {
		shift := i * width % 8
		if width > 1 {
			shift = 8 - width - shift // Only single bits are packed from the low end.
		}
		group[i] = packed[i*width/8] >> shift & sentinel
		if group[i] == sentinel {
			group[i] = s.byte()
		}
	}
}

// addDelta returns a channel's next value.
func addDelta(value, delta uint32, mode byte) (next uint32) {
	switch mode {
	case byteDeltas:
		for shift := 0; shift < 32; shift += 8 {
			next |= uint32(uint8(value>>shift)+unzigzag(uint8(delta>>shift))) << shift
		}
	case shortDeltas:
		for shift := 0; shift < 32; shift += 16 {
			next |= uint32(uint16(value>>shift)+unzigzag(uint16(delta>>shift))) << shift
		}
	default:
		next = value ^ bits.RotateLeft32(delta, -int(mode>>4))
	}
	return next
}

package meshopt

// stream reads compressed bytes in order. Past their end it gives zeros and remembers that, so its user checks only once.
type stream struct {
	data []byte
	cut  bool
}

// zeros is as long as the most that is taken at once.
var zeros [maxBlockElements]byte

// take returns the next bytes, for reading only.
func (s *stream) take(count int) []byte {
	if count > len(s.data) {
		s.cut = true
		return zeros[:count]
	}
	taken := s.data[:count]
	s.data = s.data[count:]
	return taken
}

func (s *stream) byte() byte { return s.take(1)[0] }

// varint reads up to five bytes of LEB128, and drops the bits past 32.
func (s *stream) varint() (value uint32) {
	for shift := 0; shift < 32; shift += 7 {
		b := s.byte()
		value |= uint32(b&0x7F) << shift
		if b < 0x80 {
			break
		}
	}
	return value
}

// finish returns an error unless exactly all of the bytes have been read.
func (s *stream) finish() error {
	switch {
	case s.cut:
		return errCut
	case len(s.data) > 0:
		return errLeftOver
	}
	return nil
}

// unzigzag turns 0, 1, 2, 3 into 0, -1, 1, -2.
func unzigzag[T uint8 | uint16 | uint32](code T) T { return code>>1 ^ -(code & 1) }

package meshopt

import "encoding/binary"

const (
	indicesHeader = 0xD1
	indicesTail   = 4 // bytes of padding
)

// decodeIndices reads deltas from either of two baselines, which each one's low bit chooses between.
func decodeIndices(data []byte, count, stride int) ([]byte, error) {
	if len(data)-indicesTail < count {
		return nil, errCut
	}
	s := stream{data: data[:len(data)-indicesTail]}
	indices := make([]byte, 0, count*stride)
	var baselines [2]uint32
	for range count {
		code := s.varint()
		baseline := &baselines[code&1]
		*baseline += unzigzag(code >> 1)
		indices = appendIndex(indices, *baseline, stride)
	}
	return indices, s.finish()
}

func appendIndex(indices []byte, index uint32, stride int) []byte {
	if stride == 2 {
		return binary.LittleEndian.AppendUint16(indices, uint16(index))
	}
	return binary.LittleEndian.AppendUint32(indices, index)
}

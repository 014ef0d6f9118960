package asset

import (
	"math"
	"math/bits"
)

// The Vorbis decoder allocates whatever a header claims, and running out of memory cannot be recovered from.
// So this file checks the setup header's claims before the decoder sees them. It is never given the comments.

// maxCodebookValues limits all of a file's codebooks together.
const maxCodebookValues = 1 << 24

// codebookSync begins each codebook.
const codebookSync = 0x564342

// vorbisCodebooksFit reports whether the setup header holds the codebooks that it claims, and they are within the limit.
func vorbisCodebooksFit(header []byte) bool {
	if !startsWith(header, "\x05vorbis") {
		return false
	}
	r := bitReader{data: header[7:]}
	var values int64
	codebooks := r.read(8) + 1
	for range codebooks {
		sync := r.read(24)
		dimensions := r.read(16)
		entries := r.read(24)
		values += entries * max(dimensions, 1)
		if sync != codebookSync || entries == 0 || values > maxCodebookValues {
			return false
		}
		if !r.skipCodeLengths(entries) || !r.skipLookupTable(entries, dimensions) {
			return false
		}
	}
	return !r.atEnd()
}

// bitReader reads from the lowest bit up, and gives zeros past the end.
type bitReader struct {
	data     []byte
	position int64 // in bits
}

func (r *bitReader) atEnd() bool { return r.position >= 8*int64(len(r.data)) }

func (r *bitReader) skip(bits int64) { r.position += bits }

func (r *bitReader) read(width int) (value int64) {
	for i := range width {
		if r.atEnd() {
			break
		}
		bit := r.data[r.position/8] >> (r.position % 8) & 1
		value |= int64(bit) << i
		r.position++
	}
	return value
}

// skipLookupTable passes a codebook's table of vector values, if it has one. It reports false if that is invalid.
func (r *bitReader) skipLookupTable(entries, dimensions int64) bool {
	lookupType := r.read(4)
	if lookupType == 0 {
		return true
	}
	if dimensions == 0 {
		return false
	}
	count := entries * dimensions
	if lookupType == 1 {
		count = int64(math.Pow(float64(entries), 1/float64(dimensions))) // rounded as the decoder does
	}
	r.skip(64) // the minimum and the delta
	valueBits := r.read(4) + 1
	r.skip(1) // the sequence flag
	r.skip(count * valueBits)
	return true
}

// skipCodeLengths passes a codebook's codeword lengths. It reports whether they account for exactly its entries.
func (r *bitReader) skipCodeLengths(entries int64) bool {
	const lengthBits = 5
	ordered := r.read(1) == 1
	if ordered {
		// The first length is given, and then how many entries have each length from there up.
		r.skip(lengthBits)
		for entries > 0 && !r.atEnd() {
			entries -= r.read(bits.Len64(uint64(entries)))
		}
		return entries == 0
	}

	sparse := r.read(1) == 1
	for entries > 0 && !r.atEnd() {
		// In a sparse codebook, a flag says whether each entry is used.
		if !sparse || r.read(1) == 1 {
			r.skip(lengthBits)
		}
		entries--
	}
	return entries == 0
}

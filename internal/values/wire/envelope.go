package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/cespare/xxhash/v2"
)

// A message is the magic, the version and the body's length, then the body, and then the xxHash64 of all that.
// Numbers are little-endian, as they are in the memory of every platform that Facet builds for.
const (
	magic       = "FACETSTA"
	version     = 1
	headerBytes = len(magic) + 4 + 8
	sumBytes    = 8

	// MaxBytes is the limit of a body.
	MaxBytes = 512 << 20
)

// ErrDamaged is the cause of an error about a body that has the right checksum, but that no Encoder has written.
var ErrDamaged = errors.New("the state is damaged")

func damaged(format string, arguments ...any) error {
	return fmt.Errorf("%w: %s", ErrDamaged, fmt.Sprintf(format, arguments...))
}

// Seal writes a message whose body is some parts in a row.
func Seal(w io.Writer, parts ...[]byte) error {
	length := 0
	for _, part := range parts {
		length += len(part)
	}
	if length > MaxBytes {
		return errTooLarge
	}
	header := binary.LittleEndian.AppendUint32([]byte(magic), version)
	header = binary.LittleEndian.AppendUint64(header, uint64(length))
	digest := xxhash.New()
	for _, part := range append([][]byte{header}, parts...) {
		if _, err := io.MultiWriter(digest, w).Write(part); err != nil {
			return err
		}
	}
	_, err := w.Write(binary.LittleEndian.AppendUint64(nil, digest.Sum64()))
	return err
}

var errTooLarge = fmt.Errorf("the state takes over %d MiB, which is the limit", MaxBytes>>20)

// Unseal reads one message, and no byte beyond it. It takes memory only as the bytes arrive.
func Unseal(r io.Reader) (body []byte, err error) {
	header, err := io.ReadAll(io.LimitReader(r, int64(headerBytes)))
	if err != nil {
		return nil, err
	}
	if start := min(len(header), len(magic)); string(header[:start]) != magic[:start] {
		return nil, errors.New("it is not a state that WriteState has written")
	}
	if len(header) < headerBytes {
		return nil, fmt.Errorf("the state is cut off after %d bytes: %w", len(header), io.ErrUnexpectedEOF)
	}
	if written := binary.LittleEndian.Uint32(header[len(magic):]); written != version {
		return nil, fmt.Errorf("the state has version %d, and this program reads version %d", written, version)
	}
	length := binary.LittleEndian.Uint64(header[len(magic)+4:])
	if length > MaxBytes {
		return nil, errTooLarge
	}

	rest, err := readUpTo(r, int(length)+sumBytes)
	if err != nil {
		return nil, err
	}
	if whole := int(length) + sumBytes; len(rest) < whole {
		return nil, fmt.Errorf("the state is cut off after %d of its %d bytes: %w", headerBytes+len(rest), headerBytes+whole, io.ErrUnexpectedEOF)
	}
	body = rest[:length]
	digest := xxhash.New()
	_, _ = digest.Write(header) // It never fails.
	_, _ = digest.Write(body)
	if digest.Sum64() != binary.LittleEndian.Uint64(rest[length:]) {
		return nil, damaged("its checksum is wrong")
	}
	return body, nil
}

// readUpTo trusts a length only to eight times what has arrived. With io.ReadAll, which copies all once more, a large state takes a sixth longer.
func readUpTo(r io.Reader, length int) (data []byte, err error) {
	const firstBytes, growth = 64 << 10, 8
	for len(data) < length && err == nil {
		size := length
		for size > max(firstBytes, growth*len(data)) {
			size = (size + growth - 1) / growth
		}
		read := len(data)
		data = append(make([]byte, 0, size), data...)
		var n int
		n, err = io.ReadFull(r, data[read:size])
		data = data[:read+n]
	}
	if err == io.EOF || err == io.ErrUnexpectedEOF {
		err = nil
	}
	return data, err
}

// Package forge changes the values in a written state and mends its checksum, to test what ReadState lets through.
package forge

import (
	"bytes"
	"encoding/binary"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/values/wire"
)

// Forger makes forgeries of one state.
type Forger struct {
	original, body []byte
	// groups has the scalars of each type of block, so that a rare type is picked as often as a common one.
	groups [][]wire.Scalar
}

// New returns a forger of the blocks whose types' names contain any of some words, or of all blocks if none is given.
func New(t testing.TB, state []byte, words ...string) *Forger {
	t.Helper()
	body := Body(t, state)
	document, err := wire.Parse(body)
	expect.NoError(t, err)
	byType := map[string][]wire.Scalar{}
	for _, scalar := range document.Scalars() {
		if len(words) == 0 || slices.ContainsFunc(words, func(word string) bool { return strings.Contains(scalar.Type, word) }) {
			byType[scalar.Type] = append(byType[scalar.Type], scalar)
		}
	}
	f := &Forger{original: slices.Clone(body), body: body}
	for _, name := range slices.Sorted(maps.Keys(byType)) {
		f.groups = append(f.groups, byType[name])
	}
	expect.Greater(t, len(f.groups), 0)
	return f
}

// Next returns the state with one to three values changed.
func (f *Forger) Next(random *rand.Rand) []byte {
	copy(f.body, f.original)
	group := pick(random, f.groups)
	for range 1 + random.IntN(3) {
		if random.IntN(4) == 0 {
			group = pick(random, f.groups)
		}
		spoil(random, pick(random, group), pick(random, group))
	}
	return Seal(f.body)
}

// Body returns what a state has between its header and its checksum.
func Body(t testing.TB, state []byte) []byte {
	t.Helper()
	body, err := wire.Unseal(bytes.NewReader(state))
	expect.NoError(t, err)
	return body
}

// Seal makes a state of any body.
func Seal(body []byte) []byte {
	var state bytes.Buffer
	_ = wire.Seal(&state, body) // A buffer takes anything.
	return state.Bytes()
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

var hostileFloats = []float64{
	math.NaN(), math.Inf(1), math.Inf(-1), 0, -1, 1e-45, 1e-20, 1e-7, 1e3, -1e5, 1e6, 1e9, 9e11, -1e15, 1e20, 3e38, -3e38, 1e300,
}

// spoil gives a scalar a hostile value, one near its own, or that of another.
func spoil(random *rand.Rand, s, other wire.Scalar) {
	var word [16]byte
	copy(word[:], s.Bytes)
	bits := binary.LittleEndian.Uint64(word[:])
	signBit := uint64(1) << (8*min(len(s.Bytes), 8) - 1)
	switch {
	case s.Kind == other.Kind && random.IntN(3) == 0:
		copy(s.Bytes, other.Bytes)
		return
	case s.Kind == reflect.Bool:
		bits ^= 1
	case s.Kind == reflect.Float32:
		bits = uint64(math.Float32bits(float32(pick(random, hostileFloats))))
	case s.Kind == reflect.Float64:
		bits = math.Float64bits(pick(random, hostileFloats))
	default:
		bits = pick(random, []uint64{0, bits + 1, bits - 1, bits + 1<<32, random.Uint64N(16), random.Uint64N(300), signBit - 1, signBit, math.MaxUint64, random.Uint64()})
	}
	binary.LittleEndian.PutUint64(word[:], bits)
	copy(s.Bytes, word[:])
}

// Package spoil damages values in memory, as a forged state would. That is quick enough to try a check on millions of them.
package spoil

import (
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
)

var (
	integers = []int64{0, 1, 2, 3, 7, 13, 255, 1024, 65536, -1, -2, math.MaxInt32, math.MinInt32, math.MaxInt64, math.MinInt64}
	floats   = []float64{0, 1e-45, 1e-20, 1e-6, 0.5, 1, 3.1415925, 1e3, 1e6, 1e9, 1e19, 1e30, math.MaxFloat32, 1e300, math.Inf(1), math.NaN()}
	texts    = []string{"", "a", "é\u0301 א", "\xff", "a\nb", strings.Repeat("word ", 900)}
)

// Spoiler makes the changes.
type Spoiler struct {
	*rand.Rand
	// Likely has values that a field of the same type is often given, such as the entities and the assets of a world.
	Likely []any
}

// New returns a spoiler with a seed.
func New(seed uint64, likely ...any) Spoiler {
	return Spoiler{Rand: rand.New(rand.NewPCG(seed, 0)), Likely: likely}
}

// Pick returns one of some choices.
func Pick[T any](s Spoiler, choices ...T) T { return choices[s.IntN(len(choices))] }

// Field changes one field, exported or not, of what a pointer leads to. It follows no further pointer, and writes to no shared slice.
func (s Spoiler) Field(pointer any) { s.change(reflect.ValueOf(pointer).Elem()) }

func (s Spoiler) change(v reflect.Value) {
	v = reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
	if s.setLikely(v) {
		return
	}
	switch {
	case v.Kind() == reflect.Struct && v.NumField() > 0:
		s.change(v.Field(s.IntN(v.NumField())))
	case v.Kind() == reflect.Array:
		s.change(v.Index(s.IntN(v.Len())))
	case v.Kind() == reflect.Slice:
		s.changeSlice(v)
	case v.Kind() == reflect.Bool:
		v.SetBool(!v.Bool())
	case v.Kind() == reflect.String:
		v.SetString(Pick(s, texts...))
	case v.CanInt():
		v.SetInt(Pick(s, Pick(s, integers...), v.Int()+1, v.Int()-1))
	case v.CanUint():
		v.SetUint(Pick(s, uint64(Pick(s, integers...)), v.Uint()+1, v.Uint()^1<<s.IntN(v.Type().Bits())))
	case v.CanFloat():
		v.SetFloat(Pick(s, floats...) * Pick(s, 1.0, 1, -1))
	default:
		v.SetZero()
	}
}

func (s Spoiler) setLikely(v reflect.Value) bool {
	var fitting []any
	for _, likely := range s.Likely {
		if reflect.TypeOf(likely) == v.Type() {
			fitting = append(fitting, likely)
		}
	}
	if len(fitting) == 0 || s.IntN(4) == 0 {
		return false
	}
	v.Set(reflect.ValueOf(Pick(s, fitting...)))
	return true
}

func (s Spoiler) changeSlice(v reflect.Value) {
	length := Pick(s, v.Len(), v.Len(), v.Len()+1, v.Len()/2)
	changed := reflect.MakeSlice(v.Type(), length, length)
	reflect.Copy(changed, v)
	v.Set(changed)
	if length > 0 {
		s.change(v.Index(s.IntN(length)))
	}
}

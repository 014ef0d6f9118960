package codec

import (
	"cmp"
	"encoding"
	"encoding/base64"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"time"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/format/jsonc"
	"github.com/facet/facet/internal/values/aliasing"
)

// LeaveOut is the advice that ends an error about a field that cannot be saved.
const LeaveOut = `leave the field out with the tag save:"-"`

// Encoder writes values.
type Encoder struct {
	*Rules
	Writer *jsonc.Writer
	// Reference writes a pointer or an interface that is not nil, or an opaque value. It reports false for a pointer to plain data.
	Reference func(reflect.Value) (bool, error)
	// Rank orders the references that are keys of a map. Below 0 it leaves the entry out.
	Rank func(reflect.Value) int
	// Label orders those that have the same Rank.
	Label func(reflect.Value) string
	// Spent is how much of its Budget a Decoder will need for what has been written.
	Spent int64

	followed map[unsafe.Pointer]bool // To meet one of these pointers again is an error.
	held     []aliasing.Span         // These slices and scripts have been written.
	pointers []aliasing.Span         // These values have been written by following a pointer.
	scratch  [40]byte
	sparse   bool // The encoder is within a struct that has defaults, and so leaves out zero fields.
}

// Spend counts the room for n values of a type, as Decoder.Spend will.
func (e *Encoder) Spend(t reflect.Type, n int) { e.Spent += int64(t.Size()) * int64(n) }

// Value writes a value, which must be addressable.
func (e *Encoder) Value(v reflect.Value) error {
	w := e.Writer
	switch e.formOf(v.Type()) {
	case byHook:
		return e.reference(v)
	case asEnum:
		names := e.Enums[v.Type()]
		n := v.Convert(reflect.TypeFor[uint64]()).Uint()
		if n < uint64(len(names)) {
			w.String(names[n])
			return nil
		}
	case asDuration:
		w.String(time.Duration(v.Int()).String())
		return nil
	case asQuaternion:
		q := v.Addr().Interface().(*mgl32.Quat)
		e.Floats(q.V[0], q.V[1], q.V[2], q.W)
		return nil
	case asText:
		return e.text(v)
	}
	return e.valueByKind(v)
}

// text writes a text marshaller. It reads the text back, as many write something like "Colour(7)" that they cannot read.
func (e *Encoder) text(v reflect.Value) error {
	text, err := v.Addr().Interface().(encoding.TextMarshaler).MarshalText()
	if err != nil {
		return err
	}
	e.Writer.String(string(text))
	if err := reflect.New(v.Type()).Interface().(encoding.TextUnmarshaler).UnmarshalText(text); err != nil {
		return fmt.Errorf("its UnmarshalText refuses the %q that its MarshalText gives, so Load would fail: %w", text, err)
	}
	return jsonc.CheckText(string(text))
}

func (e *Encoder) valueByKind(v reflect.Value) error {
	w := e.Writer
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		w.Word(strconv.AppendBool(e.scratch[:0], v.Bool()))
	case v.CanInt():
		w.Word(strconv.AppendInt(e.scratch[:0], v.Int(), 10))
	case v.CanUint():
		w.Word(strconv.AppendUint(e.scratch[:0], v.Uint(), 10))
	case v.CanFloat():
		e.float(v.Float(), v.Type().Bits())
	case kind == reflect.String:
		w.String(v.String())
		return jsonc.CheckText(v.String())
	case kind == reflect.Struct && e.sparse:
		return e.Fields(v, reflect.Zero(v.Type()))
	case kind == reflect.Struct:
		return e.Fields(v, reflect.Value{})
	case kind != reflect.Array && !v.CanComplex() && v.IsZero():
		e.Null()
	case kind == reflect.Array || kind == reflect.Slice:
		return e.list(v)
	case kind == reflect.Map:
		return e.entries(v)
	default:
		return fmt.Errorf("a %v cannot be saved; %s, and set it in Init", v.Type(), LeaveOut)
	}
	return nil
}

// Null writes null.
func (e *Encoder) Null() { e.Writer.Word(append(e.scratch[:0], "null"...)) }

// Int writes a whole number.
func (e *Encoder) Int(n int) { e.Writer.Word(strconv.AppendInt(e.scratch[:0], int64(n), 10)) }

// Floats writes a list of numbers.
func (e *Encoder) Floats(numbers ...float32) {
	e.Writer.Open('[', true)
	for _, n := range numbers {
		e.float(float64(n), 32)
	}
	e.Writer.Close()
}

func (e *Encoder) float(n float64, bits int) {
	format := byte('f')
	if size := math.Abs(n); size != 0 && (size < 1e-6 || size >= 1e21) {
		format = 'g'
	}
	if text := strconv.AppendFloat(e.scratch[:0], n, format, -1, bits); n-n == 0 {
		e.Writer.Word(text)
	} else {
		e.Writer.String(string(text)) // JSON has no NaN and no infinity.
	}
}

// Fields writes a struct. Given defaults of its type, it leaves out the fields that are as there.
func (e *Encoder) Fields(v, defaults reflect.Value) error {
	s := e.schemaOf(v.Type())
	if s.err != nil {
		return s.err
	}
	for _, f := range s.hidden {
		if !v.FieldByIndex(f.index).IsZero() {
			return Within("."+f.name, fmt.Errorf("it is unexported, and would be lost; export it, or %s", LeaveOut))
		}
	}
	defer func(outer bool) { e.sparse = outer }(e.sparse)
	e.sparse = defaults.IsValid()
	return e.nested('{', false, func() error {
		for _, f := range s.fields {
			value := v.FieldByIndex(f.index)
			if defaults.IsValid() && same(value, defaults.FieldByIndex(f.index)) {
				continue
			}
			e.Writer.Key(f.name)
			var err error
			if defaults.IsValid() && e.HasFields(value.Type()) {
				err = e.Fields(value, defaults.FieldByIndex(f.index))
			} else {
				err = e.Value(value)
			}
			if err != nil {
				return Within("."+f.name, err)
			}
		}
		return nil
	})
}

func same(a, b reflect.Value) bool {
	if a.IsZero() || b.IsZero() {
		return a.IsZero() && b.IsZero()
	}
	return a.Comparable() && a.Equal(b)
}

var errTooDeep = fmt.Errorf("it holds itself, or passes the limit of %d levels of nesting", jsonc.MaxDepth)

// nested writes a list or an object, on one line if inline is set, whose contents fill writes.
func (e *Encoder) nested(opener byte, inline bool, fill func() error) error {
	if e.Writer.Nesting() >= jsonc.MaxDepth {
		return errTooDeep
	}
	e.Writer.Open(opener, inline)
	err := fill()
	e.Writer.Close()
	return cmp.Or(err, e.Writer.Check())
}

func (e *Encoder) list(v reflect.Value) error {
	element := v.Type().Elem()
	if v.Kind() == reflect.Slice {
		e.Hold(v)
	}
	if v.Kind() == reflect.Slice && element == reflect.TypeFor[byte]() {
		e.Writer.String(base64.StdEncoding.EncodeToString(v.Bytes()))
		return nil
	}
	if v.Kind() == reflect.Slice {
		e.Spend(element, v.Len())
	}
	fewNumbers := element.Kind() <= reflect.Float64 && v.Len() <= 16
	return e.nested('[', fewNumbers, func() error {
		for i := range v.Len() {
			if err := e.Value(v.Index(i)); err != nil {
				return Within(fmt.Sprintf("[%d]", i), err)
			}
		}
		return nil
	})
}

func (e *Encoder) reference(v reflect.Value) error {
	if v.IsZero() {
		e.Null()
		return nil
	}
	if written, err := e.Reference(v); written || err != nil {
		return err
	}
	if e.followed[v.UnsafePointer()] && v.Type().Elem().Size() > 0 {
		return errors.New("something else holds or points to the same " + v.Type().Elem().String() +
			", and after loading each would have its own; keep an index to it, name it with WithAsset, or " + LeaveOut)
	}
	e.Refuse(v.UnsafePointer())
	e.Spend(v.Type().Elem(), 1)
	e.pointers = append(e.pointers, aliasing.SpanOf(v))
	return e.Value(v.Elem())
}

// Hold notes that what a pointer or a slice leads to is being written.
func (e *Encoder) Hold(v reflect.Value) { e.held = append(e.held, aliasing.SpanOf(v)) }

// InnerPointer returns a pointer that was written as a value of its own, though it leads into something else that was written.
func (e *Encoder) InnerPointer() unsafe.Pointer { return aliasing.Inner(e.pointers, e.held) }

// Refuse makes a pointer an error from now on.
func (e *Encoder) Refuse(p unsafe.Pointer) {
	if e.followed == nil {
		e.followed = map[unsafe.Pointer]bool{}
	}
	e.followed[p] = true
}

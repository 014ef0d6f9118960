package codec

import (
	"bytes"
	"encoding"
	"encoding/base64"
	"fmt"
	"reflect"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/internal/format/jsonc"
	"github.com/facet/facet/internal/values/grow"
)

// Decoder reads values.
type Decoder struct {
	*Rules
	// Reference sets a pointer, an interface or an opaque value from what is not null. It reports false for a pointer to plain data.
	Reference func(jsonc.Value, reflect.Value) (bool, error)
	Budget    Budget
}

// Budget is the memory that a text may decode to: Base bytes, and PerByte more for each of the text's own.
type Budget struct {
	Base, PerByte int64
	TextBytes     int64
	spent         int64
}

// Spend returns an error once a text has asked for far more memory than its size accounts for.
func (b *Budget) Spend(bytes int64) error {
	b.spent += bytes
	if b.spent > b.Base+b.PerByte*b.TextBytes {
		return fmt.Errorf("it asks for more memory than the limit of %d MiB, and %d bytes for each of its own", b.Base>>20, b.PerByte)
	}
	return nil
}

// Spend takes the room for n values of a type from the budget.
func (d *Decoder) Spend(at jsonc.Value, t reflect.Type, n int) error {
	if err := d.Budget.Spend(int64(t.Size()) * int64(n)); err != nil {
		return at.Errorf("%w", err)
	}
	return nil
}

// Value sets v, which must be addressable. What the document leaves out of a struct stays as it is.
// So does all of v if the value is missing, or if it is null and v cannot be nil.
func (d *Decoder) Value(from jsonc.Value, v reflect.Value) error {
	if from.Kind() == jsonc.Null {
		if !from.Missing() && canBeNil(v.Kind()) {
			v.SetZero()
		}
		return nil
	}
	switch d.formOf(v.Type()) {
	case byHook:
		return d.reference(from, v)
	case asEnum:
		if from.Kind() == jsonc.String {
			n, err := Keys(d.Enums[v.Type()]).Find("value", from)
			v.Set(reflect.ValueOf(n).Convert(v.Type()))
			return err
		}
	case asDuration:
		span, err := time.ParseDuration(string(text(from)))
		v.SetInt(int64(span))
		if err != nil {
			return from.Errorf(`found %v where a time with its unit should be, such as "1.5s"`, from)
		}
		return nil
	case asQuaternion:
		var q mgl32.Vec4
		err := d.Floats(from, q[:])
		*v.Addr().Interface().(*mgl32.Quat) = q.Quat()
		return err
	case asText:
		if err := from.Expect(jsonc.String); err != nil {
			return err
		}
		text := from.Bytes()
		if v.Type() == reflect.TypeFor[time.Time]() {
			text = bytes.Replace(text, []byte(" "), []byte("T"), 1) // RFC 3339 allows either.
		}
		if err := v.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText(text); err != nil {
			return from.Errorf("%w", err)
		}
		return nil
	}
	return d.valueByKind(from, v)
}

func canBeNil(kind reflect.Kind) bool {
	return kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map || kind == reflect.Interface
}

func (d *Decoder) valueByKind(from jsonc.Value, v reflect.Value) error {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		v.SetBool(from.Kind() == jsonc.Bool && bytes.EqualFold(from.Bytes(), []byte("true")))
		return from.Expect(jsonc.Bool)
	case v.CanInt() || v.CanUint():
		return setInteger(from, v)
	case v.CanFloat():
		n, err := float(from, v.Type().Bits())
		v.SetFloat(n)
		return err
	case kind == reflect.String:
		v.SetString(string(text(from)))
		return from.Expect(jsonc.String)
	case kind == reflect.Struct:
		return d.fields(from, v)
	case kind == reflect.Array || kind == reflect.Slice:
		return d.list(from, v)
	case kind == reflect.Map:
		return d.entries(from, v)
	}
	return from.Errorf("a %v cannot be loaded; give null", v.Type())
}

func (d *Decoder) fields(from jsonc.Value, v reflect.Value) error {
	s := d.schemaOf(v.Type())
	if err := from.Expect(jsonc.Object); err != nil {
		return err
	}
	if s.err != nil {
		return from.Errorf("%w", s.err)
	}
	var buffer [64]bool
	given := grow.ToLen(buffer[:0], len(s.fields))
	for key, value := range from.Members() {
		if len(s.retired) > 0 && s.isRetired(string(key.Bytes())) {
			continue
		}
		at, err := s.keys.Find("field", key)
		if err != nil {
			return err
		}
		index := s.fieldOfKey[at]
		f := &s.fields[index]
		if given[index] {
			return key.Errorf("the field %s is given twice", f.name)
		}
		given[index] = true
		if err := d.Value(value, v.FieldByIndex(f.index)); err != nil {
			return Within("."+f.name, err)
		}
	}
	return nil
}

func (d *Decoder) list(from jsonc.Value, v reflect.Value) error {
	if v.Kind() == reflect.Slice && v.Type().Elem() == reflect.TypeFor[byte]() && from.Kind() == jsonc.String {
		data, err := base64.StdEncoding.AppendDecode([]byte{}, from.Bytes())
		v.SetBytes(data)
		if err != nil {
			return from.Errorf("%w", err)
		}
		return nil
	}
	if err := from.Expect(jsonc.Array); err != nil {
		return err
	}
	if n := from.Len(); v.Kind() == reflect.Slice {
		if err := d.Spend(from, v.Type().Elem(), n); err != nil {
			return err
		}
		v.Set(reflect.MakeSlice(v.Type(), n, n))
	} else if n != v.Len() {
		return from.Errorf("found a list of %d where one of %d should be", n, v.Len())
	}
	if v.Kind() == reflect.Array && v.Type().Elem().Kind() == reflect.Struct {
		v.SetZero() // The Encoder leaves out the zero fields of elements, whatever the array's default is.
	}
	for i, element := range from.Elements() {
		if err := d.Value(element, v.Index(i)); err != nil {
			return Within(fmt.Sprintf("[%d]", i), err)
		}
	}
	return nil
}

func (d *Decoder) entries(from jsonc.Value, v reflect.Value) error {
	v.Set(reflect.MakeMap(v.Type()))
	if d.hasTextKeys(v.Type()) {
		for key, value := range from.Members() {
			if err := d.entry(key, value, v); err != nil {
				return err
			}
		}
		return from.Expect(jsonc.Object)
	}
	if from.Kind() != jsonc.Array {
		return from.Errorf("found %v where a list of [key, value] pairs should be", from)
	}
	for _, pair := range from.Elements() {
		var both [2]jsonc.Value
		if pair.Kind() != jsonc.Array || pair.Len() != 2 {
			return pair.Errorf("found %s where a [key, value] pair should be", describeList(pair))
		}
		for i, element := range pair.Elements() {
			both[i] = element
		}
		if err := d.entry(both[0], both[1], v); err != nil {
			return err
		}
	}
	return nil
}

func (d *Decoder) entry(keySource, valueSource jsonc.Value, into reflect.Value) error {
	key, err := d.entryPart(keySource, keySource, into.Type().Key())
	if err != nil {
		return err
	}
	value, err := d.entryPart(keySource, valueSource, into.Type().Elem())
	if err != nil {
		return err
	}
	if !key.Comparable() {
		return keySource.Errorf("%v cannot be a key", keySource)
	}
	if keySource.Kind() == jsonc.String && into.MapIndex(key).IsValid() {
		return keySource.Errorf("the key %v is given twice", keySource)
	}
	into.SetMapIndex(key, value)
	return nil
}

// entryPart reads the key or the value of a map's entry. It is counted twice, as the map takes a copy.
func (d *Decoder) entryPart(key, from jsonc.Value, t reflect.Type) (reflect.Value, error) {
	if err := d.Spend(from, t, 2); err != nil {
		return reflect.Value{}, err
	}
	part := reflect.New(t).Elem()
	if err := d.Value(from, part); err != nil {
		return reflect.Value{}, Within(fmt.Sprintf("[%v]", key), err)
	}
	return part, nil
}

func (d *Decoder) reference(from jsonc.Value, v reflect.Value) error {
	if read, err := d.Reference(from, v); read || err != nil {
		return err
	}
	if err := d.Spend(from, v.Type().Elem(), 1); err != nil {
		return err
	}
	v.Set(reflect.New(v.Type().Elem()))
	return d.Value(from, v.Elem())
}

package codec

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"strconv"

	"github.com/facet/facet/internal/format/jsonc"
)

// text returns nothing for a list or an object.
func text(from jsonc.Value) []byte {
	if from.Kind() >= jsonc.Array {
		return nil
	}
	return from.Bytes()
}

// Floats fills a list of numbers.
func (d *Decoder) Floats(from jsonc.Value, into []float32) error {
	if from.Kind() != jsonc.Array || from.Len() != len(into) {
		return from.Errorf("found %s where a list of %d numbers should be", describeList(from), len(into))
	}
	for i, element := range from.Elements() {
		n, err := float(element, 32)
		into[i] = float32(n)
		if err != nil {
			return err
		}
	}
	return nil
}

func describeList(from jsonc.Value) string {
	if from.Kind() == jsonc.Array {
		return fmt.Sprintf("a list of %d", from.Len())
	}
	return from.String()
}

func float(from jsonc.Value, bits int) (float64, error) {
	if from.Kind() != jsonc.Number && from.Kind() != jsonc.String {
		return 0, from.Expect(jsonc.Number)
	}
	n, err := strconv.ParseFloat(string(from.Bytes()), bits)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return 0, from.Errorf("%v is too large for a float%d", from, bits)
	case err != nil || from.Kind() == jsonc.String && n-n == 0:
		return 0, from.Errorf("found %v where a number should be", from)
	}
	return n, nil
}

func setInteger(from jsonc.Value, v reflect.Value) error {
	if err := from.Expect(jsonc.Number); err != nil {
		return err
	}
	digits := string(from.Bytes())
	if !isDigits(digits) {
		digits = asWholeNumber(digits)
	}
	var err error
	if v.CanInt() {
		var n int64
		n, err = strconv.ParseInt(digits, 10, v.Type().Bits())
		v.SetInt(n)
	} else {
		var n uint64
		n, err = strconv.ParseUint(digits, 10, v.Type().Bits())
		v.SetUint(n)
	}
	if err != nil {
		return from.Errorf("%v is not a whole number that fits in %v", from, v.Kind())
	}
	return nil
}

func isDigits(number string) bool {
	for i := range len(number) {
		if number[i] > '9' || number[i] == '.' {
			return false
		}
	}
	return true
}

// asWholeNumber writes a number such as 3.0 or 1e3 in plain digits. It returns any other as it is.
func asWholeNumber(number string) string {
	rough, err := strconv.ParseFloat(number, 64)
	if err != nil || len(number) >= 100 || !(math.Abs(rough) < 1e20) {
		return number
	}
	// A float64 would round a large number.
	exact, _, err := big.ParseFloat(number, 10, 512, big.ToZero)
	if err != nil || !exact.IsInt() || rough == 0 && exact.Sign() != 0 {
		return number
	}
	return new(big.Float).Add(exact, new(big.Float)).Text('f', 0) // Adding zero drops the sign of -0.
}

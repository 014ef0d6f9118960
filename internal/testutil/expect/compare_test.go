package expect

import (
	"fmt"
	"math"
	"testing"
)

// recorder keeps the message of a failed assertion.
type recorder struct{ message string }

func (*recorder) Helper() {}

func (r *recorder) Fatalf(format string, args ...any) { r.message = fmt.Sprintf(format, args...) }

func TestComparisonsPrintBothValues(t *testing.T) {
	for _, c := range []struct {
		assert func(T)
		want   string
	}{
		{func(t T) { Less(t, 1, 2) }, ""},
		{func(t T) { Less(t, 2, 2) }, "got 2, want less than 2"},
		{func(t T) { AtMost(t, 2, 2) }, ""},
		{func(t T) { AtMost(t, 3, 2) }, "got 3, want at most 2"},
		{func(t T) { Greater(t, 3, 2) }, ""},
		{func(t T) { Greater(t, 2, 2) }, "got 2, want more than 2"},
		{func(t T) { AtLeast(t, 2, 2) }, ""},
		{func(t T) { AtLeast(t, 1, 2) }, "got 1, want at least 2"},
		{func(t T) { Between(t, 1, 1, 1) }, ""},
		{func(t T) { Between(t, 0, 1, 2) }, "got 0, want from 1 to 2"},
		{func(t T) { Between(t, 3, 1, 2) }, "got 3, want from 1 to 2"},
		{func(t T) { Between(t, math.NaN(), 1, 2) }, "got NaN, want from 1 to 2"},
		{func(t T) { Within(t, 1.25, 1, 0.25) }, ""},
		{func(t T) { Within(t, 0.5, 1, 0.25) }, "got 0.5, want 1 within 0.25"},
		{func(t T) { Within(t, 1.5, 1, 0.25) }, "got 1.5, want 1 within 0.25"},
		{func(t T) { NotEqual(t, 1, 2) }, ""},
		{func(t T) { NotEqual(t, 2, 2) }, "got 2, want anything but 2"},
	} {
		var r recorder
		c.assert(&r)
		Equal(t, r.message, c.want)
	}
}

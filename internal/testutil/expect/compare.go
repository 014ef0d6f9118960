package expect

import "cmp"

// Each comparison is written so that a NaN fails it.

// Less fails the test unless got < limit.
func Less[V cmp.Ordered](t T, got, limit V) {
	t.Helper()
	if !(got < limit) {
		t.Fatalf("got %v, want less than %v", got, limit)
	}
}

// AtMost fails the test unless got <= limit.
func AtMost[V cmp.Ordered](t T, got, limit V) {
	t.Helper()
	if !(got <= limit) {
		t.Fatalf("got %v, want at most %v", got, limit)
	}
}

// Greater fails the test unless got > limit.
func Greater[V cmp.Ordered](t T, got, limit V) {
	t.Helper()
	if !(got > limit) {
		t.Fatalf("got %v, want more than %v", got, limit)
	}
}

// AtLeast fails the test unless got >= limit.
func AtLeast[V cmp.Ordered](t T, got, limit V) {
	t.Helper()
	if !(got >= limit) {
		t.Fatalf("got %v, want at least %v", got, limit)
	}
}

// Between fails the test unless low <= got <= high.
func Between[V cmp.Ordered](t T, got, low, high V) {
	t.Helper()
	if !(low <= got && got <= high) {
		t.Fatalf("got %v, want from %v to %v", got, low, high)
	}
}

// Within fails the test unless got is no further from want than tolerance.
func Within[V ~float32 | ~float64](t T, got, want, tolerance V) {
	t.Helper()
	if !(want-tolerance <= got && got <= want+tolerance) {
		t.Fatalf("got %v, want %v within %v", got, want, tolerance)
	}
}

// NotEqual fails the test if got == other.
func NotEqual[V comparable](t T, got, other V) {
	t.Helper()
	if got == other {
		t.Fatalf("got %v, want anything but %v", got, other)
	}
}

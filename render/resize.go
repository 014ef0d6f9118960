package render

import "slices"

// resized returns s at another length. New elements are not cleared, so the caller must set all of them.
func resized[T any](s []T, n int) []T {
	if n > cap(s) {
		s = slices.Grow(s, n-len(s))
	}
	return s[:n]
}

// growByOne is resized for one more element.
func growByOne[T any](s []T) []T {
	if len(s) == cap(s) {
		s = slices.Grow(s, 1)
	}
	return s[:len(s)+1]
}

// roomy is resized with more room to spare when it must allocate. It is for lists whose length changes as a camera turns.
func roomy[T any](s []T, n int) []T {
	const mostSpare = 4096
	if n > cap(s) {
		s = resized(s, n+min(n, mostSpare))
	}
	return s[:n]
}

// Package soak holds the long tests: random operations against a model, an hour of the arena, saves that are
// killed, and limits under a memory cap. go test runs each at a tiny size, and make soak at the full one.
package soak

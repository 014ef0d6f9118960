// Package drawing has Go benchmarks of posing models and of building draw lists.
package drawing

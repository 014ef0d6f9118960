// Package workloads has the frames that command bench measures, each written for every layout that it suits.
//
// The classic layouts and the facade have the same script bodies. The others are written as their own documentation advises,
// and all share the engine's scalar matrix arithmetic.
package workloads

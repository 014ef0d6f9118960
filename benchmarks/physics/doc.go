// Package physics has benchmarks that set Facet's physics beside Bullet and Jolt, where those and a C++ compiler
// are installed, and beside itself at other sizes. docs/performance.md has the figures.
//
// FACET_JOLT names the prefix that Jolt is installed in, and FACET_LEVEL_SAMPLES the folder that has dungeon.glb.
// A benchmark that lacks one skips, and says how to get it. These run one scene beside Jolt, and profile Facet alone on it:
//
//	go test -run '^$' -benchtime 1x -bench 'AgainstJolt/heap/threads=2' ./benchmarks/physics
//	go test -run '^$' -benchtime 1x -bench 'FacetAlone/heap/threads=2' -cpuprofile cpu.out ./benchmarks/physics
package physics

// Package physics has only benchmarks. They set Facet's physics beside Bullet, where that and a C++ compiler
// are installed, and beside itself at other sizes. docs/performance.md has the command and the figures.
package physics

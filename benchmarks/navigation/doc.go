// Package navigation measures baking, walking, and what a frame costs when a whole crowd gets new destinations.
// With FACET_LEVEL_SAMPLES and Debian's librecast-dev, it also compares bakes and paths with Recast's.
package navigation

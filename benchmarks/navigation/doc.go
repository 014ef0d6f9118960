// Package navigation measures baking, walking, and what a frame costs when a whole crowd gets new destinations.
package navigation

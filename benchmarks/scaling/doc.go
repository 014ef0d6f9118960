// Package scaling has a Go benchmark that looks for work which grows faster than the scene.
//
// Each of N objects does one public operation, from one context: outside a frame, or inside a kind of hook.
// The same is done with 10N, and should take about ten times as long.
package scaling

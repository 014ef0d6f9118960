//go:build cgo

// Package opengl draws a render.DrawList with OpenGL 4.1 core. Package window provides the context;
// use this one directly only to draw in a context of your own. Every call must be made on the thread
// where that context is current.
package opengl

//go:build cgo

package opengl_test

import (
	"log"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/opengl"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/transform"
)

// This draws a world in a GLFW window that the program has made itself.
func Example() {
	runtime.LockOSThread() // a program does this in init, to stay on the main thread
	if err := glfw.Init(); err != nil {
		log.Fatal(err)
	}
	defer glfw.Terminate()
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	mine, err := glfw.CreateWindow(1280, 720, "Mine", nil, nil)
	if err != nil {
		log.Fatal(err)
	}
	mine.MakeContextCurrent()

	renderer, err := opengl.NewRenderer(glfw.GetProcAddress)
	if err != nil {
		log.Fatal(err)
	}
	defer renderer.Close()

	w := systems.NewEngine().World()
	w.Spawn(transform.Position{}, render.Camera{})
	render.EnvironmentOf(w).Sky = render.DaySky()
	builder := render.NewBuilder(w)
	for !mine.ShouldClose() {
		width, height := mine.GetFramebufferSize()
		renderer.Draw(builder.Build(width, height, render.Quality{}))
		mine.SwapBuffers()
		glfw.PollEvents()
	}
}

package main

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
)

type parallelWalker struct {
	facade.ParallelBehaviour
	velocity mgl32.Vec3
}

func (w *parallelWalker) Update() {
	dt := w.DeltaTime()
	w.GetTransform().Translate(mgl32.Vec3{w.velocity[0] * dt, w.velocity[1] * dt, w.velocity[2] * dt})
}

func init() {
	newParallelWalker = func(velocity mgl32.Vec3) facade.Component { return &parallelWalker{velocity: velocity} }
}

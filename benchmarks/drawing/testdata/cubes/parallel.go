package main

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
)

type parallelWalker struct {
	facade.ParallelBehaviour
	velocity mgl32.Vec3
}

func (w *parallelWalker) Update() { walk(w.GetTransform(), &w.velocity, w.DeltaTime()) }

func init() {
	newParallelWalker = func(velocity mgl32.Vec3) facade.Component { return &parallelWalker{velocity: velocity} }
}

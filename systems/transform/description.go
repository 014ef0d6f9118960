package transform

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/component"
	"github.com/facet/facet/internal/math/spatial"
)

// Describe implements component.Described.
func (Velocity) Describe() component.Description {
	return component.Description{
		Name:    "Velocity",
		Plugin:  "transform",
		Default: Velocity{},
		Hints: []component.Hint{
			{Unit: "m/s"},
		},
	}
}

// Check returns an error unless the velocity is finite.
func (v *Velocity) Check() error {
	if !spatial.FiniteVector(mgl32.Vec3(*v)) {
		return errors.New("it is out of range; give finite numbers")
	}
	return nil
}

// Describe implements component.Described.
func (Layer) Describe() component.Description {
	return component.Description{
		Name:    "Layer",
		Default: Layer(0),
		Hints: []component.Hint{
			{Max: LayerCount - 1},
		},
	}
}

// Check returns an error unless the layer is below LayerCount.
func (l *Layer) Check() error {
	if *l >= LayerCount {
		return errors.New("it is out of range; give a layer from 0 to 31")
	}
	return nil
}

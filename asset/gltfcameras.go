package asset

import (
	"errors"
	"fmt"
	"math"

	"github.com/qmuntal/gltf"
)

// maxFieldOfView stands in for a field of view of half a turn or more, which glTF allows and no projection can show.
const maxFieldOfView = 179 * math.Pi / 180

// readCameras adds a camera for each node that holds one.
func (l *loader) readCameras() error {
	built := map[int]Camera{}
	for fileIndex, node := range l.file.Nodes {
		if node.Camera == nil {
			continue
		}
		camera, err := buildOnce(built, l.file.Cameras, "camera", node.Camera, readCamera)
		if err != nil {
			return l.nodeError(fileIndex, err)
		}
		camera.Node = l.nodeIndices[fileIndex]
		l.model.Cameras = append(l.model.Cameras, camera)
	}
	return nil
}

func readCamera(source *gltf.Camera) (c Camera, err error) {
	var valid bool
	switch {
	case source.Perspective != nil:
		p := source.Perspective
		c = Camera{
			FieldOfView: float32(min(p.Yfov, maxFieldOfView)),
			Near:        float32(p.Znear),
			Far:         float32(min(valueOr(p.Zfar, 0), math.MaxFloat32)),
		}
		valid = c.FieldOfView > 0 && c.Near > 0 && (c.Far == 0 || c.Far > c.Near)
	case source.Orthographic != nil:
		o := source.Orthographic
		c = Camera{
			Height: float32(2 * math.Abs(o.Ymag)),
			Near:   float32(o.Znear),
			Far:    float32(min(o.Zfar, math.MaxFloat32)),
		}
		valid = c.Height > 0 && c.Near >= 0 && c.Far > c.Near
	default:
		return c, errors.New("it is neither perspective nor orthographic")
	}

	if !valid || !finite(c.Height, c.Near, c.Far) {
		return c, fmt.Errorf("a view of size %v from %v to %v shows nothing", c.FieldOfView+c.Height, c.Near, c.Far)
	}
	return c, nil
}

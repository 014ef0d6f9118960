package swarm

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
)

var (
	up = mgl32.Vec3{0, 1, 0}

	// A dart is four triangles, so that thousands stay playable without a graphics card.
	dartMesh = flatShaded(
		[]mgl32.Vec3{{0, 0, -0.34}, {-0.16, 0, 0.2}, {0.16, 0, 0.2}, {0, 0.16, 0.1}},
		[][3]int{{0, 1, 3}, {0, 3, 2}, {1, 2, 3}, {0, 2, 1}})
	gemMesh = flatShaded(
		[]mgl32.Vec3{{0, 0.8, 0}, {0, -0.8, 0}, {0.5, 0, 0}, {0, 0, -0.5}, {-0.5, 0, 0}, {0, 0, 0.5}},
		[][3]int{{0, 2, 3}, {0, 3, 4}, {0, 4, 5}, {0, 5, 2}, {1, 3, 2}, {1, 4, 3}, {1, 5, 4}, {1, 2, 5}})
)

// flatShaded makes a mesh with flat faces from data that is known to be good.
func flatShaded(corners []mgl32.Vec3, faces [][3]int) *asset.Mesh {
	var data asset.MeshData
	for _, face := range faces {
		a, b, c := corners[face[0]], corners[face[1]], corners[face[2]]
		normal := b.Sub(a).Cross(c.Sub(a)).Normalize()
		data.Positions = append(data.Positions, a, b, c)
		data.Normals = append(data.Normals, normal, normal, normal)
	}
	mesh, err := asset.NewMesh(data)
	if err != nil {
		panic(err)
	}
	return mesh
}

func addShape(
	scene *facade.Scene, name string, mesh *asset.Mesh, material *asset.Material, color, position, scale mgl32.Vec3,
) *facade.Transform {
	renderer := facade.NewMeshRenderer(mesh, material)
	renderer.SetColor(color)
	pose := facade.NewTransform(position)
	pose.SetScale(scale)
	scene.NewGameObject(name, renderer, pose)
	return pose
}

// attach gives a new part its parent. That cannot make a cycle, so an error is a mistake in the program.
func attach(part, parent *facade.Transform) {
	if err := part.SetParentLocal(parent); err != nil {
		panic(err)
	}
}

// rainbow returns a bright colour that goes once round the hues as turn goes from 0 to 1.
func rainbow(turn float64) (color mgl32.Vec3) {
	for i := range color {
		color[i] = float32(0.58 + 0.36*math.Cos(2*math.Pi*(turn-float64(i)/3)))
	}
	return color
}

// lookRotation returns the turn about +Y that points -Z along (x, z). SetRotation brings it to unit length.
func lookRotation(x, z float32) mgl32.Quat {
	w := length(x, z) - z
	if w == 0 && z > 0 {
		return mgl32.Quat{V: up}
	}
	return mgl32.Quat{W: w, V: mgl32.Vec3{0, -x, 0}}
}

func length(x, z float32) float32 { return float32(math.Sqrt(float64(x*x + z*z))) }

// smoothing returns the share of a gap to close in dt, at a rate per second that does not depend on the frame rate.
func smoothing(rate, dt float32) float32 { return 1 - float32(math.Exp(float64(-rate*dt))) }

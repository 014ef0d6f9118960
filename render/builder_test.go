package render

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/expect"
	"github.com/facet/facet/internal/seeded"
	"github.com/facet/facet/internal/spatial"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
	"pgregory.net/rapid"
)

var cube = MeshRenderer{Mesh: asset.Cube()}

func stage() (*ecs.World, *Builder) {
	w := ecs.NewWorld()
	w.Spawn(Camera{Far: 100})
	return w, NewBuilder(w)
}

func ahead(metres float32) transform.Position { return transform.Position{0, 0, -metres} }

// distances lists how far ahead each batch's instances are.
func distances(list *DrawList) string {
	var batches [][]float32
	for _, batch := range list.Batches {
		var ahead []float32
		for _, instance := range list.Instances[batch.First:][:batch.Count] {
			ahead = append(ahead, -instance.Matrix.Position()[2])
		}
		batches = append(batches, ahead)
	}
	return fmt.Sprint(batches)
}

func TestObjectsThatLookAlikeShareABatch(t *testing.T) {
	w, builder := stage()
	w.Spawn(ahead(1), cube)
	w.Spawn(ahead(2), MeshRenderer{Mesh: asset.Sphere()})
	w.Spawn(ahead(3), MeshRenderer{Mesh: asset.Cube(), Tint: mgl32.Vec4{1, 0, 0, 1}})
	w.Spawn(ahead(4), MeshRenderer{Mesh: asset.Cube(), Material: &asset.Material{}})
	w.Spawn(ahead(5), cube, transform.WorldMatrix{})
	w.Spawn(ahead(6), cube, transform.Scale{-1, 1, 1})
	expect.Equal(t, distances(builder.Build(64, 64)), "[[1 3 5] [2] [4] [6]]")
}

func TestTranslucentObjectsComeLastFromFarToNear(t *testing.T) {
	w, builder := stage()
	w.Spawn(ahead(2), cube, Alpha(0.5))
	w.Spawn(ahead(9), cube, Alpha(0.5))
	w.Spawn(ahead(8), cube, Alpha(0.1))
	w.Spawn(ahead(5), MeshRenderer{Mesh: asset.Sphere()}, Alpha(0.5))
	w.Spawn(ahead(3), cube, Alpha(1))
	expect.Equal(t, distances(builder.Build(64, 64)), "[[3] [9 8] [5] [2]]")
}

func TestWhatCannotBeSeenIsLeftOut(t *testing.T) {
	w, builder := stage()
	w.Spawn(ahead(-2), cube)
	w.Spawn(ahead(102), cube)
	w.Spawn(transform.Position{9, 0, -10}, cube)
	w.Spawn(transform.Position{0, -9, -10}, cube)
	w.Spawn(ahead(float32(math.NaN())), cube)
	w.Spawn(ahead(5), cube, ecs.Inactive{})
	w.Spawn(ahead(5), cube, Alpha(0))
	w.Spawn(ahead(5), MeshRenderer{})
	expect.Equal(t, distances(builder.Build(64, 64)), "[]")
	expect.Equal(t, distances(builder.Build(128, 64)), "[[10]]")
	expect.Equal(t, distances(builder.Build(128, 0)), "[]")
}

func TestCullingNeverDropsAVisibleVertex(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		vector := func(reach int) (v mgl32.Vec3) {
			for i := range v {
				v[i] = float32(rapid.IntRange(-4*reach, 4*reach).Draw(t, "quarters")) / 4
			}
			return v
		}
		w := ecs.NewWorld()
		spawn := func(component any) ecs.Entity {
			return w.Spawn(component, transform.Position(vector(5)), transform.Rotation(spatial.AxisAngle(vector(1), 2)), transform.Scale(vector(3)))
		}
		spawn(Camera{Far: 12})
		builder, tree := NewBuilder(w), transform.TreeOf(w)
		for range 30 {
			parent, e := spawn(Alpha(1)), spawn(cube)
			expect.NoError(t, tree.SetParentLocal(e, parent))
			list := builder.Build(160, 90)
			for _, v := range asset.Cube().Data().Positions {
				p := list.ViewProjection.Mul4(tree.WorldMatrix(e).Mat4()).Mul4x1(v.Vec4(1))
				if max(mgl32.Abs(p[0]), mgl32.Abs(p[1]), mgl32.Abs(p[2])) < 0.9999*p[3] {
					expect.Equal(t, len(list.Instances), 1)
				}
			}
			w.Despawn(parent)
		}
	})
}

func TestCameraAndLightChoice(t *testing.T) {
	w := ecs.NewWorld()
	builder := NewBuilder(w)
	expect.Equal(t, builder.Build(8, 8).HasCamera, false)
	w.Spawn(Camera{}, ahead(1))
	w.Spawn(Camera{Priority: 2}, ahead(2))
	w.Spawn(Camera{Priority: 3}, ahead(3), ecs.Inactive{})
	for i := range MaxLights + 2 {
		w.Spawn(Light{Color: white, Intensity: float32(i)})
	}
	list := builder.Build(8, 8)
	expect.Equal(t, list.Eye, mgl32.Vec3{0, 0, -2})
	expect.Equal(t, len(list.Lights), MaxLights)
	expect.Equal(t, list.Lights[0], DirectedLight{Light{white, MaxLights + 1}, mgl32.Vec3{0, 0, -1}})
}

func TestSteadyBuildAllocatesNothing(t *testing.T) {
	w, builder := stage()
	w.Spawn(Light{white, 1})
	w.SpawnN(500, ahead(5), cube, transform.WorldMatrix{})
	w.SpawnN(500, ahead(5), cube, Alpha(0.5))
	expect.Equal(t, testing.AllocsPerRun(10, func() { builder.Build(64, 64) }), 0)
}

func TestMovingBodyAndWhatItCarriesAreDrawnBetweenSteps(t *testing.T) {
	engine := systems.NewEngine()
	w := engine.World()
	w.Spawn(Camera{})
	body := physics.NewBody()
	body.UseGravity, body.Velocity = false, mgl32.Vec3{0, 0, -50}
	carrier := w.Spawn(ahead(10), cube, body)
	expect.NoError(t, transform.TreeOf(w).SetParentLocal(w.Spawn(ahead(20), cube), carrier))
	engine.Step(2*systems.DefaultFixedStep + systems.DefaultFixedStep/2)
	expect.Equal(t, distances(NewBuilder(w).Build(64, 64)), "[[31.5 11.5]]")
}

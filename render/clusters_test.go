package render

import (
	"math"
	"math/bits"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/transform"
	"pgregory.net/rapid"
)

// lightsAt returns the mask of the cell that a point is in, as a back end finds it.
func lightsAt(view *View, point mgl32.Vec3) []uint32 {
	c := view.Clusters
	clip := view.ViewProjection.Mul4x1(point.Vec4(1))
	depth := point.Sub(view.Eye).Dot(spatial.Rotate(view.Rotation, mgl32.Vec3{0, 0, -1}))
	maskAt := func(first int, place float32) []uint32 {
		return c.Masks[(first+int(mgl32.Clamp(place, 0, ClusterSide-1)))*c.Words:]
	}
	column := maskAt(firstColumn, (clip[0]/clip[3]+1)/2*ClusterSide)
	row := maskAt(firstRow, (clip[1]/clip[3]+1)/2*ClusterSide)
	slice := maskAt(firstSlice, log2(depth)*c.SliceScale+c.SliceOffset)
	mask := make([]uint32, c.Words)
	for i := range mask {
		mask[i] = column[i] & row[i] & slice[i]
	}
	return mask
}

func TestACellHasEveryLightThatReachesIt(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		number := func(low, high float32) float32 { return rapid.Float32Range(low, high).Draw(t, "number") }
		vector := func(reach float32) mgl32.Vec3 {
			return mgl32.Vec3{number(-reach, reach), number(-reach, reach), number(-reach, reach)}
		}
		w := systems.NewEngine().World()
		camera := Camera{FieldOfView: number(0.2, 2.8), Far: number(5, 500)}
		if rapid.Bool().Draw(t, "orthographic") {
			camera.OrthographicHeight = number(1, 50)
		}
		w.Spawn(camera, transform.Position(vector(10)), transform.Rotation(spatial.Facing(vector(1))))
		for range MaxLocalLights + 1 {
			w.Spawn(Light{Type: Point, Color: white, Intensity: 1, Range: number(0.1, 20)}, transform.Position(vector(30)))
		}

		view := &NewBuilder(w).Build(160, 90, Quality{}).Views[0]
		for i, light := range view.Clusters.Lights {
			direction, _ := spatial.Direction(vector(1))
			point := light.Position.Add(direction.Mul(0.99 * light.Range))
			clip := view.ViewProjection.Mul4x1(point.Vec4(1))
			if mgl32.Abs(clip[2]) < clip[3] && lightsAt(view, point)[i/32]>>(i%32)&1 == 0 {
				t.Fatalf("the cell of %v lacks the light %+v", point, light)
			}
		}
	})
}

func TestACellHasFewOfManyLights(t *testing.T) {
	w := systems.NewEngine().World()
	w.Spawn(Camera{FieldOfView: math.Pi / 2}, transform.Position{0, 30, 20}, transform.Rotation(spatial.Facing(mgl32.Vec3{0, -3, -2})))
	for i := range MaxClusteredLights + 100 {
		w.Spawn(Light{Type: Point, Color: white, Intensity: 1, Range: 0.6}, transform.Position{float32(i%65)/2 - 16, 0, float32(i/65)/2 - 16})
	}
	b := NewBuilder(w)
	view := &b.Build(100, 100, Quality{}).Views[0]
	expect.Equal(t, len(view.Clusters.Lights), MaxClusteredLights)
	expect.Equal(t, len(view.Local), MaxLocalLights)
	count := 0
	for _, word := range lightsAt(view, mgl32.Vec3{}) {
		count += bits.OnesCount32(word)
	}
	expect.Between(t, count, 5, 80)

	version := view.Clusters.Version
	expect.NoAllocations(t, 3, func() { b.Build(100, 100, Quality{}) })
	expect.Equal(t, view.Clusters.Version, version)
}

func TestClustersFollowTheCameraWhileTheLightsStay(t *testing.T) {
	w := systems.NewEngine().World()
	camera := w.Spawn(Camera{})
	w.SpawnN(MaxLocalLights+1, Light{Type: Point, Color: white, Intensity: 1, Range: 1}, ahead(20))
	b := NewBuilder(w)
	for _, x := range []float32{0, 8} {
		ecs.Set(w, camera, transform.Position{x, 0, 0})
		view := &b.Build(100, 100, Quality{}).Views[0]
		expect.Equal(t, lightsAt(view, mgl32.Vec3(ahead(20)))[0], math.MaxUint32)
	}
}

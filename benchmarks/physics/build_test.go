package physics

import (
	"math"
	"runtime"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/physics"
)

// hillside is a mesh of about a number of triangles.
func hillside(b *testing.B, triangles int) *asset.Mesh {
	side := uint32(math.Sqrt(float64(triangles)/2)) + 1
	var data asset.MeshData
	for i := range side * side {
		x := float64(i % side)
		z := float64(i / side)
		data.Positions = append(data.Positions, mgl32.Vec3{float32(x), float32(5 * math.Sin(x/9) * math.Cos(z/7)), float32(z)})
		if i%side > 0 && i/side > 0 {
			data.Indices = append(data.Indices, i, i-side, i-side-1, i, i-side-1, i-1)
		}
	}
	mesh, err := asset.NewMesh(data)
	expect.NoError(b, err)
	return mesh
}

// buildCost returns the least time of a few builds of a mesh collider's tree, and the memory that one takes.
func buildCost(b *testing.B, triangles int) (seconds, bytes float64) {
	seconds = math.Inf(1)
	for range 5 {
		mesh := hillside(b, triangles)
		var before, after runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&before)
		start := time.Now()
		physics.Mesh(mesh)
		seconds = min(seconds, time.Since(start).Seconds())
		runtime.ReadMemStats(&after)
		bytes = float64(after.TotalAlloc - before.TotalAlloc)
	}
	return seconds, bytes
}

func BenchmarkBuildingAMeshCollider(b *testing.B) {
	smallTime, smallBytes := buildCost(b, 100_000)
	largeTime, largeBytes := buildCost(b, 1_000_000)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(largeTime, "s/million")
	b.ReportMetric(largeBytes/1e6, "MB/million")
	b.ReportMetric(largeTime/smallTime, "x-time")
	b.ReportMetric(largeBytes/smallBytes, "x-memory")
}

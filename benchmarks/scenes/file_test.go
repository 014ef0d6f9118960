package scenes

import (
	"bytes"
	"io"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/versus"
)

type follower struct {
	facade.MonoBehaviour
	Leader *facade.GameObject
	Route  []float32
}

func emptyScene(options ...facade.Option) *facade.Scene {
	return facade.NewScene(append(options, facade.WithScript[*shot]("Shot"), facade.WithScript[*follower]("Follower"))...)
}

// squads has groups of ten: a leader, and nine children with a script that refers to it.
func squads(b *testing.B, n int, options ...facade.Option) *facade.Scene {
	s := emptyScene(options...)
	var leader *facade.GameObject
	for i := range n {
		o := newShot(s)
		o.GetTransform().SetPosition(mgl32.Vec3{float32(i%300) * 0.37, 1, float32(i%71) * 1.9})
		if i%10 == 0 {
			leader = o
		} else {
			o.AddComponent(&follower{Leader: leader, Route: []float32{1, 2.5, 3}})
			expect.NoError(b, o.GetTransform().SetParentLocal(leader.GetTransform()))
		}
	}
	return s
}

// cost is of one call, on a heap that holds only what the call needs.
func cost(call func()) (milliseconds, megabytes float64) {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	start := time.Now()
	call()
	milliseconds = time.Since(start).Seconds() * 1000
	runtime.ReadMemStats(&after)
	return milliseconds, float64(after.TotalAlloc-before.TotalAlloc) / 1e6
}

// BenchmarkSceneFiles measures the two sizes in turn, and compares their medians.
func BenchmarkSceneFiles(b *testing.B) {
	var samples [2][4][]float64
	for b.Loop() {
		for size, n := range []int{10_000, 100_000} {
			s := squads(b, n)
			var file bytes.Buffer
			saveTime, saveMemory := cost(func() { expect.NoError(b, s.Save(io.Discard)) })
			expect.NoError(b, s.Save(&file))
			loadTime, loadMemory := cost(func() { expect.NoError(b, emptyScene().Load(&file)) })
			for i, sample := range []float64{saveTime, saveMemory, loadTime, loadMemory} {
				samples[size][i] = append(samples[size][i], sample)
			}
		}
	}
	for i, name := range []string{"save-ms", "save-MB", "load-ms", "load-MB"} {
		median := func(size int) float64 { return slices.Sorted(slices.Values(samples[size][i]))[len(samples[size][i])/2] }
		b.ReportMetric(median(1), name)
		b.ReportMetric(median(1)/median(0), name+"-tenfold")
	}
	b.ReportMetric(0, "ns/op")
}

// BenchmarkUpdateOfOneValue changes one position in an open file of 20,000 objects, and compares that to opening the file.
func BenchmarkUpdateOfOneValue(b *testing.B) {
	var file bytes.Buffer
	expect.NoError(b, squads(b, 20_000).Save(&file))
	texts := [2][]byte{file.Bytes(), bytes.Replace(file.Bytes(), []byte(`"position": [0, 1, 0]`), []byte(`"position": [0, 2, 0]`), 1)}
	open := func() *facade.File {
		opened, err := emptyScene().OpenText("squads.json", texts[0])
		expect.NoError(b, err)
		return opened
	}
	opened := open()
	update := func() { expect.NoError(b, opened.Update(texts[(opened.Version()+1)%2])) }
	times := versus.Medians(b, update, func() { open() })
	b.ReportMetric(times[0]/1e6, "update-ms")
	b.ReportMetric(times[1]/1e6, "open-ms")
}

//go:build unix

package editor

import (
	"runtime"
	"syscall"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/player"
	"github.com/facet/facet/render"
	"github.com/facet/facet/render/ui"
	"github.com/facet/facet/systems/input"
)

// BenchmarkStillFrame gives the processor time of a frame with 20,000 objects, up to its draw lists, as a game and in the editor.
func BenchmarkStillFrame(b *testing.B) {
	const camera = `{"name": "Camera", "position": [150, 400, 130], "degrees": [-90, 0, 0], "components": {"Camera": {}}}`
	path := newFolder(b, manyObjects(20_000)+camera)
	b.Run("game", func(b *testing.B) {
		game := newGame()
		expect.NoError(b, game.LoadFile(path))
		builder := render.NewBuilder(game.World())
		measure(b, func() {
			game.Step(player.Frame)
			builder.Build(1280, 720, render.Quality{})
		})
	})
	for _, selected := range []string{"one", "all"} {
		b.Run("editor with "+selected+" selected", func(b *testing.B) {
			r := openIn(b, newGame(), path)
			r.press("Row Crate 3")
			if selected == "all" {
				r.control(input.KeyA)
			}
			r.Point(r.at("View"))
			scene := render.NewBuilder(r.game.World())
			overlay := render.NewBuilder(r.ui.World())
			var canvas ui.Canvas
			measure(b, func() {
				r.Step(player.Frame)
				area := r.layers()[0].Area
				scene.Build(area.Dx(), area.Dy(), render.Quality{})
				overlay.Build(1280, 720, render.Quality{})
				ui.ScreenOf(r.ui.World()).Draw(&canvas, 1280, 720)
			})
		})
	}
}

// measure also reports the processor time of all threads, which other programs do not add to.
func measure(b *testing.B, frame func()) {
	used := func() int64 {
		var usage syscall.Rusage
		expect.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		return usage.Utime.Nano() + usage.Stime.Nano()
	}
	frame()
	runtime.GC()
	before := used()
	for b.Loop() {
		frame()
	}
	b.ReportMetric(float64(used()-before)/1e6/float64(b.N), "cpu-ms/op")
}

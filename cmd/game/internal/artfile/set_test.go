package artfile

import (
	"os"
	"strings"
	"testing"

	"github.com/facet/facet/cmd/game/internal/canvas"
	"github.com/facet/facet/cmd/game/internal/rig"
	"github.com/facet/facet/cmd/game/internal/shape"
	"github.com/facet/facet/cmd/game/internal/synth"
	"github.com/facet/facet/internal/testutil/expect"
)

func sample(size float32) Set {
	return Set{
		"models/a.glb": rig.Prop(shape.Box(0xffffff, size, 1, 1)),
		"a.png":        canvas.Outlined(canvas.Fill(0xffffff, canvas.Disc(32, 32, 10*size))),
		"a.wav":        synth.Tone(synth.Pure, 0.01, 440, 440*float64(size)),
	}
}

func TestCompareAllowsRoundingAndNamesEachFileThatDiffers(t *testing.T) {
	folder := t.TempDir()
	expect.NoError(t, sample(1).Write(folder))
	written := os.DirFS(folder)
	expect.NoError(t, sample(1.000001).Compare(written))

	changed := sample(1.01)
	changed["b.wav"] = changed["a.wav"]
	expect.Equal(t, filesNamedBy(changed.Compare(written)), []string{"a.png", "a.wav", "b.wav", "models/a.glb"})

	fewer := sample(1)
	delete(fewer, "models/a.glb")
	expect.Equal(t, filesNamedBy(fewer.Compare(written)), []string{"models/a.glb"})
}

func filesNamedBy(err error) (names []string) {
	if err == nil {
		return nil
	}
	for line := range strings.Lines(err.Error()) {
		name, _, _ := strings.Cut(line, ":")
		names = append(names, name)
	}
	return names
}

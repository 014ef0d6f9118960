package nav

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/samples"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// recastPath is a pair of points, and the level length of Recast's path between them.
type recastPath struct {
	From, To vec
	Length   float32
}

func eachLevel(t *testing.T, test func(*testing.T, meshLab, []recastPath)) {
	text, err := os.ReadFile(samples.Level(t, "expected.json"))
	expect.NoError(t, err)
	var levels map[string]struct{ Paths []recastPath }
	expect.NoError(t, json.Unmarshal(text, &levels))
	for name, level := range levels {
		t.Run(name, func(t *testing.T) {
			model, err := asset.LoadModel(samples.Level(t, name))
			expect.NoError(t, err)
			box := physics.ModelBox(model)
			w := ecs.NewWorld()
			w.Spawn(transform.Position{}, physics.ModelMesh(model))
			settings := Settings{Size: box.Size.Add(vec{1, 1, 1}), CellSize: 0.2, AgentRadius: 0.6, AgentHeight: 2, StepHeight: 0.9}
			l := meshLabIn(w, box.Offset, NewMesh(settings))
			l.validate(t)
			test(t, l, level.Paths)
		})
	}
}

func TestPathsInPublicLevelsAreNoLongerThanRecastsAndCanBeWalked(t *testing.T) {
	eachLevel(t, func(t *testing.T, l meshLab, paths []recastPath) {
		var least, most float32 = 2, 0
		for _, want := range paths {
			path := l.mesh.FindPath(want.From, want.To)
			ratio := levelLength(path) / want.Length
			least = min(least, ratio)
			most = max(most, ratio)
			expect.Less(t, path[len(path)-1].Sub(want.To).Len(), 0.5)
			expect.Between(t, ratio, 0.75, 1.05)
			l.walk(t, want.From, want.To)
		}
		t.Logf("%d polygons; lengths from %.3f to %.3f of Recast's", len(l.mesh.polygons().polygons), least, most)
	})
}

func TestAgentsWalkBetweenAnyPointsOfPublicLevels(t *testing.T) {
	eachLevel(t, func(t *testing.T, l meshLab, paths []recastPath) {
		r := rand.New(rand.NewPCG(6, 6))
		for i := range 300 {
			from, _ := l.mesh.RandomPoint(paths[i%len(paths)].From, r.Float32)
			to, _ := l.mesh.RandomPoint(from, r.Float32)
			l.walk(t, from, to)
		}
	})
}

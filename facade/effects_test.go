package facade_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/render"
)

func TestEffectsAreInstancedAndSurviveAFile(t *testing.T) {
	s := savingScene()
	s.NewGameObject("eye", facade.NewCamera(), facade.NewTransform(mgl32.Vec3{0, 0, 9}))
	for range 3 {
		o := s.NewGameObject("torch", facade.NewBillboard(nil, 1, 2), facade.NewParticleSystem(facade.ParticleSettings{Burst: 5, Rate: 75, Lifetime: 9, Size: 1, Color: mgl32.Vec4{1, 1, 1, 1}}))
		expect.Same(t, o.GetRenderer(), facade.Renderer(o.GetParticleSystem()))
	}
	s.Step(frame)
	var batches []int
	for _, block := range render.NewBuilder(s.World()).Build(64, 64, render.Quality{}).Views[0].Blocks {
		for _, batch := range block.Batches {
			batches = append(batches, batch.Count)
		}
	}
	expect.Equal(t, batches, []int{3, 18})

	again := loaded(t, saved(t, s))
	expect.Equal(t, saved(t, again), saved(t, s))
	again.Step(frame) // Half a particle is left over from before the save, and this adds one and a half.
	torch := again.Find("torch")
	expect.Equal(t, []any{torch.GetParticleSystem().GetParticleCount(), torch.GetBillboard().GetSize()}, []any{2, mgl32.Vec2{1, 2}})
	expect.Panic(t, func() { torch.GetParticleSystem().SetSettings(facade.ParticleSettings{}) }, "torch", "Lifetime")
}

package animation

import (
	"testing"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/testmodel"
)

func TestAnAnimatorWithTheSourceOfAnotherMotionIsRefused(t *testing.T) {
	model, err := asset.NewLibrary(testmodel.Files()).Model(testmodel.Path)
	expect.NoError(t, err)
	other := &asset.Model{}
	for _, test := range []struct {
		forge func(*Animator)
		want  string
	}{
		{func(a *Animator) { a.layers[0].current.clip = 0 }, "another model or clip"},
		{func(a *Animator) { a.layers[3].current.source = holding(other, &other.Rest).from }, "another model or clip"},
		{func(a *Animator) { a.recovery = holding(other, &other.Rest) }, "recovery"},
		{func(a *Animator) { a.recovery.from = a.layers[0].current.source }, "recovery"},
	} {
		a := NewAnimator(model)
		expect.NoError(t, a.Play(Motion{Clip: "Idle", RootMotion: "Shoulder"}))
		expect.NoError(t, a.checkLayers())
		test.forge(&a)
		expect.Error(t, a.checkLayers(), test.want)
	}
}

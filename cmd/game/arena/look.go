package arena

import (
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render"
)

func addLighting(s *facade.Scene) {
	sun := markUnsaved(s.NewGameObject("Sun", facade.NewLight(), &look{}))
	sun.GetTransform().LookAt(vec{-4, -6, -2.5})
	sun.GetLight().SetColor(vec{1, 0.94, 0.8})
	sun.GetLight().SetIntensity(0.95)
	sun.GetLight().SetShadowDistance(34)
}

// look follows the quality. It changes only the Environment, which is local here, and a material.
// Neither is in the hash, so a recording replays at any quality.
type look struct{ facade.MonoBehaviour }

func (l *look) Init() { l.Update() }

func (l *look) Update() {
	quality := l.Scene().Display().Quality()
	environment := l.Scene().Environment()
	*environment = render.Environment{Background: seaColor, Ambient: vec{0.56, 0.6, 0.7}}
	// With no graphics card, image light and tone mapping alone would almost double the time of a frame.
	if !quality.NoEffects {
		environment.UseRecommendedLook()
	}

	blobs := gameOf(l.Scene()).blobMaterial
	blobs.Transparency = 1
	if quality.NoShadows {
		blobs.Transparency = 1 - blobOpacity
	}
}

package facade_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/testmodel"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/animation"
)

type prefabHolder struct{ Prefab *facade.Prefab }

func TestFilesAndStatesShareTheNamesOfASceneAndOfItsEngine(t *testing.T) {
	type way struct {
		write func(*facade.Scene, *bytes.Buffer) error
		read  func(*facade.Scene, *bytes.Buffer) error
	}
	ways := map[string]way{
		"file": {
			func(s *facade.Scene, b *bytes.Buffer) error { return s.Save(b) },
			func(s *facade.Scene, b *bytes.Buffer) error { return s.Load(b) },
		},
		"state": {
			func(s *facade.Scene, b *bytes.Buffer) error { return s.Engine().WriteState(b) },
			func(s *facade.Scene, b *bytes.Buffer) error { return s.Engine().ReadState(b) },
		},
	}
	options := map[string]func(*asset.Library, *facade.Prefab) []facade.Option{
		"the scene's": func(library *asset.Library, prefab *facade.Prefab) []facade.Option {
			return []facade.Option{facade.WithLibrary(library), facade.WithAsset("Rock", prefab)}
		},
		"the engine's": func(library *asset.Library, prefab *facade.Prefab) []facade.Option {
			return []facade.Option{facade.WithEngineOptions(systems.WithLibrary(library), systems.WithAsset("Rock", prefab))}
		},
	}
	for wayName, way := range ways {
		for owner, optionsFor := range options {
			t.Run(wayName+" by "+owner, func(t *testing.T) {
				newScene := func() (*facade.Scene, *asset.Library, *facade.Prefab) {
					library := asset.NewLibrary(testmodel.Files())
					prefab := facade.NewPrefab(func(s *facade.Scene) *facade.GameObject { return s.NewGameObject("Rock") })
					return facade.NewScene(append(optionsFor(library, prefab), facade.WithData[prefabHolder]("Holder"))...), library, prefab
				}
				sender, _, prefab := newScene()
				_, err := sender.LoadModel(testmodel.Path)
				expect.NoError(t, err)
				red := asset.Material{Color: mgl32.Vec3{1, 0, 0}}
				crate := sender.NewGameObject("Crate", facade.NewMeshRenderer(asset.Cube(), &red))
				facade.Data[prefabHolder](crate).Set(prefabHolder{prefab})
				sender.Advance(300 * time.Millisecond)

				var text bytes.Buffer
				expect.NoError(t, way.write(sender, &text))
				receiver, library, prefab := newScene()
				expect.NoError(t, way.read(receiver, &text))

				arm, err := library.Model(testmodel.Path)
				expect.NoError(t, err)
				hero := receiver.Find("arm")
				expect.Same(t, hero.GetModelRenderer().GetModel(), arm)
				expect.Same(t, hero.GetAnimationStateMachine().GetStates().Model(), arm)
				expect.Equal(t, hero.GetAnimationStateMachine().GetStates().List(), animation.GuessStates(arm))
				crate = receiver.Find("Crate")
				expect.Same(t, crate.GetMeshRenderer().GetMesh(), asset.Cube())
				expect.Same(t, *crate.GetMeshRenderer().GetMaterial(), red)
				expect.Same(t, facade.Data[prefabHolder](crate).Get().Prefab, prefab)
				if wayName == "state" {
					sender.Advance(time.Second)
					receiver.Advance(time.Second)
					expect.Equal(t, receiver.Engine().Hash(), sender.Engine().Hash())
				}
			})
		}
	}
}

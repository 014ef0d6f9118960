package facade_test

import (
	"bytes"
	"image"
	"runtime"
	"testing"
	"time"
	"weak"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/testmodel"
)

// watch returns a function that reports whether anything still holds a value.
func watch[T any](value *T) (held func() bool) {
	pointer := weak.Make(value)
	return func() bool { return pointer.Value() != nil }
}

type assetUse func(t *testing.T, s *facade.Scene) (user *facade.GameObject, held func() bool)

func ownModel(t *testing.T) *asset.Model {
	model, err := asset.NewLibrary(testmodel.Files()).Model(testmodel.Path)
	expect.NoError(t, err)
	return model
}

func ownHeightMap(t *testing.T) *asset.HeightMap {
	heights, err := asset.NewHeightMap(asset.HeightMapData{Columns: 2, Rows: 2, Heights: make([]float32, 4), Spacing: 10})
	expect.NoError(t, err)
	return heights
}

type materialChosen struct{ Material *asset.Material }

var assetUses = map[string]assetUse{
	"model": func(t *testing.T, s *facade.Scene) (*facade.GameObject, func() bool) {
		model := ownModel(t)
		return s.NewModelObject("Arm", model), watch(model)
	},
	"bone": func(t *testing.T, s *facade.Scene) (*facade.GameObject, func() bool) {
		model := ownModel(t)
		o := s.NewGameObject("Arm", facade.NewAnimator(model))
		o.GetAnimator().GetBone("Hand")
		return o, watch(model)
	},
	"clip with events": func(t *testing.T, s *facade.Scene) (*facade.GameObject, func() bool) {
		model := ownModel(t)
		o := s.NewGameObject("Arm", facade.NewAnimator(model))
		expect.NoError(t, o.GetAnimator().Play(facade.Motion{Clip: "Run", Events: []facade.ClipEvent{{Time: 0.01, Name: "step"}}}))
		return o, watch(model)
	},
	"terrain": func(t *testing.T, s *facade.Scene) (*facade.GameObject, func() bool) {
		heights := ownHeightMap(t)
		o := s.NewGameObject("Ground", facade.NewTerrain(heights, nil), facade.NewNavGrid(facade.NavSettings{Size: mgl32.Vec3{8, 8, 8}}))
		s.NewGameObject("Ball", facade.NewSphereCollider(1), facade.NewRigidbody())
		s.NewGameObject("Walker", facade.NewCapsuleCollider(0.4, 2), facade.NewCharacterController()).GetCharacterController().Move(mgl32.Vec3{1, -1, 0})
		o.GetNavGrid().IsWalkable(mgl32.Vec3{})
		return o, watch(heights)
	},
	"particles": func(_ *testing.T, s *facade.Scene) (*facade.GameObject, func() bool) {
		material := &asset.Material{}
		o := s.NewGameObject("Sparks", facade.NewParticleSystem(facade.ParticleSettings{Lifetime: 0.01, Material: material}))
		o.GetParticleSystem().Emit(3)
		return o, watch(material)
	},
	"image": func(t *testing.T, s *facade.Scene) (*facade.GameObject, func() bool) {
		texture, err := asset.NewTexture(image.NewRGBA(image.Rect(0, 0, 2, 2)), asset.Sampler{})
		expect.NoError(t, err)
		o := s.NewGameObject("Icon", facade.NewImage(texture, 10, 10), facade.NewButton("", 10, 10))
		o.GetWidget().GetScreenRect()
		return o, watch(texture)
	},
	"sound source": func(t *testing.T, s *facade.Scene) (*facade.GameObject, func() bool) {
		sound, err := asset.NewSound(make([]float32, 48_000), 1, 48_000)
		expect.NoError(t, err)
		o := s.NewGameObject("Radio", facade.NewAudioSource(sound))
		o.GetAudioSource().Play()
		return o, watch(sound)
	},
	"prefab": func(_ *testing.T, s *facade.Scene) (*facade.GameObject, func() bool) {
		material := &asset.Material{}
		prefab := facade.NewPrefab(func(workbench *facade.Scene) *facade.GameObject {
			return workbench.NewGameObject("Crate", facade.NewMeshRenderer(asset.Cube(), material))
		})
		return s.Instantiate(prefab, facade.Placement{}), watch(material)
	},
	"event": func(_ *testing.T, s *facade.Scene) (*facade.GameObject, func() bool) {
		material := &asset.Material{}
		script := &struct{ facade.MonoBehaviour }{}
		o := s.NewGameObject("Listener", script)
		facade.Subscribe(script, func(materialChosen) {})
		facade.Send(s, materialChosen{material})
		return o, watch(material)
	},
	"saved": func(t *testing.T, s *facade.Scene) (*facade.GameObject, func() bool) {
		material := &asset.Material{}
		o := s.NewGameObject("Crate", facade.NewMeshRenderer(asset.Cube(), material))
		expect.NoError(t, s.Save(&bytes.Buffer{}))
		return o, watch(material)
	},
}

func TestASceneLetsGoOfAssetsThatNothingUses(t *testing.T) {
	for name, use := range assetUses {
		t.Run(name, func(t *testing.T) {
			s := facade.NewScene()
			user, held := use(t, s)
			s.Advance(3 * frame)
			s.Raycast(mgl32.Vec3{2, 5, 2}, mgl32.Vec3{0, -1, 0}, 10)
			user.Destroy()
			// A cleanup runs some time after the collection that finds its object.
			for try := 0; try < 200 && held(); try++ {
				s.Step(frame)
				runtime.GC()
				time.Sleep(time.Millisecond)
			}
			expect.Equal(t, held(), false)
			runtime.KeepAlive(s)
		})
	}
}

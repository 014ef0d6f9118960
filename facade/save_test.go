package facade_test

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/testmodel"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

type difficulty struct{ Level int }

type quest struct {
	Title string
	Giver *facade.GameObject
	Next  *quest
}

// keeper has a field of every sort.
type keeper struct {
	facade.MonoBehaviour
	Speed    float32 `save:"was=Pace"`
	Gold     uint64
	Cooldown time.Duration
	Facing   mgl32.Quat
	Bytes    []byte
	Quest    *quest
	Bag      map[string]int
	Threat   map[*facade.GameObject]float64
	Friend   *facade.GameObject
	Entity   ecs.Entity
	Hitbox   *facade.Collider
	Gun      *weapon
	Any      facade.Component
	Hold     facade.DataHandle[cargo]
	Rules    *difficulty
	Scratch  func() `save:"-"`

	_ struct{} `save:"was=Mana"`

	friendAtInit string
}

func (k *keeper) Init() {
	if k.Friend != nil {
		k.friendAtInit = k.Friend.GetName()
	}
}

var (
	hard    = &difficulty{3}
	library = asset.NewLibrary(fstest.MapFS{"arm.gltf": {Data: testmodel.File()}, "dot.png": {Data: onePixel()}})
)

func onePixel() []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, 1, 1)))
	return file.Bytes()
}

func savingScene(more ...facade.Option) *facade.Scene {
	return facade.NewScene(append(more, facade.WithScript[*keeper]("Keeper"), facade.WithScript[*cannon]("Cannon"), facade.WithScript[*cannon]("Gun"),
		facade.WithScript[*idler]("-"), facade.WithData[cargo]("Cargo"), facade.WithAsset("hard", hard), facade.WithLibrary(library))...)
}

func saved(t expect.T, s *facade.Scene) string {
	t.Helper()
	var text strings.Builder
	expect.NoError(t, s.Save(&text))
	return text.String()
}

func loaded(t expect.T, text string) *facade.Scene {
	t.Helper()
	s := savingScene()
	expect.NoError(t, s.Load(strings.NewReader(text)))
	return s
}

func fixture(t expect.T) string {
	text, err := os.ReadFile("testdata/version1.json")
	expect.NoError(t, err)
	return string(text)
}

// furnished has every built-in component.
func furnished(t *testing.T) *facade.Scene {
	s := savingScene()
	s.Environment().Sky = render.DaySky()
	s.Physics().SetLayersInteract(3, 1, false)
	hero, err := s.LoadModel("arm.gltf", facade.NewCapsuleCollider(0.4, 1.8), facade.NewCharacterController(), facade.NewTransform(mgl32.Vec3{1, 2, 3}))
	expect.NoError(t, err)
	hero.SetName("용사")
	hero.SetType(2)
	hero.SetKeptAcrossScenes(true)
	hero.GetModelRenderer().SetNodeVisible("Badge", false)
	hero.GetModelRenderer().SetMorphWeight("Wide", 0.5)
	s.Step(frame)
	hero.GetAnimationStateMachine().RequestStateChange(facade.AnimationRun)

	dot, err := library.Texture("dot.png")
	expect.NoError(t, err)
	paint := &asset.Material{Name: "Paint", AlphaMode: asset.Mask, ColorMap: asset.Map{Texture: dot.WithSampler(asset.Sampler{WrapU: asset.Clamp})}, Shader: &asset.Shader{Surface: "// a\n// b"}}
	gun := &cannon{weapon{Ammo: 7}}
	gun.SetEnabled(false)
	first := s.NewGameObject("Crate", facade.NewMeshRenderer(asset.Cube(), paint), facade.NewBoxCollider(mgl32.Vec3{1, 2, 3}), flying(alongX))
	second := s.NewGameObject("Crate", facade.NewMeshRenderer(asset.Sphere(), paint), &cannon{}, gun, &idler{})
	first.GetRigidbody().SetLocks(physics.AllRotation)
	first.GetTransform().SetPosition(mgl32.Vec3{9, 0, 0})
	first.DestroyAfter(time.Second)
	second.SetLayerIndex(3)
	second.SetAlpha(0.5)
	facade.Data[cargo](second).Set(cargo{[]string{"nails"}, hero.Entity()})
	eye := s.NewGameObject("Eye", facade.NewCamera(), facade.NewSpotLight(5, 1))
	eye.SetActive(false)
	hand := hero.GetAnimator().GetBone("Hand")
	expect.NoError(t, eye.GetTransform().SetParentLocal(hand))
	expect.NoError(t, second.GetTransform().SetParentLocal(hand))
	s.World().Spawn(transform.Position{}, transform.Velocity{0, 1, 0})
	hero.AddComponent(&keeper{
		Speed: 0.1, Gold: math.MaxUint64, Cooldown: 1500 * time.Millisecond, Facing: mgl32.QuatIdent(), Bytes: []byte{0, 255},
		Quest: &quest{"Find \"it\"", eye, &quest{}}, Bag: map[string]int{"b": 2, "a": 1}, Threat: map[*facade.GameObject]float64{second: math.Inf(1), first: 1},
		Friend: second, Entity: first.Entity(), Hitbox: first.GetCollider(), Gun: &gun.weapon, Any: eye.GetLight(), Hold: facade.Data[cargo](second), Rules: hard,
	})
	s.Step(frame)
	return s
}

// The fixture must open in every later release. Do not edit it: add a new one.
func TestVersion1FileOpensWhole(t *testing.T) {
	s := loaded(t, fixture(t))
	hero := s.Find("용사")
	crates := s.FindAll("Crate")
	eye := s.Find("Eye")
	k := facade.GetComponent[*keeper](hero)
	guns := facade.GetComponents[*cannon](crates[1])
	expect.Equal(t, []any{k.Speed, k.Gold, k.Cooldown, k.Facing, k.Bytes, k.Bag, k.Quest.Title, *k.Quest.Next, k.Threat[crates[1]], k.friendAtInit, k.Hold.Get()},
		[]any{float32(0.1), uint64(math.MaxUint64), 1500 * time.Millisecond, mgl32.QuatIdent(), []byte{0, 255}, map[string]int{"a": 1, "b": 2}, `Find "it"`, quest{}, math.Inf(1), "Crate", cargo{[]string{"nails"}, hero.Entity()}})
	expect.Equal(t, []bool{k.Quest.Giver == eye, k.Friend == crates[1], k.Entity == crates[0].Entity(), k.Hitbox == crates[0].GetCollider(), k.Gun == &guns[1].weapon, k.Any == facade.Component(eye.GetLight()), k.Rules == hard},
		[]bool{true, true, true, true, true, true, true})
	expect.Equal(t, []any{guns[1].Ammo, guns[1].IsEnabled(), eye.IsActive(), eye.GetLight().GetRange(), crates[1].GetLayerIndex(), crates[1].GetAlpha(), hero.GetType(), hero.IsKeptAcrossScenes(), s.World().Len()},
		[]any{7, false, false, float32(5), 3, float32(0.5), facade.ObjectType(2), true, 6})
	material := crates[0].GetMeshRenderer().GetMaterial()
	expect.Same(t, crates[1].GetMeshRenderer().GetMaterial(), material)
	expect.Equal(t, []any{material.AlphaMode, material.ColorMap.Texture.Sampler().WrapU, material.Shader.Surface, crates[1].GetMeshRenderer().GetMesh() == asset.Sphere()}, []any{asset.Mask, asset.Clamp, "// a\n// b", true})
	expect.Equal(t, []any{crates[0].GetRigidbody().GetLocks(), crates[0].GetRigidbody().GetVelocity(), crates[0].GetCollider().GetSize(), hero.GetCharacterController().GetStepHeight()},
		[]any{physics.AllRotation, alongX, mgl32.Vec3{1, 2, 3}, float32(0.3)})
	expect.Equal(t, []any{hero.GetAnimationStateMachine().GetState(), hero.GetAnimator().GetClip().Name, hero.GetAnimator().GetTime(), hero.GetModelRenderer().IsNodeVisible("Badge")},
		[]any{facade.AnimationRun, "Run", float32(0.02), false})
	expect.Equal(t, []any{s.Environment().Sky.Light, s.Physics().LayersInteract(1, 3), hero.GetAnimator().GetBone("Hand").GetChildren()[0].GetGameObject() == eye}, []any{float32(0.4), false, true})
	s.Advance(time.Second)
	expect.Equal(t, crates[0].IsDestroyed(), true)
}

func TestLoadedSceneGoesOnAsTheSavedOneDoes(t *testing.T) {
	first := furnished(t)
	second := savingScene()
	file := filepath.Join(t.TempDir(), "save.json")
	expect.NoError(t, first.SaveFile(file))
	expect.NoError(t, second.LoadFile(file))
	// Not in between, as physics keeps more digits of the flying crate's position than a file does.
	for range 2 {
		expect.Equal(t, saved(t, second), saved(t, first))
		first.Advance(1500 * time.Millisecond)
		second.Advance(1500 * time.Millisecond)
	}
}

func TestSaveRefusesByNameWhatItCannotWrite(t *testing.T) {
	type secret struct{ code int }
	type hooks struct{ Call func() }
	shared := &quest{}
	mesh := new(*asset.Cube())
	for cause, spoil := range map[string]func(*facade.GameObject){
		`WithScript[*facade_test.weapon]("weapon")`: func(o *facade.GameObject) { o.AddComponent(&weapon{}) },
		"WithData[int]":                      func(o *facade.GameObject) { facade.Data[int](o).Set(1) },
		"Secret.code: it is unexported":      func(o *facade.GameObject) { facade.Data[secret](o).Set(secret{1}) },
		"Hooks.Call: a func() cannot":        func(o *facade.GameObject) { facade.Data[hooks](o).Set(hooks{func() {}}) },
		"MeshRenderer.Mesh: the *asset.Mesh": func(o *facade.GameObject) { o.AddComponent(facade.NewMeshRenderer(mesh, nil)) },
		"WithLibrary":                        func(o *facade.GameObject) { o.AddComponent(facade.NewModelRenderer(&asset.Model{Path: "gone.glb"})) },
		"Keeper.Quest: something else holds or points": func(o *facade.GameObject) {
			o.AddComponent(&keeper{Quest: shared})
			o.AddComponent(&keeper{Quest: shared})
		},
		"another scene": func(o *facade.GameObject) { o.AddComponent(&keeper{Friend: facade.NewScene().NewGameObject("x")}) },
		"not UTF-8":     func(o *facade.GameObject) { o.AddComponent(&keeper{Bag: map[string]int{"\xff": 1}}) },
		"Unsaved": func(o *facade.GameObject) {
			ghost := o.Scene().NewGameObject("ghost")
			facade.Data[facade.Unsaved](ghost).Set(facade.Unsaved{})
			o.AddComponent(&keeper{Friend: ghost})
		},
	} {
		s := savingScene(facade.WithData[secret]("Secret"), facade.WithData[hooks]("Hooks"))
		file := filepath.Join(t.TempDir(), "save.json")
		expect.NoError(t, s.SaveFile(file))
		before := saved(t, s)
		spoil(s.NewGameObject("culprit"))
		expect.Error(t, s.SaveFile(file), `"culprit"`, cause)
		after, _ := os.ReadFile(file)
		expect.Equal(t, string(after), before)
	}
}

package facade_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/testmodel"
	"github.com/facet/facet/render"
)

var armModel = testmodel.Loader(asset.NewLibrary(testmodel.Files()).Model)

func TestLoadedModelRunsOnRequestWithASwordInItsHand(t *testing.T) {
	file := filepath.Join(t.TempDir(), "Hero.GLTF")
	expect.NoError(t, os.WriteFile(file, testmodel.File(), 0o666))
	s := newStage(t)
	hero, err := s.LoadModel(file, facade.NewTransform(mgl32.Vec3{5, 0, 0}))
	expect.NoError(t, err)
	expect.Equal(t, hero.GetName(), "Hero")
	expect.Same(t, hero.GetRenderer(), facade.Renderer(hero.GetModelRenderer()))

	hand := hero.GetAnimator().GetBone("Hand")
	sword := s.NewGameObject("Sword").GetTransform()
	expect.NoError(t, sword.SetParentLocal(hand))
	expectVector(t, sword.GetPosition(), mgl32.Vec3{5, 2, 0})
	expect.Same(t, hero.GetAnimator().GetBone("Hand"), hand)

	expect.Equal(t, hero.GetAnimationStateMachine().RequestStateChange(facade.AnimationRun), true)
	expect.Equal(t, hero.GetAnimator().GetClip().Name, "Run")
	s.Advance(1500 * time.Millisecond)
	expectVector(t, sword.GetPosition(), mgl32.Vec3{5 - 0.70711, 1.70711, 0})

	_, err = s.LoadModel(file + "x")
	expect.Error(t, err, "Hero.GLTFx")
}

func TestUnknownNamesListTheKnownOnes(t *testing.T) {
	hero := newStage(t).NewModelObject("hero", armModel())
	expect.Panic(t, func() { hero.GetAnimator().GetBone("hand") }, "hero", `did you mean "Hand"`, `"Elbow"`)
	expect.Panic(t, func() { hero.GetModelRenderer().SetMorphWeight("Tall", 1) }, "hero", `"Wide"`)
	expect.Panic(t, func() { hero.GetAnimationStateMachine().RequestStateChange(facade.AnimationJump) }, "hero", "Jump", "[Idle Walk Run Attack Death]")
	expect.Error(t, hero.GetAnimator().Play(facade.Motion{Clip: "Fly"}), `"Attack"`)
	expect.Panic(t, func() { hero.AddComponent(&facade.Animator{}) }, "New function")
}

type swordsman struct {
	facade.MonoBehaviour
	notes *probe
}

func (s *swordsman) Update()                      { s.notes.Update() }
func (s *swordsman) OnAnimationEvent(name string) { s.notes.hook(name) }
func (s *swordsman) LateUpdate()                  { s.notes.hook("Late") }

func newSwordsman(s *stage) (*facade.GameObject, *probe) {
	notes := s.probe("a")
	states, err := facade.NewAnimationStates(armModel(),
		facade.AnimationState{Type: facade.AnimationIdle, Clip: "Idle", Loop: true, OnEnter: func(*facade.GameObject) { notes.hook("Idle") }},
		facade.AnimationState{
			Type: facade.AnimationCustom, Clip: "Attack", Speed: 2, Next: facade.AnimationIdle, Events: []facade.ClipEvent{{Time: 0.25, Name: "Hit"}},
			OnExit: func(o *facade.GameObject) { notes.hook("Left:" + o.GetName()) },
		})
	expect.NoError(s.t, err)
	return s.NewGameObject("hero", facade.NewAnimationStateMachine(states), &swordsman{notes: notes}), notes
}

func TestEventsAndCallbacksComeBetweenUpdateAndLateUpdate(t *testing.T) {
	s := newStage(t)
	hero, notes := newSwordsman(s)
	expect.Same(t, hero.GetRenderer(), facade.Renderer(hero.GetAnimator()))
	s.tick()
	s.saw("a.Update a.Idle a.Late")
	hero.GetAnimationStateMachine().RequestStateChange(facade.AnimationCustom)
	s.Step(300 * time.Millisecond)
	s.saw("a.Update a.Hit a.Left:hero a.Idle a.Late")

	notes.on["Hit"] = hero.Destroy
	hero.GetAnimationStateMachine().RequestStateChange(facade.AnimationCustom)
	s.Step(300 * time.Millisecond)
	s.saw("a.Update a.Hit")
}

func TestPanicInAStateCallbackNamesTheObjectAndTheState(t *testing.T) {
	s := newStage(t)
	hero, notes := newSwordsman(s)
	notes.on["Idle"] = func() { panic("ouch") }
	expect.Panic(t, s.tick, "OnEnter", "Idle", `"hero"`, "ouch")
	s.Step(frame)
	expect.Near(t, []float32{hero.GetAnimator().GetTime()}, []float32{0.02}, 1e-6)
}

func TestRendererSettingsReachTheDrawList(t *testing.T) {
	s := newStage(t)
	s.NewGameObject("eye", facade.NewCamera(), facade.NewLight(), facade.NewTransform(mgl32.Vec3{0, 0, 9}))
	r := s.NewModelObject("hero", armModel()).GetModelRenderer()
	r.SetNodeVisible("Badge", false)
	r.SetMorphWeight("Wide", 0.25)
	r.SetColor(mgl32.Vec3{1, 0, 0})
	r.SetCastShadows(false)
	view := render.NewBuilder(s.World()).Build(64, 64, render.Quality{Cascades: 1}).Views[0]
	block := view.Blocks[0]
	expect.Equal(t, []int{len(block.Instances), len(view.Cascades[0].Blocks)}, []int{1, 0})
	expect.Equal(t, block.Instances[0].Tint, mgl32.Vec4{1, 0, 0, 1})
	expect.Equal(t, block.Batches[0].Poses.Morphs[0], mgl32.Vec2{0, 0.25})
	r.SetNodeVisible("Badge", true)
	expect.Equal(t, r.IsNodeVisible("Badge"), true)
}

func TestClipEventOfANewObjectWaitsForItsStart(t *testing.T) {
	s := newStage(t)
	_, spawner := s.object("spawner")
	spawner.on["Update"] = func() {
		hero, _ := newSwordsman(s)
		hero.GetAnimationStateMachine().RequestStateChange(facade.AnimationCustom)
		spawner.SetEnabled(false)
	}
	s.Step(130 * time.Millisecond)
	s.log = nil
	s.tick()
	s.saw("a.Hit a.Update a.Late")
}

func TestABoneKeepsItsNameWhenTheModelIsReplaced(t *testing.T) {
	s := newStage(t)
	hero := s.NewGameObject("hero", facade.NewAnimator(armModel()))
	hand := hero.GetAnimator().GetBone("Hand")
	swapped := strings.NewReplacer(`"Hand"`, `"Elbow"`, `"Elbow"`, `"Hand"`).Replace(string(testmodel.File()))
	model, err := asset.NewLibrary(fstest.MapFS{"a.gltf": {Data: []byte(swapped)}}).Model("a.gltf")
	expect.NoError(t, err)
	hero.AddComponent(facade.NewAnimator(model))
	s.tick()
	expectVector(t, hand.GetPosition(), mgl32.Vec3{0, 1, 0})
	expect.Same(t, hero.GetAnimator().GetBone("Hand"), hand)
}

func TestClipsPlayedByHandEachGetTheirTurnAndTheStateIsNotEnteredAgain(t *testing.T) {
	for _, loop := range []bool{false, true} {
		s := newStage(t)
		hero, _ := newSwordsman(s)
		clipAfterRequest := func() string {
			hero.GetAnimationStateMachine().RequestStateChange(facade.AnimationIdle)
			return hero.GetAnimator().GetClip().Name
		}
		for _, clip := range []string{"Run", "Death"} {
			expect.NoError(t, hero.GetAnimator().Play(facade.Motion{Clip: clip, Loop: loop}))
			expect.Equal(t, clipAfterRequest(), clip)
			s.Advance(1100 * time.Millisecond)
		}
		s.settle()
		expect.Equal(t, clipAfterRequest(), "Idle")
		s.saw("")
	}
}

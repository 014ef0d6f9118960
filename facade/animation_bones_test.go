package facade_test

import (
	"bytes"
	"math"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/samples"
	"github.com/facet/facet/internal/testutil/testmodel"
	"github.com/facet/facet/render"
	"github.com/facet/facet/systems"
)

var aboutZ = mgl32.Vec3{0, 0, 1}

// poser calls a function in LateUpdate.
type poser struct {
	facade.MonoBehaviour
	pose func()
}

func (p *poser) LateUpdate() { p.pose() }

// editedArm loads the arm with some of its file's text replaced.
func editedArm(t *testing.T, replacements ...string) *asset.Model {
	text := strings.NewReplacer(replacements...).Replace(string(testmodel.File()))
	model, err := asset.NewLibrary(fstest.MapFS{"edited.gltf": {Data: []byte(text)}}).Model("edited.gltf")
	expect.NoError(t, err)
	return model
}

// drawnTip returns a function that gives where the draw list has the tip of a scene's one arm, in the model's space.
func drawnTip(s *facade.Scene) func() mgl32.Vec3 {
	s.NewGameObject("eye", facade.NewCamera(), facade.NewTransform(mgl32.Vec3{0, 0, 30}))
	builder := render.NewBuilder(s.World())
	return func() mgl32.Vec3 {
		for _, batch := range builder.Build(64, 64, render.Quality{}).Views[0].Blocks[0].Batches {
			if batch.Skinned {
				return batch.Poses.Joints[len(batch.Poses.Joints)-1].Mul4x1(mgl32.Vec4{0, 2, 0, 1})
			}
		}
		return mgl32.Vec3{}
	}
}

func TestTurningAnAnimatedBoneLastsForTheFrame(t *testing.T) {
	s := newStage(t)
	tip := drawnTip(s.Scene)
	script := &poser{}
	a := s.NewGameObject("hero", facade.NewAnimator(armModel()), script).GetAnimator()
	expect.NoError(t, a.Play(facade.Motion{Clip: "Death"}))
	hand := a.GetBone("Hand")
	script.pose = func() {
		a.GetBone("Shoulder").Rotate(aboutZ, math.Pi/2)
		a.GetBone("Elbow").Rotate(aboutZ, math.Pi/2)
	}
	s.Advance(2 * time.Second)
	expectVector(t, hand.GetPosition(), mgl32.Vec3{-1, -1, 0})
	expectVector(t, tip(), mgl32.Vec3{-1, -1, 0})
	expect.NoAllocations(t, 5, func() { s.Step(frame) })

	script.pose = func() {}
	s.tick()
	expectVector(t, hand.GetPosition(), mgl32.Vec3{0, 2, 0})
	expectVector(t, tip(), mgl32.Vec3{0, 2, 0})
}

func TestABoneWithNoClipStaysAsItWasPutEverywhere(t *testing.T) {
	library := facade.WithLibrary(asset.NewLibrary(testmodel.Files()))
	s := facade.NewScene(library)
	tip := drawnTip(s)
	door := s.NewGameObject("door", facade.NewModelRenderer(armModel()))
	hinge := door.GetModelRenderer().GetBone("Elbow")
	for range 2 {
		hinge.Rotate(aboutZ, math.Pi/4)
		s.Advance(100 * time.Millisecond)
	}
	open := mgl32.Vec3{-1, 1, 0}
	expectVector(t, tip(), open)

	var file bytes.Buffer
	expect.NoError(t, s.Save(&file))
	loaded := facade.NewScene(library)
	expect.NoError(t, loaded.Load(&file))
	loaded.Step(frame)
	expectVector(t, drawnTip(loaded)(), open)

	var snapshot systems.Snapshot
	expect.NoError(t, s.Engine().Snapshot(&snapshot))
	hinge.SetLocalRotation(mgl32.QuatIdent())
	s.Step(frame)
	expectVector(t, tip(), mgl32.Vec3{0, 2, 0})
	expect.NoError(t, s.Engine().Restore(&snapshot))
	expectVector(t, tip(), open)

	for _, scale := range []float32{0, 1} {
		hinge.SetLocalScale(mgl32.Vec3{scale, scale, scale})
		s.Step(frame)
		expectVector(t, tip(), mgl32.Vec3{-scale, 1, 0})
	}

	twin := s.Instantiate(facade.PrefabOf(door), facade.Placement{})
	expectVector(t, twin.GetAnimator().GetBone("Hand").GetPosition(), open)
	twin.Destroy()
	hinge.GetGameObject().Destroy()
	s.Advance(100 * time.Millisecond)
	expectVector(t, tip(), mgl32.Vec3{0, 2, 0})
}

func TestLookAtAndReach(t *testing.T) {
	s := newStage(t)
	origin := mgl32.Vec3{5, 0, 0}
	hero := s.NewGameObject("hero", facade.NewAnimator(armModel().Turned()), facade.NewTransform(origin))
	hero.GetTransform().SetLocalScale(mgl32.Vec3{2, 2, 2})
	hero.GetTransform().SetEulerAngles(mgl32.Vec3{0, 1, 0})
	a := hero.GetAnimator()
	expectBone := func(name string, x, y, z float32) {
		t.Helper()
		expectVector(t, a.GetBone(name).GetPosition().Sub(origin), mgl32.Vec3{x, y, z})
	}
	up := mgl32.Vec3{0, 1, 0}
	a.LookAt("Elbow", up, mgl32.Vec3{9, 2, 0}, 1)
	expectBone("Hand", 2, 2, 0)
	s.tick()
	a.LookAt("Elbow", up, mgl32.Vec3{9, 2, 0}, 0.5)
	expectBone("Hand", math.Sqrt2, 2+math.Sqrt2, 0)

	reach := func(x, y, z float32) {
		a.Reach("Shoulder", "Elbow", "Hand", origin.Add(mgl32.Vec3{x, y, z}), mgl32.Vec3{5, 0, 9}, 1)
	}
	reach(2, 0, 0)
	expectBone("Hand", 2, 0, 0)
	expectBone("Elbow", 1, 0, float32(math.Sqrt(3)))
	reach(0, -50, 0)
	expectBone("Hand", 0, -4, 0)
	expect.NoAllocations(t, 5, func() { reach(1, 1, 1) })
	s.tick()
	expectBone("Hand", 0, 4, 0)

	expect.Panic(t, func() { a.Reach("Elbow", "Shoulder", "Hand", up, up, 1) }, "hero", `"Shoulder" does not hang from "Elbow"`)
	expect.Panic(t, func() { a.LookAt("Elbow", mgl32.Vec3{}, up, 1) }, "axis")
	expect.Panic(t, func() { a.LookAt("Elbow", up, up, 2) }, "0 to 1")
}

func TestSocketLeavesOutTheBonesScale(t *testing.T) {
	s := newStage(t)
	a := s.NewModelObject("hero", armModel()).GetAnimator()
	socket := a.GetSocket("Badge")
	s.Advance(500 * time.Millisecond)
	expectVector(t, socket.GetPosition(), mgl32.Vec3{-0.5, 0, 0})
	expectVector(t, socket.GetLocalScale(), mgl32.Vec3{1, 1, 1})
	expectVector(t, a.GetBone("Badge").GetLocalScale(), mgl32.Vec3{0.5, 0.1, 1})
	expect.Same(t, a.GetSocket("Badge"), socket)
}

func TestRagdollFallsIsSavedAndBlendsBack(t *testing.T) {
	for file, scale := range map[string]float32{"KayKitKnight/Knight.glb": 1, "Fox/glTF-Binary/Fox.glb": 0.01} {
		s := facade.NewScene()
		s.NewGameObject("ground", facade.NewTransform(mgl32.Vec3{0, -0.5, 0}), facade.NewBoxCollider(mgl32.Vec3{50, 1, 50}))
		hero, err := s.LoadModel(samples.Path(t, file), facade.NewTransform(mgl32.Vec3{0, 1, 0}))
		expect.NoError(t, err)
		hero.GetTransform().SetLocalScale(mgl32.Vec3{scale, scale, scale})
		a := hero.GetAnimator()
		a.StartRagdoll(facade.Ragdoll{Velocity: mgl32.Vec3{3, 0, 0}})
		expect.Between(t, len(a.GetLimbs()), 8, 24)
		expect.Panic(t, func() { a.StartRagdoll(facade.Ragdoll{}) }, "StopRagdoll")
		s.Advance(300 * time.Millisecond)

		var saved bytes.Buffer
		expect.NoError(t, s.Save(&saved))
		s = facade.NewScene()
		expect.NoError(t, s.Load(&saved))
		a = s.Find(hero.GetName()).GetAnimator()
		s.Advance(4 * time.Second)
		lying := map[*facade.Transform]mgl32.Vec3{}
		for _, limb := range a.GetLimbs() {
			bone := a.GetBone(limb.GetName())
			lying[bone] = bone.GetPosition()
			expect.Less(t, lying[bone].Sub(limb.GetTransform().GetPosition()).Len(), 1e-3)
			expect.Between(t, lying[bone].Y(), -0.05, 0.8)
			expect.Between(t, lying[bone].X(), 0.3, 5)
		}

		a.StopRagdoll(mgl32.Vec3{2, 0, 0}, 0.5)
		expect.Equal(t, len(a.GetLimbs()), 0)
		s.Step(time.Millisecond)
		for bone, was := range lying {
			expect.Less(t, bone.GetPosition().Sub(was).Len(), 0.02)
		}
		s.Advance(time.Second)
		fresh := s.NewModelObject("fresh", a.GetModel()).GetAnimator()
		fresh.SetTime(a.GetTime())
		for bone := range lying {
			want := fresh.GetBone(bone.GetGameObject().GetName()).GetLocalPosition()
			expect.Less(t, bone.GetLocalPosition().Sub(want).Len(), 1e-3)
		}
	}
}

func TestRagdollOfNamedBones(t *testing.T) {
	s := newStage(t)
	a := s.NewModelObject("hero", armModel()).GetAnimator()
	expect.Panic(t, func() { a.StartRagdoll(facade.Ragdoll{Bones: []string{"Knee"}}) }, `"Elbow"`)
	expect.Panic(t, func() { a.StopRagdoll(mgl32.Vec3{}, 1) }, "StartRagdoll")
	hand := a.GetBone("Hand")
	a.StartRagdoll(facade.Ragdoll{Bones: []string{"Elbow"}, Mass: 3})
	limb := a.GetLimbs()[0]
	expect.Within(t, limb.GetRigidbody().GetMass(), 3, 1e-5)
	s.Advance(500 * time.Millisecond)
	expect.Between(t, hand.GetPosition().Y(), 0.6, 0.9)
	expectVector(t, a.GetBone("Shoulder").GetPosition(), mgl32.Vec3{})

	limb.Destroy()
	s.Advance(200 * time.Millisecond)
	expectVector(t, hand.GetPosition(), mgl32.Vec3{0.7, 2, 0})
}

func TestDerivedModelsAndLayeredStatesPlayTheSameAfterALoad(t *testing.T) {
	// The other file has its nodes under other numbers, and its Run turns the one called Shoulder.
	other := editedArm(t, `"Shoulder"`, `"Elbow"`, `"Elbow"`, `"Shoulder"`)
	model, err := armModel().WithClip("Swing", other, "Run")
	expect.NoError(t, err)
	model, err = model.WithClipRange("Lunge", "Attack", 0.25, 0.375)
	expect.NoError(t, err)
	model = model.Turned()
	expectVector(t, model.Bounds().Center, mgl32.Vec3{0.45, 1, 0})
	expectVector(t, model.Bounds().HalfSize, mgl32.Vec3{0.65, 1, 0})
	states, err := facade.NewAnimationStates(model,
		facade.AnimationState{Type: facade.AnimationIdle, Blend: []facade.BlendClip{{Clip: "Lunge"}, {Clip: "Death", X: 1}}},
		facade.AnimationState{Type: facade.AnimationAttack, Clip: "Swing", Layer: 2, Additive: true, Mask: []string{"Shoulder"}, Fade: 0.5, Final: true})
	expect.NoError(t, err)

	library := facade.WithLibrary(asset.NewLibrary(testmodel.Files()))
	s := facade.NewScene(library)
	hero := s.NewModelObject("hero", model, facade.NewAnimationStateMachine(states))
	expectVector(t, hero.GetAnimator().GetBone("Hand").GetPosition(), mgl32.Vec3{-4, 2, 0})
	hero.GetAnimator().SetBlend(0, 0.5, 0)
	machine := hero.GetAnimationStateMachine()
	expect.Equal(t, []bool{machine.CanChangeState(facade.AnimationAttack), machine.IsInState(facade.AnimationAttack)}, []bool{true, false})
	for range 6 {
		machine.ForceStateChange(facade.AnimationAttack)
		s.Step(frame)
	}
	expect.Equal(t, []bool{machine.CanChangeState(facade.AnimationIdle), machine.IsInState(facade.AnimationAttack)}, []bool{false, true})

	var file bytes.Buffer
	expect.NoError(t, s.Save(&file))
	loaded := facade.NewScene(library)
	expect.NoError(t, loaded.Load(&file))
	hand := func(s *facade.Scene) mgl32.Vec3 { return s.Find("hero").GetAnimator().GetBone("Hand").GetPosition() }
	for range 2 {
		s.Step(240 * time.Millisecond)
		loaded.Step(240 * time.Millisecond)
		expectVector(t, hand(loaded), hand(s))
	}
	loaded.Step(20*time.Millisecond - frame)
	expectVector(t, hand(loaded), mgl32.Vec3{-3 + math.Sqrt2, math.Sqrt2, 0})
}

func TestBadClipsFromOtherFilesAreRefused(t *testing.T) {
	_, err := armModel().WithClip("Swing", editedArm(t, `"Elbow"`, `"Knee"`), "Run")
	expect.Error(t, err, `"Knee"`, `"Shoulder" "Elbow" "Hand"`)
	_, err = armModel().WithClip("Idle", armModel(), "Run")
	expect.Error(t, err, `"Idle"`, "taken")
	_, err = armModel().WithClipRange("Late", "Attack", 0.25, 0.75)
	expect.Error(t, err, "0 to 0.5 s")
}

func TestEulerAngles(t *testing.T) {
	s := newStage(t)
	parent := s.NewGameObject("parent").GetTransform()
	child := s.NewGameObject("child").GetTransform()
	expect.NoError(t, child.SetParentLocal(parent))
	parent.SetEulerAngles(mgl32.Vec3{0, math.Pi / 2, 0})
	child.SetLocalEulerAngles(mgl32.Vec3{math.Pi / 6, 0, 1})
	expectVector(t, child.GetLook(), mgl32.Vec3{-0.86603, 0.5, 0})
	expectVector(t, child.GetLocalEulerAngles(), mgl32.Vec3{math.Pi / 6, 0, 1})
	for _, angles := range []mgl32.Vec3{{0.3, -2.5, 3}, {-1.5, 1, -1}, {math.Pi / 2, 1, 0}, {-math.Pi / 2, -2, 0}} {
		child.SetEulerAngles(angles)
		expectVector(t, child.GetEulerAngles(), angles)
	}
	expect.Panic(t, func() { child.SetEulerAngles(mgl32.Vec3{float32(math.NaN())}) }, "SetEulerAngles")
}

func TestSaveHoldsABoneThatHasOnlyJustBeenTurned(t *testing.T) {
	library := facade.WithLibrary(asset.NewLibrary(testmodel.Files()))
	s := facade.NewScene(library)
	door := s.NewGameObject("door", facade.NewModelRenderer(armModel()))
	for _, want := range []mgl32.Vec3{{-1, 1, 0}, {0, 0, 0}} {
		door.GetModelRenderer().GetBone("Elbow").Rotate(aboutZ, math.Pi/2)
		hash := s.Engine().Hash()
		var file bytes.Buffer
		expect.NoError(t, s.Save(&file))
		expect.Equal(t, s.Engine().Hash(), hash)

		loaded := facade.NewScene(library)
		expect.NoError(t, loaded.Load(&file))
		loaded.Step(frame)
		expectVector(t, drawnTip(loaded)(), want)
	}
}

func TestALoadedDoorIsOpenAndCanBeTurnedBeforeTheFirstStep(t *testing.T) {
	library := facade.WithLibrary(asset.NewLibrary(testmodel.Files()))
	s := facade.NewScene(library)
	door := s.NewGameObject("door", facade.NewModelRenderer(armModel()))
	door.GetModelRenderer().GetBone("Elbow").Rotate(aboutZ, math.Pi/2)
	s.Step(frame)
	var file bytes.Buffer
	expect.NoError(t, s.Save(&file))

	loaded := facade.NewScene(library)
	expect.NoError(t, loaded.Load(&file))
	tip := drawnTip(loaded)
	expectVector(t, tip(), mgl32.Vec3{-1, 1, 0})
	loaded.Find("Elbow").GetTransform().Rotate(aboutZ, math.Pi/2)
	loaded.Step(frame)
	expectVector(t, tip(), mgl32.Vec3{0, 0, 0})
}

package reload_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/assetfile"
	"github.com/facet/facet/internal/testutil/expect"
)

// These edits put a clip before the arm's others, and a bone before the elbow, so that every index changes.
var (
	addedClip = []string{`"animations": [`, `"animations": [
		{"name": "Wave", "samplers": [{"input": 7, "output": 8}], "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}]},`}
	addedBone = []string{`"children": [1, 3]`, `"children": [5, 1, 3]`, `"skin": 0}]`, `"skin": 0}, {"name": "Pad"}]`}
)

func TestAnAnimatorGoesOnInTheClipOfTheSameName(t *testing.T) {
	bothWays(t, func(p *project) {
		old := p.model("arm.gltf", arm())
		o := p.scene.NewModelObject("Arm", old)
		o.GetAnimationStateMachine().ForceStateChange(facade.AnimationRun)
		o.GetModelRenderer().SetNodeVisible("Badge", false)
		o.GetModelRenderer().SetMorphWeight("Wide", 0.5)
		hand := o.GetAnimator().GetBone("Hand")
		p.scene.Advance(25 * frame)
		time := o.GetAnimator().GetTime()
		reach := hand.GetPosition()

		longer := edited(arm(addedClip...), append(addedBone, `"Hand", "translation": [0, 1, 0]`, `"Hand", "translation": [0, 1, 3]`)...)
		p.mustReload("arm.gltf", longer)
		model := p.model("arm.gltf", nil)
		expect.NotEqual(p, model, old)
		expect.Same(p, o.GetAnimator().GetModel(), model)
		expect.Same(p, o.GetModelRenderer().GetModel(), model)
		expect.Same(p, o.GetAnimationStateMachine().GetStates().Model(), model)
		expect.Equal(p, o.GetAnimationStateMachine().GetState(), facade.AnimationRun)
		expect.Equal(p, o.GetAnimator().GetClip().Name, "Run")
		expect.Equal(p, o.GetAnimator().GetTime(), time)
		expect.Equal(p, o.GetModelRenderer().IsNodeVisible("Badge"), false)
		expect.Equal(p, o.GetModelRenderer().IsNodeVisible("Hand"), true)
		weight, _ := o.GetModelRenderer().GetMorphWeight("Wide")
		expect.Equal(p, weight, 0.5)

		p.scene.Step(0)
		now := hand.GetPosition()
		expect.Near(p, now[:], []float32{reach[0], reach[1], 3}, 1e-4)
		p.scene.Step(frame)
		expect.Within(p, o.GetAnimator().GetTime(), time+0.02, 1e-4)
		o.GetModelRenderer().SetModel(old)
		p.mustSave()
	})
}

func TestAModelThatCannotStandInIsRefusedWhole(t *testing.T) {
	bothWays(t, func(p *project) {
		old := p.model("arm.gltf", arm())
		still := p.scene.NewGameObject("Still", facade.NewModelRenderer(old))
		moving := p.scene.NewGameObject("Moving", facade.NewAnimator(old))
		expect.NoError(p, moving.GetAnimator().Play(facade.Motion{Clip: "Run", Loop: true}))
		moving.GetAnimator().GetBone("Hand")
		p.scene.Step(frame)
		hash := p.scene.World().Hash()

		metal := []string{`"metallicFactor": 0`, `"metallicFactor": 1`}
		expect.Error(p, p.reload("arm.gltf", edited(arm(metal...), `"Run"`, `"Trot"`)), "arm.gltf", `"Moving"`, `no clip "Run"`)
		expect.Error(p, p.reload("arm.gltf", edited(arm(metal...), `"Hand"`, `"Paw"`)), "arm.gltf", `no bone "Hand"`)
		expect.Error(p, p.reload("arm.gltf", arm()[:300]), "arm.gltf")
		expect.Same(p, still.GetModelRenderer().GetModel(), old)
		expect.Same(p, p.model("arm.gltf", nil), old)
		expect.Equal(p, old.Parts[0].Material.Metallic, 0)
		expect.Equal(p, p.scene.World().Hash(), hash)
		p.mustSave()

		p.mustReload("arm.gltf", edited(arm(metal...), `"Attack"`, `"Punch"`))
		expect.Equal(p, still.GetModelRenderer().GetModel().Parts[0].Material.Metallic, 1)
	})
}

func TestAModelFollowsItsBuffersAndImages(t *testing.T) {
	bothWays(t, func(p *project) {
		o := p.scene.NewModelObject("Floor", p.floor())
		o.AddComponent(facade.NewModelCollider(o.GetModelRenderer().GetModel()))
		shown := func() *asset.Texture { return o.GetModelRenderer().GetModel().Parts[0].Material.ColorMap.Texture }
		p.scene.Step(frame)
		expect.Equal(p, p.groundHeight(), "1.0")
		p.mustReload("floor.bin", floorAt(2))
		expect.Equal(p, p.groundHeight(), "2.0")
		p.mustReload("floor.png", pngOf(green))
		expect.Equal(p, colorOf(shown()), green)

		// A triangle with no area loads, but is no collider.
		expect.Error(p, p.reload("floor.bin", make([]byte, 36)), `"Floor"`, "no triangles")
		p.scene.Step(frame)
		expect.Equal(p, p.groundHeight(), "2.0")
		p.mustReload("floor.bin", floorAt(3))

		expect.Error(p, p.reload("floor.gltf", edited(floorFile, "floor.png", "later.png")), "later.png")
		p.mustReload("later.png", pngOf(blue))
		expect.Equal(p, colorOf(shown()), blue)
		p.mustSave()
	})
}

func TestALevelsObjectsGetTheNewMeshes(t *testing.T) {
	bothWays(t, func(p *project) {
		p.scene.NewLevelObject("Level", p.floor(), facade.LevelOptions{})
		piece := p.scene.Find("Floor")
		mesh := piece.GetMeshRenderer().GetMesh()
		piece.AddComponent(facade.NewMeshCollider(mesh))
		far := p.scene.NewGameObject("Far", facade.NewLODGroup(facade.LODLevel{Mesh: mesh}))

		p.mustReload("floor.bin", floorAt(4))
		mesh = p.model("floor.gltf", nil).Parts[0].Mesh
		expect.Same(p, piece.GetMeshRenderer().GetMesh(), mesh)
		expect.Same(p, far.GetLODGroup().GetLevels()[0].Mesh, mesh)
		expect.Equal(p, p.groundHeight(), "4.0")
		expect.Error(p, p.reload("floor.gltf", edited(floorFile, `"Floor"`, `"Roof"`)), `no mesh "Floor"`)
		p.mustSave()
	})
}

func TestAMaterialKeepsWhatTheGameSetUnlessTheFileChangesIt(t *testing.T) {
	bothWays(t, func(p *project) {
		model := p.floor()
		o := p.scene.NewModelObject("Floor", model)
		material := model.Parts[0].Material
		material.Metallic = 0.5
		material.Gloss = 0.5
		material.ColorMap.Texture = p.texture("moss.png", pngOf(green))
		copied := &asset.Material{ColorMap: assetfile.OriginOf(model).AsLoaded(material).ColorMap}
		p.scene.NewGameObject("Copy", facade.NewMeshRenderer(asset.Cube(), copied))

		p.mustReload("floor.gltf", edited(floorFile, `"roughnessFactor": 1`, `"roughnessFactor": 0.25`))
		expect.Same(p, o.GetModelRenderer().GetModel().Parts[0].Material, material)
		expect.Equal(p, material.Metallic, 0.5)
		expect.Equal(p, material.Gloss, 0.75)
		expect.Equal(p, colorOf(material.ColorMap.Texture), green)
		p.mustSave()

		p.mustReload("moss.png", pngOf(blue))
		expect.Equal(p, colorOf(material.ColorMap.Texture), blue)
		p.mustReload("floor.png", pngOf(green))
		expect.Equal(p, colorOf(material.ColorMap.Texture), green)
		expect.Equal(p, colorOf(copied.ColorMap.Texture), green)
	})
}

func TestModelsThatShareAnImagePartWhenOneChanges(t *testing.T) {
	p := newProject(t, true)
	first := p.floor()
	p.write("same.png", pngOf(red))
	second := p.model("second.gltf", edited(floorFile, "floor.png", "same.png"))
	expect.Same(t, first.Parts[0].Material.ColorMap.Texture, second.Parts[0].Material.ColorMap.Texture)
	p.scene.NewModelObject("First", first)
	p.scene.NewModelObject("Second", second)
	p.mustReload("floor.png", pngOf(green))
	p.scene.Step(frame)
	expect.Equal(t, colorOf(first.Parts[0].Material.ColorMap.Texture), green)
	expect.Equal(t, colorOf(second.Parts[0].Material.ColorMap.Texture), red)
	p.mustSave()
}

func TestACopyOfAModelIsMadeAgain(t *testing.T) {
	bothWays(t, func(p *project) {
		derived, err := p.model("arm.gltf", arm()).Turned().WithClip("Lunge", p.model("moves.gltf", arm()), "Idle")
		expect.NoError(p, err)
		derived, err = derived.WithClipRange("Start", "Lunge", 0, 0.5)
		expect.NoError(p, err)
		first := p.scene.NewGameObject("First", facade.NewAnimator(derived))
		second := p.scene.NewGameObject("Second", facade.NewAnimator(derived))
		shoulderAtEnd := func() float32 {
			expect.NoError(p, first.GetAnimator().Play(facade.Motion{Clip: "Start"}))
			p.scene.Advance(50 * frame)
			return first.GetAnimator().GetBone("Shoulder").GetPosition()[0]
		}
		expect.Within(p, shoulderAtEnd(), -0.5, 1e-4)

		p.mustReload("moves.gltf", arm(`"input": 6, "output": 8`, `"input": 6, "output": 10`))
		expect.Within(p, shoulderAtEnd(), -4, 1e-4)
		p.mustReload("arm.gltf", edited(arm(addedClip...), addedBone...))
		expect.Within(p, shoulderAtEnd(), -4, 1e-4)
		expect.NoError(p, first.GetAnimator().Play(facade.Motion{Clip: "Wave"}))
		third := p.scene.NewGameObject("Third", facade.NewAnimator(derived))
		expect.Same(p, second.GetAnimator().GetModel(), first.GetAnimator().GetModel())
		expect.Same(p, third.GetAnimator().GetModel(), first.GetAnimator().GetModel())
		expect.NoAllocations(p, 10, func() { p.scene.Step(frame) })
		p.mustSave()
	})
}

func TestOldPointersAreReplacedAsTheyComeBack(t *testing.T) {
	bothWays(t, func(p *project) {
		old := p.model("arm.gltf", arm())
		prefab := facade.NewPrefab(func(s *facade.Scene) *facade.GameObject {
			root := s.NewGameObject("Root")
			expect.NoError(p, s.NewModelObject("Copy", old, &keeper{model: old}).GetTransform().SetParentLocal(root.GetTransform()))
			return root
		})
		early := p.scene.NewModelObject("Early", old)
		var snapshot ecs.Snapshot
		expect.NoError(p, p.scene.World().Snapshot(&snapshot))
		p.mustReload("arm.gltf", arm(addedBone...))
		p.mustReload("arm.gltf", arm(addedClip...))
		model := p.model("arm.gltf", nil)

		expect.NoError(p, p.scene.World().Restore(&snapshot))
		p.scene.Instantiate(prefab, facade.Placement{})
		expect.Same(p, p.scene.Find("Copy").GetAnimator().GetModel(), model)
		expect.Same(p, facade.GetComponent[*keeper](p.scene.Find("Copy")).model, model)
		made := p.scene.NewGameObject("Made", facade.NewModelRenderer(old))
		expect.Same(p, made.GetModelRenderer().GetModel(), model)
		late := p.scene.NewGameObject("Late")
		late.AddComponent(facade.NewAnimator(old))
		p.scene.Step(frame)
		expect.Same(p, late.GetAnimator().GetModel(), model)
		expect.Same(p, early.GetAnimator().GetModel(), model)
		expect.NoAllocations(p, 10, func() { p.scene.Step(frame) })
	})
}

func TestAnObjectThatComesLateAndCannotFollowKeepsTheOldModel(t *testing.T) {
	p := newProject(t, false)
	old := p.model("arm.gltf", arm())
	p.texture("wall.png", pngOf(red))
	p.mustReload("arm.gltf", arm(`"Run"`, `"Trot"`))
	animator := facade.NewAnimator(old)
	expect.NoError(t, animator.Play(facade.Motion{Clip: "Run", Loop: true}))
	p.scene.NewGameObject("Runner", animator)
	other := p.scene.NewGameObject("Other")
	other.AddComponent(facade.NewModelRenderer(old))
	p.scene.Step(frame)
	expect.Same(t, animator.GetModel(), old)
	expect.NotEqual(t, other.GetModelRenderer().GetModel(), old)
	expect.Mentions(t, p.log.String(), `"Runner"`, `no clip "Run"`)
	expect.NoAllocations(t, 10, func() { p.scene.Step(frame) })

	p.mustReload("wall.png", pngOf(green))
	p.mustReload("arm.gltf", arm(addedClip...))
	p.scene.Step(frame)
	expect.Same(t, animator.GetModel(), p.model("arm.gltf", nil))
}

func TestNamedStatesKeepTheirName(t *testing.T) {
	bothWays(t, func(p *project) {
		entered := 0
		idle := facade.AnimationState{Type: facade.AnimationIdle, Clip: "Idle", OnEnter: func(*facade.GameObject) { entered++ }}
		states, err := facade.NewAnimationStates(p.model("arm.gltf", arm()), idle)
		expect.NoError(p, err)
		named := facade.WithAsset("Moves", states)
		p.scene = p.newScene(named)
		p.scene.NewGameObject("Arm", facade.NewAnimationStateMachine(states))
		p.scene.Step(frame)
		p.mustReload("arm.gltf", arm(addedClip...))
		p.scene.Step(frame)
		expect.Equal(p, entered, 1)
		file, _ := p.mustSave(named)
		expect.Mentions(p, file, `"asset": "Moves"`)
	})
}

func TestEachSceneKeepsItsVersionUntilItReloads(t *testing.T) {
	bothWays(t, func(p *project) {
		old := p.floor()
		p.scene.NewModelObject("Floor", old)
		other := p.newScene()
		theirs := other.NewModelObject("Floor", old).GetModelRenderer()
		p.mustReload("floor.bin", floorAt(2))
		other.Step(frame)
		expect.Same(p, theirs.GetModel(), old)
		expect.NoError(p, other.Reload(p.path("floor.bin")))
		expect.Equal(p, theirs.GetModel().Bounds().Center, mgl32.Vec3{0, 2, -0.5})
		expect.Same(p, theirs.GetModel().Parts[0].Material, old.Parts[0].Material)
		p.scene.Step(frame)
		p.mustSave()
	})
}

func TestOnlyAFileInUseIsMissed(t *testing.T) {
	bothWays(t, func(p *project) {
		p.scene.NewModelObject("Floor", p.floor())
		p.model("arm.gltf", arm())
		p.mustReload("notes.txt", []byte("not an asset"))
		for _, name := range []string{"floor.png", "arm.gltf"} {
			expect.NoError(p, os.Remove(filepath.Join(p.folder, name)))
		}
		expect.NoError(p, p.scene.Reload(p.path("arm.gltf")))
		expect.Error(p, p.scene.Reload(p.path("floor.png")), "floor.gltf", "floor.png")
	})
}

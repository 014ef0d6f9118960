package facade_test

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/animation"
)

func hide(o *facade.GameObject) { ecs.Set(o.Scene().World(), o.Entity(), ecs.Inactive{}) }

func isHidden(o *facade.GameObject) bool { return ecs.Has[ecs.Inactive](o.Scene().World(), o.Entity()) }

func TestAnInactiveTagThatWasSetDirectlyHidesOnlyItsObjectInAFileAndInACopy(t *testing.T) {
	k := newKit()
	var parent *facade.Transform
	for _, name := range []string{"Root", "Hidden", "Shown", "Off", "Under"} {
		link := k.NewGameObject(name).GetTransform()
		expect.NoError(t, link.SetParentLocal(parent))
		parent = link
	}
	k.Find("Off").SetActive(false)
	hide(k.Find("Hidden"))

	for _, root := range []*facade.GameObject{k.reopened(t).Find("Root"), k.Instantiate(facade.PrefabOf(k.Find("Root")), facade.Placement{})} {
		var hidden []bool
		for _, link := range facade.GetComponentsInChildren[*facade.Transform](root) {
			hidden = append(hidden, isHidden(link.GetGameObject()))
		}
		expect.Equal(t, hidden, []bool{false, true, false, true, true})
	}
}

// standInACorner adds a character that stands on a floor at y = 0, and has run into a wall at x = 2.
func standInACorner(k kit) {
	k.NewGameObject("Floor", facade.NewBoxCollider(mgl32.Vec3{10, 1, 10}), facade.NewTransform(mgl32.Vec3{0, -0.5, 0}))
	k.NewGameObject("Wall", facade.NewBoxCollider(mgl32.Vec3{2, 9, 9}), facade.NewTransform(mgl32.Vec3{3, 0, 0}))
	hero := k.NewGameObject("Hero", facade.NewTransform(mgl32.Vec3{0, 1, 0}), facade.NewCapsuleCollider(0.4, 1.8), facade.NewCharacterController())
	hero.GetCharacterController().Move(mgl32.Vec3{5, -1, 0})
}

func TestACharacterStaysGroundedAlsoIfItsGroundIsNotSaved(t *testing.T) {
	k := newKit()
	standInACorner(k)
	facade.Data[facade.Unsaved](k.Find("Floor")).Set(facade.Unsaved{})
	hero := k.reopened(t).Find("Hero").GetCharacterController()
	_, hasGround := hero.GetGround()
	expect.Equal(t, []bool{hero.IsGrounded(), hasGround}, []bool{true, false})
	hero.Move(mgl32.Vec3{0, -0.1, 0})
	expect.Equal(t, hero.IsGrounded(), false)
}

// midMotion has all that version 2 of the format added.
func midMotion(t *testing.T) kit {
	k := newKit()
	standInACorner(k)
	k.NewGameObject("Eye", facade.NewCamera(), facade.NewTransform(mgl32.Vec3{0, 0, 9}))
	k.NewGameObject("Grid", facade.NewNavGrid(facade.NavSettings{Size: mgl32.Vec3{6, 4, 6}}))
	k.NewGameObject("Walker", facade.NewNavAgent(), facade.NewTransform(mgl32.Vec3{-2, 0, -2})).GetNavAgent().SetDestination(mgl32.Vec3{-2, 0, 2})
	k.NewGameObject("Radio", facade.NewAudioSource(must(k.library.Sound("tone.ogg")))).GetAudioSource().Play()
	sparks := k.NewGameObject("Sparks", facade.NewParticleSystem(facade.ParticleSettings{Rate: 75, Lifetime: 9}))
	k.Step(frame)
	sparks.GetParticleSystem().Emit(10)

	lift := k.NewGameObject("Lift", facade.NewTransform(mgl32.Vec3{20, 0, 0}), facade.NewRigidbody()).GetRigidbody()
	lift.SetKinematic(true)
	lift.MovePosition(mgl32.Vec3{20, 1, 0})
	lift.MoveRotation(mgl32.QuatRotate(0.5, alongX))
	hide(k.NewGameObject("Hidden"))
	addSwing(k)
	addFighter(t, k)
	addNavModifiers(k)

	model := k.withBorrowedClip()
	model.Parts = model.Parts[1:]
	model.Clips = append(model.Clips, asset.Clip{Name: "Mine", Tracks: []asset.Track{{Times: []float32{0}, Values: []float32{1, 2, 3}}}})
	expect.NoError(t, k.NewModelObject("Arm", model).GetAnimator().Play(facade.Motion{Clip: "Mine"}))
	badge := k.painted().Parts[0]
	badge.Material.Gloss = 0.75
	k.NewGameObject("Badge", facade.NewMeshRenderer(badge.Mesh, badge.Material), &collection{
		Meshes:   must(k.library.HeightMap("hills.png")).Chunks()[1:],
		Textures: []*asset.Texture{badge.Material.ColorMap.Texture},
		Clips:    []*asset.Clip{&k.painted().Clips[1]},
		Fonts:    []*asset.Font{asset.DefaultFont()},
	})
	return k
}

// addSwing adds a hull on a hinge that has yet to take hold, with a second joint that has lost its other side.
func addSwing(k kit) {
	post := k.NewGameObject("Post", placedAt(40, 0, 0), facade.NewModelCollider(k.painted()))
	lost := k.NewGameObject("Lost")
	hinge := facade.NewHingeJoint(post, up, alongZ)
	hinge.SetLimits(-1, 1)
	hinge.SetMotor(2, 500)
	k.NewGameObject("Swing", placedAt(40, 9, 0), facade.NewConvexCollider(asset.Cone()), facade.NewRigidbody(), hinge, facade.NewFixedJoint(lost))
	lost.OnDestroy()
	k.Find("Hero").GetCharacterController().SetPushForce(250)
}

// addNavModifiers adds a mesh that is switched off, so that the walker keeps to the grid, and all that can change one.
func addNavModifiers(k kit) {
	link := facade.NewNavLink(up, alongZ)
	link.SetOneWay(true)
	mesh := facade.NewNavMeshFrom(asset.Plane(), facade.NavSettings{AgentRadius: 0.5})
	k.NewGameObject("Gate", mesh, link, facade.NewNavObstacle(mgl32.Vec3{2, 3, 1}), facade.NewNavArea(mgl32.Vec3{4, 1, 4}, 5)).SetActive(false)
}

func expectMidMotion(t *testing.T, k kit) {
	gate := k.Find("Gate")
	expect.Same(t, gate.GetNavMesh().GetSource(), asset.Plane())
	expect.Equal(t, []float32{gate.GetNavMesh().GetSettings().CellSize, gate.GetNavObstacle().GetSize().Y(), gate.GetNavArea().GetCost()}, []float32{0.2, 3, 5})
	expect.Equal(t, gate.GetNavLink().IsOneWay(), true)
	joints := jointsOf(k.Find("Swing"))
	expect.Same(t, joints[0].GetOther().GetCollider().GetModel(), k.painted())
	expect.Equal(t, []bool{joints[0].IsBroken(), joints[1].IsBroken()}, []bool{false, true})
	expect.Equal(t, k.Find("Hero").GetCharacterController().GetPushForce(), 250)
	ground, _ := k.Find("Hero").GetCharacterController().GetGround()
	obstacle, _ := k.Find("Hero").GetCharacterController().GetObstacle()
	expect.Equal(t, names([]*facade.GameObject{ground.Object, obstacle.Object}), []string{"Floor", "Wall"})
	expect.Near(t, obstacle.Normal[:], []float32{-1, 0, 0}, 1e-4)
	expect.Within(t, k.Find("Walker").GetNavAgent().GetVelocity().Z(), 3.5, 1e-3)
	expect.Equal(t, isHidden(k.Find("Hidden")), true)

	badge := k.painted().Parts[0]
	shelf := facade.GetComponent[*collection](k.Find("Badge"))
	expect.Same(t, k.Find("Badge").GetMeshRenderer().GetMesh(), badge.Mesh)
	expect.Same(t, k.Find("Badge").GetMeshRenderer().GetMaterial(), badge.Material)
	expect.Equal(t, badge.Material.Gloss, 0.75)
	expect.Same(t, shelf.Meshes[0], must(k.library.HeightMap("hills.png")).Chunks()[1])
	expect.Same(t, shelf.Textures[0], badge.Material.ColorMap.Texture)
	expect.Same(t, shelf.Clips[0], &k.painted().Clips[1])
	expect.Same(t, shelf.Fonts[0], asset.DefaultFont())
	expectFighter(t, k)
	arm := k.Find("Arm").GetAnimator()
	expect.Equal(t, []any{len(arm.GetModel().Parts), arm.GetModel().Clips[4].Name}, []any{1, "Punch"})
	expect.Equal(t, arm.GetClip().Tracks[0].Values, []float32{1, 2, 3})

	k.Step(frame)
	lift := k.Find("Lift").GetTransform()
	expect.Equal(t, lift.GetPosition(), mgl32.Vec3{20, 1, 0})
	expect.Within(t, lift.GetRotation().W, mgl32.QuatRotate(0.5, alongX).W, 1e-6)
	expect.Within(t, k.Find("Radio").GetAudioSource().GetTime(), 0.02, 1e-6)
	expect.Within(t, joints[0].GetPosition(), 0.04, 0.005)
	// Ten were asked for, half a particle was left over, and the frame adds one and a half.
	expect.Equal(t, k.Find("Sparks").GetParticleSystem().GetParticleCount(), 12)
}

func TestWhatIsUnderWayGoesOnAfterALoad(t *testing.T) {
	expectMidMotion(t, midMotion(t).reopened(t))
}

func fixture2(t expect.T) string {
	text, err := os.ReadFile("testdata/version2.json")
	expect.NoError(t, err)
	return string(text)
}

// The fixture must open in every later release. Do not edit it: add a new one.
func TestVersion2FileOpensWhole(t *testing.T) {
	k := newKit()
	expect.NoError(t, k.Load(strings.NewReader(fixture2(t))))
	expectMidMotion(t, k)
}

func TestAnAgentPlansAgainIfItsDestinationIsEditedInTheFile(t *testing.T) {
	k := newKit()
	edited := strings.Replace(saved(t, midMotion(t).Scene), `"Destination": [-2, 0, 2]`, `"Destination": [-1, 0, -2]`, 1)
	expect.NoError(t, k.Load(strings.NewReader(edited)))
	walkFor(k.Scene, 2)
	position := k.Find("Walker").GetTransform().GetPosition()
	expect.Near(t, position[:], []float32{-1, 0, -2}, 0.01)
}

func TestACrowdWalksOnExactlyAsItWouldHave(t *testing.T) {
	for _, frames := range []int{1, 30, 150} {
		k := newKit()
		walledYard(k.Scene)
		k.NewGameObject("Pillar", facade.NewBoxCollider(mgl32.Vec3{1, 4, 6}))
		for i := range 30 {
			place := facade.NewTransform(mgl32.Vec3{-2 - float32(i%5), 0, float32(i/5) - 3})
			k.NewGameObject("Walker", place, facade.NewNavAgent()).GetNavAgent().SetDestination(mgl32.Vec3{3, 0, 0})
		}
		for range frames {
			k.Step(frame)
		}
		again := k.reopened(t)
		walkFor(k.Scene, 1)
		walkFor(again.Scene, 1)
		expect.Same(t, saved(t, again.Scene), saved(t, k.Scene))
	}
}

func TestARequestToResumeADisplacedStateIsSaved(t *testing.T) {
	k := newKit()
	arm := k.NewModelObject("Arm", k.painted())
	k.Step(frame)
	expect.NoError(t, arm.GetAnimator().Play(facade.Motion{Clip: "Attack"}))
	walkFor(k.Scene, 1)
	facade.Data[animation.Machine](arm).Edit().Request(animation.Idle)
	again := k.reopened(t)
	expect.Equal(t, again.Find("Arm").GetAnimator().GetClip().Name, "Attack")
	again.Step(frame)
	expect.Equal(t, again.Find("Arm").GetAnimator().GetClip().Name, "Idle")
}

func TestAComponentThatNeedsOneThatIsLeftOutIsRefused(t *testing.T) {
	k := newKit(withCargo, facade.WithData[crate]("-"))
	ship := k.NewGameObject("Ship")
	facade.Data[crate](ship).Set(crate{Weight: 2})
	k.reopened(t)
	facade.Data[ballast](ship).Set(ballast{1})
	expect.Error(t, k.Save(io.Discard), "Crate is left out", `"Ship"`, "there is no crate")
}

func TestAGravityThatLoadRefusesIsNotSaved(t *testing.T) {
	k := newKit()
	k.Physics().SetGravity(mgl32.Vec3{0, -1e11, 0})
	k.reopened(t)
	k.Physics().SetGravity(mgl32.Vec3{0, -1e13, 0})
	expect.Error(t, k.Save(io.Discard), "gravity", "out of range")
}

func TestAMapThatWouldReadAsANamedAssetIsRefused(t *testing.T) {
	type notes struct{ Tags *map[string]string }
	naming := facade.WithData[notes]("Notes")
	k := newKit(naming)
	held := facade.Data[notes](k.NewGameObject("Shelf"))
	held.Set(notes{&map[string]string{"kind": "x"}})
	k.reopened(t, naming)
	held.Set(notes{&map[string]string{"asset": "x"}})
	expect.Error(t, k.Save(io.Discard), "only key", "Notes.Tags")
}

func TestSaveAcceptsAsMuchMemoryAsLoadGives(t *testing.T) {
	type page struct {
		Cache [1 << 20]byte `save:"-"`
	}
	type book struct{ Pages []page }
	naming := facade.WithData[book]("Book")
	k := newKit(naming)
	pages := make([]page, 65)
	shelf := facade.Data[book](k.NewGameObject("Shelf"))
	shelf.Set(book{pages[:64]})
	k.reopened(t, naming)
	shelf.Set(book{pages})
	expect.Error(t, k.Save(io.Discard), "memory")
}

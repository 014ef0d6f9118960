package facade_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/physics"
)

var metreCube = mgl32.Vec3{1, 1, 1}

func TestCollidersRefuseBadInputWithTheFix(t *testing.T) {
	lines := must(asset.NewMesh(asset.MeshData{Topology: asset.Lines, Positions: []mgl32.Vec3{{}, {1, 0, 0}}}))
	expect.Panic(t, func() { facade.NewMeshCollider(nil) }, "NewMeshCollider", "nil", "check the error")
	expect.Panic(t, func() { facade.NewModelCollider(nil) }, "NewModelCollider", "nil")
	expect.Panic(t, func() { facade.NewModelBoxCollider(nil) }, "NewModelBoxCollider", "nil")
	expect.Panic(t, func() { facade.NewMeshCollider(lines) }, "NewMeshCollider", "no triangles")
	expect.Panic(t, func() { facade.NewConvexCollider(asset.Plane()) }, "NewConvexCollider", "flat", "thin box")
	expect.Panic(t, func() { facade.NewCylinderCollider(1, 0) }, "NewCylinderCollider", "height")
	expect.Panic(t, func() { facade.NewConvexCollider(asset.Cube()).SetRadius(1) }, "SetRadius", "scale the object")
	expect.Panic(t, func() { facade.NewCylinderCollider(1, 1).SetSize(metreCube) }, "SetSize", "SetRadius or SetHeight")
	expect.Panic(t, func() { facade.NewSphereCollider(1).SetRollingResistance(-1) }, "rolling resistance")
}

func TestAMeshColliderNeedsItsRigidbodyKinematicByTheNextStep(t *testing.T) {
	s := facade.NewScene()
	lift := s.NewGameObject("Lift", facade.NewMeshCollider(asset.Cube()), facade.NewRigidbody()).GetRigidbody()
	lift.SetKinematic(true)
	s.Step(frame)
	lift.SetKinematic(false)
	expect.Panic(t, func() { s.Step(frame) }, "triangle mesh", "kinematic", "convex collider")
}

func TestEachNewShapeIsSavedByItsSource(t *testing.T) {
	k := newKit()
	cylinder := facade.NewCylinderCollider(1, 1)
	cylinder.SetRadius(2)
	cylinder.SetHeight(3)
	cylinder.SetRollingResistance(0.25)
	colliders := []*facade.Collider{
		cylinder,
		facade.NewMeshCollider(asset.Cube()),
		facade.NewConvexCollider(asset.Cone()),
		facade.NewMeshCollider(k.painted().Parts[1].Mesh),
		facade.NewModelCollider(k.painted()),
		facade.NewModelBoxCollider(k.painted()),
	}
	for i, c := range colliders {
		k.NewGameObject("Shape", placedAt(20*float32(i), 0, 0), c)
	}
	expect.Mentions(t, saved(t, k.Scene), `"Mesh": {"primitive": "Cone"}`, `"Model": {"file": "painted.gltf"}`, `"Shape": "Cylinder"`)

	again := k.reopened(t)
	shapes := again.FindAll("Shape")
	top := func(s *facade.Scene, i int) float32 {
		hit, found := s.BoxCast(mgl32.Vec3{20 * float32(i), 20, 0}, mgl32.Vec3{15, 2, 15}, mgl32.Quat{}, downward, 40)
		expect.Equal(t, found, true)
		return 19 - hit.Distance
	}
	for i := range colliders {
		expect.Equal(t, top(again.Scene, i), top(k.Scene, i))
	}
	expect.Within(t, top(k.Scene, 0), 1.5, 1e-4)
	expect.Within(t, top(k.Scene, 4), top(k.Scene, 5), 1e-4)
	expect.Equal(t, shapes[0].GetCollider().GetRollingResistance(), 0.25)
	expect.Equal(t, shapes[2].GetCollider().GetShape(), physics.ShapeConvex)
	expect.Same(t, shapes[3].GetCollider().GetMesh(), again.painted().Parts[1].Mesh)
	expect.Same(t, shapes[4].GetCollider().GetModel(), again.painted())
}

func TestCastsTellTheirDistanceAndTriangle(t *testing.T) {
	s := facade.NewScene()
	two := must(asset.NewMesh(asset.MeshData{Positions: []mgl32.Vec3{{}, {0, 0, 4}, {4, 0, 0}, {10, 1, 0}, {10, 1, 4}, {14, 1, 0}}}))
	level := s.NewGameObject("Level", facade.NewMeshCollider(two))
	ray, _ := s.Raycast(mgl32.Vec3{11, 5, 1}, downward, 10)
	capsule, _ := s.CapsuleCast(mgl32.Vec3{11, 5, 1}, mgl32.Vec3{11, 4, 1}, 0.5, downward, 10)
	box, _ := s.BoxCast(mgl32.Vec3{1, 5, 1}, metreCube, mgl32.Quat{}, downward, 10)
	expect.Equal(t, []int{ray.Triangle, capsule.Triangle, box.Triangle}, []int{1, 1, 0})
	expect.Near(t, []float32{ray.Distance, capsule.Distance, box.Distance}, []float32{4, 2.5, 4.5}, 1e-4)
	_, found := s.BoxCast(mgl32.Vec3{1, 5, 1}, metreCube, mgl32.Quat{}, downward, 10, facade.Ignoring(level))
	expect.Equal(t, found, false)
}

func TestAppendQueriesKeepWhatIsThereAndAllocateNothing(t *testing.T) {
	s := facade.NewScene()
	floor := addFloor(s)
	s.NewGameObject("Rock", placedAt(0, 1, 0), facade.NewMeshCollider(asset.Cube()))
	hits := make([]facade.RaycastHit, 1, 8)
	objects := make([]*facade.GameObject, 0, 8)
	expect.NoAllocations(t, 10, func() {
		hits = s.AppendRaycastAll(hits[:1], mgl32.Vec3{0.1, 5, 0}, downward, 10)
		objects = s.AppendOverlapSphere(objects[:0], mgl32.Vec3{}, 2, facade.Ignoring(floor))
		objects = s.AppendOverlapBox(objects, mgl32.Vec3{5, 0, 0}, metreCube, mgl32.Quat{})
	})
	expect.Equal(t, len(hits), 3)
	expect.Near(t, []float32{hits[1].Distance, hits[2].Distance}, []float32{3.5, 5}, 1e-4)
	expect.Equal(t, names(objects), []string{"Rock", "Floor"})
}

func TestDebugLinesShowEachKindAndOnlyTheNearPartOfAHugeMesh(t *testing.T) {
	var grid asset.MeshData
	for i := range 200 * 200 {
		corner := mgl32.Vec3{float32(i % 200), -5, float32(i / 200)}
		grid.Positions = append(grid.Positions, corner, corner.Add(mgl32.Vec3{0, 0, 1}), corner.Add(alongX))
	}
	s := facade.NewScene()
	s.NewGameObject("Ground", facade.NewMeshCollider(must(asset.NewMesh(grid))))
	s.NewGameObject("Zone", placedAt(-20, 0, 0), facade.NewBoxCollider(metreCube)).GetCollider().SetTrigger(true)
	s.NewGameObject("Crate", placedAt(5, -4.5, 5), facade.NewBoxCollider(metreCube), facade.NewRigidbody())
	s.NewGameObject("Bare")
	addWeight(s, "Weight", mgl32.Vec3{-9, 0, 0}, facade.NewHingeJoint(nil, alongX, alongZ))
	walkFor(s, 1)

	focus := mgl32.Vec3{150, 0, 60}
	var counts [physics.DebugJoint + 1]int
	var furthest float32
	s.Physics().DebugLines(focus, func(from, _ mgl32.Vec3, kind physics.DebugKind) {
		counts[kind]++
		if kind == physics.DebugScenery {
			furthest = max(furthest, from.Sub(focus).Len())
		}
	})
	expect.Between(t, counts[physics.DebugScenery], 3*1500, 3*4096)
	expect.Between(t, furthest, 20, 60)
	expect.Equal(t, counts[physics.DebugAwake:], []int{12, 12, 12, 4, 10})
	for name, want := range map[string][]physics.DebugKind{"Zone": slices.Repeat([]physics.DebugKind{physics.DebugTrigger}, 12), "Bare": nil} {
		var kinds []physics.DebugKind
		s.Physics().ColliderLines(s.Find(name).Entity(), focus, func(_, _ mgl32.Vec3, kind physics.DebugKind) { kinds = append(kinds, kind) })
		expect.Equal(t, kinds, want)
	}
	expect.NoAllocations(t, 3, func() {
		s.Step(frame)
		s.DrawPhysics(focus)
	})
}

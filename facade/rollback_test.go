package facade_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/transform"
)

func TestSceneWithoutScriptsRollsBack(t *testing.T) {
	s := newStage(t)
	parent := s.NewGameObject("parent")
	child := s.NewGameObject("child", facade.NewMeshRenderer(asset.Cube(), nil))
	doomed := s.NewGameObject("doomed")
	s.chain(parent, child)
	root := parent.GetTransform()
	renderer := child.GetMeshRenderer()
	root.Translate(up)
	doomed.Destroy()
	var snapshot systems.Snapshot
	expect.NoError(t, s.Engine().Snapshot(&snapshot))
	hash := s.Engine().Hash()

	future := s.NewGameObject("future")
	kept := future.GetTransform()
	kept.Translate(up)
	parent.SetName("renamed")
	child.RemoveComponent(renderer)
	future.AddComponent(renderer)
	parent.Destroy()
	s.tick()
	expect.NoError(t, s.Engine().Restore(&snapshot))
	expect.Equal(t, s.Engine().Hash(), hash)

	root.Translate(up)
	expect.Same(t, s.Find("parent"), parent)
	expect.Same(t, child.GetMeshRenderer(), renderer)
	expect.Same(t, renderer.GetMesh(), asset.Cube())
	expect.Equal(t, child.GetTransform().GetPosition(), up.Mul(2))

	heir := s.NewGameObject("heir")
	expect.Equal(t, []any{heir.Entity(), future.IsDestroyed(), doomed.IsDestroyed()}, []any{future.Entity(), true, true})
	expect.Panic(t, func() { kept.Translate(up) }, `"future"`)
	expect.Equal(t, heir.GetTransform().GetPosition(), mgl32.Vec3{})
	s.tick()
	expect.Equal(t, s.World().Len(), 3)
}

func TestScriptsRefuseSnapshotAndRestoreByName(t *testing.T) {
	s := newStage(t)
	var snapshot systems.Snapshot
	expect.NoError(t, s.Engine().Snapshot(&snapshot))
	o, _ := s.object("Hero")
	expect.Error(t, s.Engine().Snapshot(&snapshot), "*facade_test.probe", `"Hero"`)
	expect.Error(t, s.Engine().Restore(&snapshot), "scripts")
	expect.Equal(t, o.IsDestroyed(), false)
	o.OnDestroy()
	expect.NoError(t, s.Engine().Restore(&snapshot))
}

func TestKeptComponentsAreTheSameOnesAfterARestore(t *testing.T) {
	type player struct {
		Body *facade.Rigidbody
		Pose *facade.Transform
	}
	s := facade.NewScene()
	o := s.NewGameObject("hero", facade.NewSphereCollider(1), facade.NewRigidbody())
	kept := player{o.GetRigidbody(), o.GetTransform()}
	held := ecs.SetResource(s.World(), kept)
	var snapshot systems.Snapshot
	expect.NoError(t, s.Engine().Snapshot(&snapshot))
	o.AddComponent(facade.NewTransform(up.Mul(5)))
	expect.NoError(t, s.Engine().Restore(&snapshot))

	expect.Same(t, *held, kept)
	expect.Same(t, player{o.GetRigidbody(), o.GetTransform()}, kept)
	kept.Pose.Translate(up)
	expect.Equal(t, *ecs.Get[transform.Position](s.World(), o.Entity()), transform.Position(up))
}

func TestAnEndedSubscriptionLeavesNothingInTheHash(t *testing.T) {
	s := newStage(t)
	o, listener := s.object("listener")
	facade.Subscribe(listener, func(int) {})
	o.OnDestroy()
	hash := s.Engine().Hash()
	facade.Send(s.Scene, 7)
	expect.Equal(t, s.Engine().Hash(), hash)

	var heard []int
	_, listener = s.object("another")
	facade.Subscribe(listener, func(n int) { heard = append(heard, n) })
	facade.Send(s.Scene, 8)
	s.tick()
	expect.Equal(t, heard, []int{8})
}

package facade_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/transform"
)

var up = mgl32.Vec3{0, 1, 0}

// family returns a root at (10, 0, 0), turned left and doubled in size, with a child 1 along its X and a grandchild 1 further.
func family(s *stage) (root, child, grandchild *facade.Transform) {
	var members [3]*facade.GameObject
	for i, x := range []float32{10, 1, 1} {
		members[i] = s.NewGameObject([]string{"root", "child", "grandchild"}[i], facade.NewTransform(mgl32.Vec3{x, 0, 0}))
	}
	s.chain(members[:]...)
	root = members[0].GetTransform()
	root.Rotate(up, math.Pi/2)
	root.SetScale(mgl32.Vec3{2, 2, 2})
	return root, members[1].GetTransform(), members[2].GetTransform()
}

func TestGrandchildAfterItsRootMoves(t *testing.T) {
	s := newStage(t)
	root, _, grandchild := family(s)
	s.tick()
	root.Translate(up)
	expectVector(t, grandchild.GetPosition(), mgl32.Vec3{10, 1, -4})
	ecs.Get[transform.Position](s.World(), root.GetGameObject().Entity())[1] = 5
	expectVector(t, grandchild.GetWorldMatrix().Col(3).Vec3(), mgl32.Vec3{10, 5, -4})
	expectVector(t, grandchild.GetScale(), mgl32.Vec3{2, 2, 2})
	expectVector(t, grandchild.GetLook(), mgl32.Vec3{-1, 0, 0})
	expectVector(t, grandchild.GetRight(), mgl32.Vec3{0, 0, -1})
	expectVector(t, grandchild.GetUp(), up)
}

func TestPoseRightAfterUnparenting(t *testing.T) {
	_, child, grandchild := family(newStage(t))
	expect.NoError(t, grandchild.SetParent(nil))
	expectVector(t, grandchild.GetPosition(), mgl32.Vec3{10, 0, -4})
	expectVector(t, grandchild.GetLocalScale(), mgl32.Vec3{2, 2, 2})
	expectVector(t, grandchild.GetLook(), mgl32.Vec3{-1, 0, 0})
	expect.Equal(t, len(child.GetChildren()), 0)

	expect.NoError(t, grandchild.SetParent(child))
	expectVector(t, grandchild.GetPosition(), mgl32.Vec3{10, 0, -4})
	expect.NoError(t, grandchild.SetParentLocal(nil))
	expectVector(t, grandchild.GetPosition(), mgl32.Vec3{1, 0, 0})
	expect.Same(t, grandchild.GetParent(), nil)
}

func TestWorldSettersUnderAParent(t *testing.T) {
	_, _, grandchild := family(newStage(t))
	grandchild.SetPosition(mgl32.Vec3{1, 2, 3})
	grandchild.Translate(mgl32.Vec3{1, 0, 0})
	expectVector(t, grandchild.GetPosition(), mgl32.Vec3{2, 2, 3})
	grandchild.SetScale(mgl32.Vec3{1, 4, 6})
	expectVector(t, grandchild.GetLocalScale(), mgl32.Vec3{0.5, 2, 3})
	grandchild.LookAt(mgl32.Vec3{2, 5, 7})
	grandchild.LookAt(grandchild.GetPosition())
	expectVector(t, grandchild.GetLook(), mgl32.Vec3{0, 0.6, 0.8})
	grandchild.SetRotation(mgl32.Quat{})
	grandchild.Rotate(mgl32.Vec3{3, 0, 0}, math.Pi/2)
	expectVector(t, grandchild.GetLook(), up)
}

func TestSettersUnderAParentOfZeroScaleStayFinite(t *testing.T) {
	root, child, _ := family(newStage(t))
	root.SetScale(mgl32.Vec3{})
	child.Translate(up)
	child.SetScale(mgl32.Vec3{3, 3, 3})
	expectVector(t, child.GetLocalPosition(), mgl32.Vec3{1, 0, 0})
	expectVector(t, child.GetPosition(), mgl32.Vec3{10, 0, 0})
}

func TestRefusedParents(t *testing.T) {
	root, child, grandchild := family(newStage(t))
	err := root.SetParent(grandchild)
	expect.Error(t, err, `"root"`, "cycle")
	expect.Equal(t, errors.Is(err, transform.ErrCycle), true)
	expect.Error(t, child.SetParentLocal(child), "cycle")
	expect.Error(t, child.SetParent(facade.NewScene().NewGameObject("far").GetTransform()), "another scene")
	expect.Same(t, root.GetParent(), nil)
	expect.Same(t, child.GetParent(), root)
	expect.Same(t, child.GetChildren()[0], grandchild)
}

func TestProxyKeptAcrossGrowthSwapsAndMoves(t *testing.T) {
	s := newStage(t)
	first := s.NewGameObject("first")
	o := s.NewGameObject("o")
	kept := o.GetTransform()
	steps := float32(0)
	for _, disturb := range []func(){
		func() {},
		func() { first.OnDestroy() },
		func() {
			for range 1000 {
				s.NewGameObject("filler")
			}
		},
		func() { o.AddComponent(facade.NewLight()) },
		func() { o.SetActive(false) },
	} {
		disturb()
		for range 2 { // the second call takes the short path
			kept.Translate(up)
			kept.Rotate(up, 0.1)
			steps++
			s.tick()
			want := transform.Pose{Position: up.Mul(steps), Rotation: mgl32.QuatRotate(0.1*steps, up), Scale: mgl32.Vec3{1, 1, 1}}.Matrix()
			expect.Near(t, ecs.Read[transform.WorldMatrix](s.World()).Of(o.Entity())[:], want[:], 1e-5)
		}
	}
	expect.Same(t, o.GetTransform(), kept)
	expect.Equal(t, s.Find("filler").GetTransform().GetPosition(), mgl32.Vec3{})
}

func TestNonFiniteValuesAreRefusedByName(t *testing.T) {
	root, child, _ := family(newStage(t))
	for _, bad := range []float32{float32(math.NaN()), float32(math.Inf(-1))} {
		v := mgl32.Vec3{1, bad, 1}
		q := mgl32.Quat{W: bad}
		for _, target := range []*facade.Transform{root, child} {
			before := target.GetWorldMatrix()
			for name, call := range map[string]func(){
				"SetPosition": func() { target.SetPosition(v) }, "SetLocalPosition": func() { target.SetLocalPosition(v) },
				"SetScale": func() { target.SetScale(v) }, "SetLocalScale": func() { target.SetLocalScale(v) },
				"SetRotation": func() { target.SetRotation(q) }, "SetLocalRotation": func() { target.SetLocalRotation(q) },
				"Translate": func() { target.Translate(v) }, "LookAt": func() { target.LookAt(v) },
				"Rotate": func() { target.Rotate(up, bad) }, ".Rotate": func() { target.Rotate(v, 1) },
			} {
				expect.Panic(t, call, name+"(", `"`+target.GetGameObject().GetName()+`"`)
				expect.Equal(t, target.GetWorldMatrix(), before)
			}
		}
	}
	far := mgl32.Vec3{math.MaxFloat32, 0, 0}
	root.SetPosition(far)
	expect.Panic(t, func() { root.Translate(far) }, "Translate")
	expect.Equal(t, root.GetPosition(), far)
}

func TestEntitiesThatASystemSpawned(t *testing.T) {
	s := newStage(t)
	placed := s.World().Spawn(transform.Position{1, 2, 3}, transform.Rotation{})
	bare := s.World().Spawn()
	o := s.ObjectOf(placed)
	expect.Same(t, s.ObjectOf(placed), o)
	expect.Equal(t, o.GetTransform().GetPosition(), mgl32.Vec3{1, 2, 3})
	expect.Equal(t, o.GetTransform().GetScale(), mgl32.Vec3{1, 1, 1})
	o.GetTransform().Rotate(up, math.Pi)
	expectVector(t, o.GetTransform().GetLook(), mgl32.Vec3{0, 0, 1})

	expect.Same(t, s.ObjectOf(bare).GetFixedComponent(facade.TypeTransform), nil)
	s.ObjectOf(bare).GetTransform()
	expect.Equal(t, ecs.Has[transform.Position](s.World(), bare), true)
}

func TestSecondTransformReplacesTheFirst(t *testing.T) {
	s := newStage(t)
	o, script := s.object("o")
	old := script.GetTransform()
	replacement := facade.NewTransform(up)
	old.SetPosition(mgl32.Vec3{5, 0, 0})
	replacement.Translate(up)
	o.AddComponent(replacement)
	old.Translate(mgl32.Vec3{1, 0, 0})
	expect.Same(t, script.GetTransform(), replacement)
	expect.Equal(t, replacement.GetPosition(), mgl32.Vec3{0, 2, 0})
	expect.Equal(t, old.GetPosition(), mgl32.Vec3{6, 0, 0})
	expect.Panic(t, func() { o.RemoveComponent(replacement) }, "always has a Transform")
}

func TestChainOfAHundredThousandObjects(t *testing.T) {
	s := newStage(t)
	objects := make([]*facade.GameObject, 100_000)
	for i := range objects {
		objects[i] = s.NewGameObject("link", facade.NewTransform(up.Mul(float32(i+1))))
		if i > 0 {
			expect.NoError(t, objects[i].GetTransform().SetParent(objects[i-1].GetTransform()))
		}
	}
	s.tick()
	expect.Equal(t, objects[len(objects)-1].GetTransform().GetPosition(), up.Mul(100_000))
	expect.Equal(t, objects[len(objects)-1].GetTransform().GetLocalPosition(), up)
	for _, o := range slices.Backward(objects) {
		o.SetActive(false)
		o.Destroy()
	}
	s.tick()
	expect.Equal(t, s.World().Len(), 0)
}

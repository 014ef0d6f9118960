package facade_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/samples"
)

var downward = mgl32.Vec3{0, -1, 0}

func placedAt(x, y, z float32) *facade.Transform { return facade.NewTransform(mgl32.Vec3{x, y, z}) }

// addFloor adds one whose top is at a height of 0.
func addFloor(s *facade.Scene) *facade.GameObject {
	return s.NewGameObject("Floor", placedAt(0, -0.5, 0), facade.NewBoxCollider(mgl32.Vec3{100, 1, 100}))
}

// addHero stands a character on what is just under a point. Its origin is at its feet.
func addHero(s *facade.Scene, radius float32, feet mgl32.Vec3) *facade.CharacterController {
	body := facade.NewCapsuleCollider(radius, 1.8)
	body.SetOffset(mgl32.Vec3{0, 0.9, 0})
	hero := facade.NewCharacterController()
	s.NewGameObject("Hero", facade.NewTransform(feet.Add(mgl32.Vec3{0, 0.05, 0})), body, hero)
	hero.Move(downward)
	return hero
}

// walkAlong goes a way in strides, and returns how many of them ended in the air.
func walkAlong(hero *facade.CharacterController, way mgl32.Vec3, stride float32) (airborne int) {
	count := float32(math.Round(float64(way.Len() / stride)))
	for range int(count) {
		hero.Move(way.Mul(1 / count).Add(mgl32.Vec3{0, -0.02, 0}))
		if !hero.IsGrounded() {
			airborne++
		}
	}
	return airborne
}

// meshOfBoxes takes the low and the high corner of each box. As in a kit, they are not welded and have hidden faces.
func meshOfBoxes(boxes ...[2]mgl32.Vec3) *asset.Mesh {
	var data asset.MeshData
	cube := asset.Cube().Data()
	for _, box := range boxes {
		for _, index := range cube.Indices {
			var corner mgl32.Vec3
			for axis, side := range cube.Positions[index] {
				corner[axis] = box[int(side+0.5)][axis]
			}
			data.Positions = append(data.Positions, corner)
		}
	}
	return must(asset.NewMesh(data))
}

// expectToClimb walks towards -Z from 1 m before a flight of stairs until it is on the landing, and then back.
func expectToClimb(t *testing.T, hero *facade.CharacterController, run, height, stride float32) {
	t.Helper()
	start := hero.GetTransform().GetPosition()
	way := mgl32.Vec3{0, 0, -run - 2}
	airborne := walkAlong(hero, way, stride)
	top := hero.GetTransform().GetPosition()
	expect.Within(t, top.Y(), start.Y()+height, 0.02)
	expect.Within(t, top.Z(), start.Z()+way.Z(), 0.3)
	airborne += walkAlong(hero, way.Mul(-1), stride)
	bottom := hero.GetTransform().GetPosition()
	expect.Near(t, bottom[:], []float32{start.X(), start.Y(), top.Z() - way.Z()}, 0.03)
	expect.Equal(t, airborne, 0)
}

func eachHero(t *testing.T, test func(t *testing.T, radius, stride float32)) {
	for _, radius := range []float32{0.25, 0.4, 0.5} {
		for _, stride := range []float32{0.01, 0.05, 0.2} {
			t.Run(fmt.Sprintf("radius %v stride %v", radius, stride), func(t *testing.T) { test(t, radius, stride) })
		}
	}
}

func TestACharacterWalksMeshStairsWithShortTreads(t *testing.T) {
	for _, step := range []struct{ rise, tread float32 }{{0.18, 0.28}, {0.3, 0.3}, {0.25, 0.2}, {0.1, 0.12}, {0.2, 0.15}} {
		var boxes [][2]mgl32.Vec3
		for i := float32(0); i < 8; i++ {
			boxes = append(boxes, [2]mgl32.Vec3{{-2, 0, -9}, {2, (i + 1) * step.rise, -i * step.tread}})
		}
		stairs := meshOfBoxes(boxes...)
		t.Run(fmt.Sprint(step), func(t *testing.T) {
			eachHero(t, func(t *testing.T, radius, stride float32) {
				s := facade.NewScene()
				addFloor(s)
				s.NewGameObject("Stairs", facade.NewMeshCollider(stairs))
				expectToClimb(t, addHero(s, radius, mgl32.Vec3{0.1, 0, 1}), 8*step.tread, 8*step.rise, stride)
			})
		})
	}
}

// expectDoorway takes a wall about the plane Z = 0, which is open at X = 0 and solid at X = 1.6.
func expectDoorway(t *testing.T, wall func() *facade.Collider, halfDepth float32) {
	eachHero(t, func(t *testing.T, radius, stride float32) {
		s := facade.NewScene()
		addFloor(s)
		s.NewGameObject("Wall", wall())
		through := addHero(s, radius, mgl32.Vec3{0, 0, 3})
		expect.Equal(t, walkAlong(through, mgl32.Vec3{0, 0, -6}, stride), 0)
		end := through.GetTransform().GetPosition()
		expect.Near(t, end[:], []float32{0, 0.01, -3}, 0.02)

		blocked := addHero(s, radius, mgl32.Vec3{1.6, 0, 2})
		walkAlong(blocked, mgl32.Vec3{0, 0, -2}, stride)
		expect.Within(t, blocked.GetTransform().GetPosition().Z(), halfDepth+radius, 0.15)
	})
}

func TestACharacterWalksThroughAMeshDoorwayButNotItsWall(t *testing.T) {
	wall := meshOfBoxes(
		[2]mgl32.Vec3{{-3, 0, -0.2}, {-0.55, 3, 0.2}},
		[2]mgl32.Vec3{{0.55, 0, -0.2}, {3, 3, 0.2}},
		[2]mgl32.Vec3{{-0.55, 1.9, -0.2}, {0.55, 3, 0.2}},
	)
	expectDoorway(t, func() *facade.Collider { return facade.NewMeshCollider(wall) }, 0.2)
}

func kitPiece(t *testing.T, name string) *asset.Model {
	return must(asset.LoadModel(samples.KitPiece(t, name)))
}

// The kit's steps are 0.5 m high. So a character needs that step height, or else the kit must be scaled to people's size.
func TestACharacterWalksTheKitsStairs(t *testing.T) {
	for _, name := range []string{"stairs.glb", "stairs_narrow.glb", "stairs_wide.glb"} {
		model := kitPiece(t, name)
		for _, scale := range []float32{1, 0.6, 0.5} {
			t.Run(fmt.Sprint(name, " at ", scale), func(t *testing.T) {
				eachHero(t, func(t *testing.T, radius, stride float32) {
					s := facade.NewScene()
					addFloor(s)
					s.NewGameObject("Stairs", facade.NewModelCollider(model)).GetTransform().SetScale(mgl32.Vec3{scale, scale, scale})
					s.NewGameObject("Landing", placedAt(0, 4*scale-0.5, -2), facade.NewBoxCollider(mgl32.Vec3{4, 1, 4}))
					hero := addHero(s, radius, mgl32.Vec3{0, 0, 4*scale + 1})
					if scale == 1 {
						hero.SetStepHeight(0.5)
					}
					expectToClimb(t, hero, 4*scale, 4*scale, stride)
				})
			})
		}
	}
}

// The piece has its door in it, shut.
func TestACharacterWalksThroughTheKitsDoorway(t *testing.T) {
	frame := *kitPiece(t, "wall_doorway.glb")
	door := must(frame.FindNode("wall_doorway_door"))
	frame.Parts = slices.DeleteFunc(slices.Clone(frame.Parts), func(part asset.Part) bool { return part.Node == door })
	expectDoorway(t, func() *facade.Collider { return facade.NewModelCollider(&frame) }, 0.4)
}

func TestEachKitPieceIsSolidAndItsHullComesToRest(t *testing.T) {
	paths := must(filepath.Glob(samples.KitPiece(t, "*.glb")))
	expect.Equal(t, len(paths), 28)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			model := must(asset.LoadModel(path))
			box := facade.NewModelBoxCollider(model)
			s := facade.NewScene()
			s.NewGameObject("Piece", facade.NewModelCollider(model))
			hit, _ := s.BoxCast(mgl32.Vec3{0, 20, 0}, mgl32.Vec3{20, 2, 20}, mgl32.Quat{}, downward, 40)
			expect.Within(t, 19-hit.Distance, box.GetOffset().Y()+box.GetSize().Y()/2, 1e-3)

			addFloor(s)
			thrown := s.NewGameObject("Thrown", placedAt(20, 2, 0), facade.NewModelConvexCollider(model), facade.NewRigidbody())
			thrown.GetCollider().SetRollingResistance(0.05)
			walkFor(s, 10)
			expect.Between(t, thrown.GetRigidbody().GetVelocity().Len(), 0, 0.01)
			expect.Between(t, thrown.GetRigidbody().GetCenterOfMass().Y(), 0, box.GetSize().Len()/2)
		})
	}
}

func TestRaysAgainstThePublicLevelsAgreeWithThreeJS(t *testing.T) {
	var levels map[string]struct {
		Rays []struct {
			Origin, Direction mgl32.Vec3
			Distance          float32
		}
	}
	expect.NoError(t, json.Unmarshal(must(os.ReadFile(samples.Level(t, "expected.json"))), &levels))
	expect.Equal(t, len(levels), 3)
	for name, level := range levels {
		s := facade.NewScene()
		s.NewGameObject(name, facade.NewModelCollider(must(asset.LoadModel(samples.Level(t, name)))))
		var worst float64
		for _, ray := range level.Rays {
			hit, _ := s.Raycast(ray.Origin, ray.Direction, 1000)
			worst = max(worst, math.Abs(float64(hit.Distance-ray.Distance)))
		}
		t.Logf("%s: the worst of %d rays is %.2f mm off", name, len(level.Rays), 1000*worst)
		expect.Greater(t, len(level.Rays), 10)
		expect.Between(t, worst, 0, 0.02)
	}
}

// Go fuses multiply-adds from GOAMD64=v3 on and on other architectures, which gives other hashes.
//go:build amd64 && !amd64.v3

package replay_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/cmd/game/arena"
	"github.com/facet/facet/cmd/game/dungeon"
	"github.com/facet/facet/cmd/game/swarm"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems/replay"
)

// runHashes holds the state hash at the end of each of four short runs. The rows before revision 3 have none for the dungeon.
type runHashes struct{ arena, swarm, physics, dungeon uint64 }

func (h runHashes) String() string {
	return fmt.Sprintf("{arena: %#016x, swarm: %#016x, physics: %#016x, dungeon: %#016x}", h.arena, h.swarm, h.physics, h.dungeon)
}

// pinnedHashes has a row for each revision of the simulation. Add rows, and never edit one:
// the recordings that were made with that revision would be reported as diverged.
var pinnedHashes = map[int]runHashes{
	1: {arena: 0x1a89eeb69e87f275, swarm: 0xe502430a626c736f, physics: 0x736dcf793335d9f1},
	2: {arena: 0x03c545be7ef7233f, swarm: 0xa254b552e0564837, physics: 0x3007881253ec2af9},
	3: {arena: 0xa49df100f474f7f4, swarm: 0xa254b552e0564837, physics: 0x3007881253ec2af9, dungeon: 0x23a2c5e3bf1aa653},
}

func TestTheRevisionMatchesTheSimulation(t *testing.T) {
	got := runHashes{
		arena:   hashAfter(3600, arena.New(arena.Config{Seed: 1, Bot: true, SkipMenu: true}).Scene),
		swarm:   hashAfter(300, swarm.New(swarm.Config{Seed: 1, Bot: true, Size: 200}).Scene),
		physics: hashAfter(240, newPhysicsScene()),
		dungeon: hashAfter(700, dungeon.New(dungeon.Config{Seed: 1, Bot: true, SkipMenu: true}).Scene),
	}
	revision := replay.Revision()
	want, pinned := pinnedHashes[revision]
	if !pinned {
		t.Fatalf("Revision %d has no hashes yet. Add this row to pinnedHashes:\n%d: %v,", revision, revision, got)
	}
	if got != want {
		t.Fatalf("The simulation's results have changed: the hashes are %v, and revision %d had %v.\n"+
			"If that is intended, raise simulationRevision in systems/replay/revision.go to %d and run this test again.",
			got, revision, want, revision+1)
	}
}

func hashAfter(frames int, scene *facade.Scene) uint64 {
	defer scene.Close()
	for range frames {
		scene.Step(time.Second / 60)
	}
	return scene.World().Hash()
}

// newPhysicsScene has what the sample games lack: rigid bodies of each shape, and a character controller among them.
func newPhysicsScene() *facade.Scene {
	scene := facade.NewScene()
	floor := facade.NewBoxCollider(mgl32.Vec3{40, 1, 40})
	scene.NewGameObject("Floor", facade.NewTransform(mgl32.Vec3{0, -0.5, 0}), floor)

	random := scene.Random()
	for i := range 24 {
		shapes := []*facade.Collider{
			facade.NewBoxCollider(mgl32.Vec3{1, 1, 1}),
			facade.NewSphereCollider(0.5),
			facade.NewCapsuleCollider(0.3, 1.2),
		}
		position := mgl32.Vec3{2 * random.Float32(), 1 + 1.3*float32(i), 2 * random.Float32()}
		scene.NewGameObject("Body", facade.NewTransform(position), shapes[i%len(shapes)], facade.NewRigidbody())
	}
	start := facade.NewTransform(mgl32.Vec3{-4, 1, 1})
	scene.NewGameObject("Walker", start, facade.NewCapsuleCollider(0.5, 2), facade.NewCharacterController(), &walker{})
	return scene
}

// walker heads into the pile of bodies.
type walker struct{ facade.MonoBehaviour }

func (w *walker) Update() {
	velocity := mgl32.Vec3{2, -3, 0}
	w.GetGameObject().GetCharacterController().Move(velocity.Mul(w.DeltaTime()))
}

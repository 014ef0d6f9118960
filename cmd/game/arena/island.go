package arena

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
)

const (
	layerScenery = iota + 1
	layerGround
	layerMonster
)

// island is all that stands still. It follows from a seed, so a saved match holds only that.
type island struct {
	terrain *facade.Terrain
	navMesh *facade.NavMesh
}

// scenery is a tag that keeps what stands still in tables of its own, which systems skip because they never change.
type scenery struct{}

// prop is a kind of scenery.
type prop struct {
	model      string
	count      int
	radius     float32 // 0 for one that can be walked through
	blobRadius float32 // 0 for one that is too small for a shadow
}

var (
	scattered = []prop{
		{model: "pine", count: 80, radius: 0.35, blobRadius: 1.7},
		{model: "oak", count: 55, radius: 0.35, blobRadius: 1.7},
		{model: "rock", count: 34, radius: 0.9, blobRadius: 1.45},
		{model: "bush", count: 70, blobRadius: 1},
		{model: "flowers", count: 200},
	}
	pillars = prop{model: "pillar", count: 8, radius: 0.6, blobRadius: 1.1}
)

func buildIsland(s *facade.Scene, seed uint64) *island {
	addLighting(s)

	// Monsters' colliders are only for aiming at.
	for _, layer := range []int{layerScenery, layerGround, layerMonster} {
		s.Physics().SetLayersInteract(layer, layerMonster, false)
	}
	s.Physics().SetLayersInteract(layerGround, layerScenery, false)

	const side = 2*islandRadius + 2
	terrain := facade.NewTerrain(heightMap(), nil)
	navMesh := facade.NewNavMesh(facade.NavSettings{Size: vec{side, 6, side}, CellSize: 0.35, AgentRadius: 0.4})
	ground := markUnsaved(s.NewGameObject("Ground", terrain, navMesh))
	ground.SetLayerIndex(layerGround)

	land := &island{terrain: ground.GetTerrain(), navMesh: ground.GetNavMesh()}
	land.addProps(s, seed)
	return land
}

// addProps scatters plants and rocks over the grass, and rings the ruins with pillars.
func (land *island) addProps(s *facade.Scene, seed uint64) {
	random := rand.New(rand.NewPCG(seed, 0))
	for _, kind := range scattered {
		for placed := 0; placed < kind.count; {
			angle := 2 * math.Pi * random.Float32()
			distance := (islandRadius - 3) * float32(math.Sqrt(random.Float64()))
			at := fromPolar(angle, distance)
			if !isGrass(at) {
				continue
			}
			yaw := 2 * math.Pi * random.Float32()
			size := 0.75 + 0.5*random.Float32()
			land.addProp(s, kind, at, yaw, size)
			placed++
		}
	}
	for i := range pillars.count {
		at := fromPolar((float32(i)+0.5)*math.Pi/4, ruinRadius-1)
		land.addProp(s, pillars, at, float32(i), 1)
	}
}

// isGrass goes by the ground's colour, which is clearly more green than red only on grass.
func isGrass(at vec) bool {
	color := landColor(at[0], at[2])
	return color[1] > color[0]+0.11
}

func (land *island) addProp(s *facade.Scene, kind prop, at vec, yaw, size float32) {
	pose := facade.NewTransform(land.onGround(at))
	pose.SetRotation(mgl32.QuatRotate(yaw, up))
	pose.SetScale(vec{size, size, size})
	o := markUnsaved(s.NewGameObject(kind.model, pose, facade.NewModelRenderer(model(kind.model))))
	o.SetLayerIndex(layerScenery)
	facade.Data[scenery](o).Set(scenery{})
	o.GetModelRenderer().SetCastShadows(kind.blobRadius > 0)
	if kind.blobRadius > 0 {
		facade.Data[scenery](addBlob(o, kind.blobRadius)).Set(scenery{})
	}
	if kind.radius > 0 {
		trunk := facade.NewCapsuleCollider(kind.radius, 4)
		trunk.SetOffset(up)
		trunk.SetStatic(true)
		o.AddComponent(trunk)
	}
}

func (land *island) onGround(at vec) vec {
	at[1], _ = land.terrain.GetHeightAt(at[0], at[2])
	return at
}

// nearestWalkable returns the nearest place that can be walked on.
func (land *island) nearestWalkable(at vec) vec {
	if nearest, ok := land.navMesh.GetNearestPoint(land.onGround(at)); ok {
		at = nearest
	}
	return land.onGround(at)
}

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
	grid    *facade.NavGrid
}

// scenery is a tag that keeps what stands still in tables of its own, which systems skip because they never change.
type scenery struct{}

var props = []struct {
	model  string
	count  int
	radius float32 // 0 for one that can be walked through
}{
	{"pine", 80, 0.35},
	{"oak", 55, 0.35},
	{"rock", 34, 0.9},
	{"bush", 70, 0},
	{"flowers", 200, 0},
}

func buildIsland(s *facade.Scene, seed uint64) *island {
	addLighting(s)

	// Monsters' colliders are only for aiming at.
	for _, layer := range []int{layerScenery, layerGround, layerMonster} {
		s.Physics().SetLayersInteract(layer, layerMonster, false)
	}
	s.Physics().SetLayersInteract(layerGround, layerScenery, false)

	const side = 2*islandRadius + 2
	terrain := facade.NewTerrain(heightMap(), nil)
	grid := facade.NewNavGrid(facade.NavSettings{Size: vec{side, 6, side}, CellSize: 0.5, AgentRadius: 0.4})
	ground := markUnsaved(s.NewGameObject("Ground", terrain, grid))
	ground.SetLayerIndex(layerGround)

	land := &island{terrain: ground.GetTerrain(), grid: ground.GetNavGrid()}
	land.addProps(s, seed)
	return land
}

func addLighting(s *facade.Scene) {
	environment := s.Environment()
	environment.Background = seaColor
	environment.Ambient = vec{0.56, 0.6, 0.7}
	sun := markUnsaved(s.NewGameObject("Sun", facade.NewLight()))
	sun.GetTransform().LookAt(vec{-4, -6, -2.5})
	sun.GetLight().SetColor(vec{1, 0.94, 0.8})
	sun.GetLight().SetIntensity(0.95)
	sun.GetLight().SetShadowDistance(34)
}

// addProps scatters plants and rocks over the grass, and rings the ruins with pillars.
func (land *island) addProps(s *facade.Scene, seed uint64) {
	random := rand.New(rand.NewPCG(seed, 0))
	for _, prop := range props {
		for placed := 0; placed < prop.count; {
			angle := 2 * math.Pi * random.Float32()
			distance := (islandRadius - 3) * float32(math.Sqrt(random.Float64()))
			at := fromPolar(angle, distance)
			if !isGrass(at) {
				continue
			}
			yaw := 2 * math.Pi * random.Float32()
			size := 0.75 + 0.5*random.Float32()
			land.addProp(s, prop.model, at, yaw, size, prop.radius)
			placed++
		}
	}
	for i := range 8 {
		at := fromPolar((float32(i)+0.5)*math.Pi/4, ruinRadius-1)
		land.addProp(s, "pillar", at, float32(i), 1, 0.6)
	}
}

// isGrass goes by the ground's colour, which is clearly more green than red only on grass.
func isGrass(at vec) bool {
	color := landColor(at[0], at[2])
	return color[1] > color[0]+0.11
}

func (land *island) addProp(s *facade.Scene, name string, at vec, yaw, size, radius float32) {
	pose := facade.NewTransform(land.onGround(at))
	pose.SetRotation(mgl32.QuatRotate(yaw, up))
	pose.SetScale(vec{size, size, size})
	o := markUnsaved(s.NewGameObject(name, pose, facade.NewModelRenderer(model(name))))
	o.SetLayerIndex(layerScenery)
	facade.Data[scenery](o).Set(scenery{})
	o.GetModelRenderer().SetCastShadows(name != "flowers")
	if radius > 0 {
		trunk := facade.NewCapsuleCollider(radius, 4)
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
	if nearest, ok := land.grid.GetNearestPoint(land.onGround(at)); ok {
		at = nearest
	}
	return land.onGround(at)
}

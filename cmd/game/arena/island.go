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

// scenery is a tag that keeps what stands still in tables of its own, which then cost nothing.
type scenery struct{}

var props = []struct {
	model  string
	count  int
	radius float32 // 0 for one that can be walked through
}{{"pine", 80, 0.35}, {"oak", 55, 0.35}, {"rock", 34, 0.9}, {"bush", 70, 0}, {"flowers", 200, 0}}

func buildIsland(s *facade.Scene, seed uint64) *island {
	environment := s.Environment()
	environment.Background = seaColor
	environment.Ambient = vec{0.56, 0.6, 0.7}
	sun := unsaved(s.NewGameObject("Sun", facade.NewLight()))
	sun.GetTransform().LookAt(vec{-4, -6, -2.5})
	sun.GetLight().SetColor(vec{1, 0.94, 0.8})
	sun.GetLight().SetIntensity(0.95)
	sun.GetLight().SetShadowDistance(34)
	for _, layer := range []int{layerScenery, layerGround, layerMonster} {
		s.Physics().SetLayersInteract(layer, layerMonster, false) // their colliders are only for aiming at
	}
	s.Physics().SetLayersInteract(layerGround, layerScenery, false)

	ground := unsaved(s.NewGameObject("Ground", facade.NewTerrain(heightMap(), nil),
		facade.NewNavGrid(facade.NavSettings{Size: vec{2*islandRadius + 2, 6, 2*islandRadius + 2}, CellSize: 0.5, AgentRadius: 0.4})))
	ground.SetLayerIndex(layerGround)
	land := &island{ground.GetTerrain(), ground.GetNavGrid()}
	random := rand.New(rand.NewPCG(seed, 0))
	for _, prop := range props {
		for placed := 0; placed < prop.count; {
			at := around(2*math.Pi*random.Float32(), (islandRadius-3)*float32(math.Sqrt(random.Float64())))
			if c := landColor(at[0], at[2]); c[1] > c[0]+0.11 { // on grass
				land.addProp(s, prop.model, at, 2*math.Pi*random.Float32(), 0.75+0.5*random.Float32(), prop.radius)
				placed++
			}
		}
	}
	for i := range 8 {
		land.addProp(s, "pillar", around((float32(i)+0.5)*math.Pi/4, ruinRadius-1), float32(i), 1, 0.6)
	}
	return land
}

func (land *island) addProp(s *facade.Scene, name string, at vec, turn, size, radius float32) {
	pose := facade.NewTransform(land.onGround(at))
	pose.SetRotation(mgl32.QuatRotate(turn, up))
	pose.SetScale(vec{size, size, size})
	o := unsaved(s.NewGameObject(name, pose, facade.NewModelRenderer(model(name))))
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

// clearing returns the nearest place that can be walked on.
func (land *island) clearing(at vec) vec {
	if nearest, ok := land.grid.GetNearestPoint(land.onGround(at)); ok {
		at = nearest
	}
	return land.onGround(at)
}

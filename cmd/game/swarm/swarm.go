// Package swarm is a small game, written with the GameObject API alone: steer a hero
// through a swarm of scripted darts, and pick up every gem.
package swarm

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems/input"
)

// MaxSize is the largest swarm.
const MaxSize = 2_000_000

const (
	dartsPerSquareMetre = 2.5
	minRadius           = 16
	gemReach            = 24 // gems lie at most this far out, so a game takes as long at any size
	gemsOfEachKind      = 4
	tileSide            = 4
)

// The game's object types.
const (
	typeDart facade.ObjectType = iota + 1
	typeGem
)

// Config says which game to set up.
type Config struct {
	Size int // darts in the swarm
	Seed uint64
	Bot  bool // the game plays itself
}

// Game is one round.
type Game struct {
	Scene     *facade.Scene
	hero      *Hero
	inventory *Inventory
}

// New sets up a round.
func New(config Config) *Game {
	scene := facade.NewScene()
	random := rand.New(rand.NewPCG(config.Seed, 0))
	radius := max(minRadius, float32(math.Sqrt(float64(config.Size)/dartsPerSquareMetre/math.Pi)))

	scene.Environment().Ambient = mgl32.Vec3{0.5, 0.52, 0.6}
	scene.NewGameObject("Sun", facade.NewLight()).GetTransform().LookAt(mgl32.Vec3{-2, -3, -1.5})
	addGround(scene, radius)
	g := &Game{Scene: scene, hero: &Hero{Range: radius}, inventory: &Inventory{}}
	hero := scene.NewGameObject("Hero", g.hero, g.inventory)
	scene.NewGameObject("Camera", facade.NewCamera(), &FollowCamera{Target: hero.GetTransform(), Distance: 20})
	if config.Bot {
		scene.NewGameObject("Bot", &Bot{Hero: g.hero})
	}
	for i := range gemsOfEachKind * len(gemKinds) {
		position := randomInRing(random, 5, min(radius-2, gemReach))
		scene.NewGameObject("Gem", facade.NewTransform(position), &Gem{Kind: i % len(gemKinds)})
	}
	for range config.Size {
		position := randomInRing(random, 1, radius)
		scene.NewGameObject("Dart", facade.NewTransform(position), &Dart{Hero: g.hero, Phase: random.Float32()})
	}
	return g
}

// Won reports whether every gem has been picked up.
func (g *Game) Won() bool { return g.inventory.Total() == gemsOfEachKind*len(gemKinds) }

// Status is a line for the player.
func (g *Game) Status() string {
	if g.Won() {
		return fmt.Sprintf("You found every gem: %v. Esc quits", g.inventory)
	}
	in := g.Scene.Input()
	keys := in.Label(input.KeyW) + in.Label(input.KeyA) + in.Label(input.KeyS) + in.Label(input.KeyD)
	return fmt.Sprintf("%v. %s or arrows steer, the wheel zooms, Esc quits", g.inventory, keys)
}

// Hash sums up the inventory and every object's pose.
func (g *Game) Hash() uint64 {
	hash := fnv.New64a()
	fmt.Fprint(hash, g.inventory)
	var bytes []byte
	for _, o := range g.Scene.FindByLayer(0) {
		matrix := o.GetTransform().GetWorldMatrix()
		bytes, _ = binary.Append(bytes[:0], binary.LittleEndian, matrix[:]) // cannot fail on floats
		hash.Write(bytes)
	}
	return hash.Sum64()
}

// randomInRing returns a point on the ground, spread evenly over a ring.
func randomInRing(random *rand.Rand, inner, outer float32) mgl32.Vec3 {
	distance := math.Sqrt(float64(inner*inner + (outer*outer-inner*inner)*random.Float32()))
	sin, cos := math.Sincos(2 * math.Pi * random.Float64())
	return mgl32.Vec3{float32(distance * cos), 0, float32(distance * sin)}
}

func addGround(scene *facade.Scene, radius float32) {
	shades := [2]mgl32.Vec3{{0.13, 0.15, 0.21}, {0.16, 0.18, 0.25}}
	tiles := int(radius/tileSide) + 1
	for x := -tiles; x <= tiles; x++ {
		for z := -tiles; z <= tiles; z++ {
			centre := mgl32.Vec3{float32(x), 0, float32(z)}.Mul(tileSide)
			if centre.Len() < radius+tileSide {
				addShape(scene, "Tile", asset.Plane(), nil, shades[(x+z)&1], centre, mgl32.Vec3{tileSide, 1, tileSide})
			}
		}
	}
}

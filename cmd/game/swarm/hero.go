package swarm

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems/input"
)

const (
	heroSpeed   = 9
	heroAgility = 10
	pickUpReach = 1.6
)

// Hero is steered by the keyboard, and picks up the gems that it touches.
type Hero struct {
	facade.MonoBehaviour
	Range float32 // how far from the centre it may go

	position, velocity mgl32.Vec3
	gems               []*facade.GameObject
	pointer            *facade.Transform
}

// Init builds the hero's body.
func (h *Hero) Init() {
	scene := h.Scene()
	shiny := &asset.Material{Color: mgl32.Vec3{1, 1, 1}, Gloss: 0.6}
	body := addShape(scene, "Body", asset.Capsule(), shiny, mgl32.Vec3{1, 0.97, 0.9}, up, mgl32.Vec3{1.1, 1, 1.1})
	attach(body, h.GetTransform())
	visor := addShape(scene, "Visor", asset.Sphere(), shiny,
		mgl32.Vec3{0.1, 0.15, 0.3}, mgl32.Vec3{0, 1.5, -0.3}, mgl32.Vec3{0.8, 0.45, 0.65})
	attach(visor, h.GetTransform())
	h.pointer = addShape(scene, "Pointer", dartMesh, nil, mgl32.Vec3{1, 1, 1}, mgl32.Vec3{}, mgl32.Vec3{2, 1, 2})
	h.GetTransform().SetRotation(lookRotation(0, 1))
}

// Start finds the gems, which are made after the hero.
func (h *Hero) Start() { h.gems = h.Scene().FindByType(typeGem) }

// Update moves, and picks up.
func (h *Hero) Update() {
	t := h.GetTransform()
	dt := h.DeltaTime()
	wanted := h.steering().Mul(heroSpeed)
	h.velocity = h.velocity.Add(wanted.Sub(h.velocity).Mul(smoothing(heroAgility, dt)))
	from := t.GetPosition()
	h.position = from.Add(h.velocity.Mul(dt))
	if distance := h.position.Len(); distance > h.Range {
		h.position = h.position.Mul(h.Range / distance)
	}
	t.SetPosition(h.position)
	if h.velocity.Len() > 0.5 {
		t.SetRotation(lookRotation(h.velocity[0], h.velocity[2]))
	}

	h.seekGem(h.position.Sub(from).Len())
}

// seekGem picks up the nearest gem, or else points at it. The reach grows with the distance
// moved in this frame, so that a long frame does not carry the hero past a gem.
func (h *Hero) seekGem(moved float32) {
	offset, gem := h.nearestGem()
	distance := offset.Len()
	switch {
	case gem == nil:
		h.pointer.GetGameObject().SetActive(false)
	case distance < pickUpReach+moved/2:
		inventory := facade.GetComponent[*Inventory](h.GetGameObject())
		inventory.Add(facade.GetComponent[*Gem](gem).Kind)
		gem.Destroy()
		h.gems = slices.DeleteFunc(h.gems, (*facade.GameObject).IsDestroyed)
	default:
		h.pointer.SetPosition(h.position.Add(offset.Mul(1.7 / distance)).Add(up.Mul(0.1)))
		h.pointer.SetRotation(lookRotation(offset[0], offset[2]))
	}
}

func (h *Hero) steering() mgl32.Vec3 {
	in := h.Input()
	wish := mgl32.Vec3{
		in.Axis(input.KeyA, input.KeyD) + in.Axis(input.KeyLeft, input.KeyRight), 0,
		in.Axis(input.KeyW, input.KeyS) + in.Axis(input.KeyUp, input.KeyDown),
	}
	return wish.Mul(1 / max(wish.Len(), 1))
}

// nearestGem returns the way to it along the ground. The gem is nil when none is left.
func (h *Hero) nearestGem() (way mgl32.Vec3, nearest *facade.GameObject) {
	for _, gem := range h.gems {
		offset := gem.GetTransform().GetPosition().Sub(h.position)
		offset[1] = 0
		if nearest == nil || offset.LenSqr() < way.LenSqr() {
			way = offset
			nearest = gem
		}
	}
	return way, nearest
}

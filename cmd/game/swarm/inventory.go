package swarm

import (
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/facade"
)

// Inventory counts its owner's gems, and shows them circling above its head.
type Inventory struct {
	facade.CustomComponent
	Counts [len(gemKinds)]int

	halo *facade.Transform
}

// Init makes the ring that the gems hang from.
func (v *Inventory) Init() {
	v.halo = v.Scene().NewGameObject("Halo", facade.NewTransform(up.Mul(2.7))).GetTransform()
	attach(v.halo, v.GetTransform())
}

// LateUpdate turns the ring, whichever way the owner has just turned.
func (v *Inventory) LateUpdate() {
	v.halo.SetRotation(mgl32.QuatRotate(float32(v.Scene().Clock().Elapsed().Seconds()), up))
}

// Add puts a gem of the kind in.
func (v *Inventory) Add(kind int) {
	sin, cos := math.Sincos(2 * math.Pi * float64(v.Total()) / float64(gemsOfEachKind*len(gemKinds)))
	place := mgl32.Vec3{float32(cos), 0, float32(sin)}.Mul(1.1)
	white := mgl32.Vec3{1, 1, 1}
	trophy := addShape(v.Scene(), "Trophy", gemMesh, gemKinds[kind].material, white, place, mgl32.Vec3{0.45, 0.45, 0.45})
	attach(trophy, v.halo)
	v.Counts[kind]++
}

// Total returns the number of gems of all kinds.
func (v *Inventory) Total() (total int) {
	for _, count := range v.Counts {
		total += count
	}
	return total
}

func (v *Inventory) String() string {
	var parts []string
	for kind, count := range v.Counts {
		parts = append(parts, fmt.Sprintf("%d/%d %s", count, gemsOfEachKind, gemKinds[kind].name))
	}
	return strings.Join(parts, ", ")
}

// Package game uses the facade as a game does, so that a test can see what gets compiled along with it.
package game

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
)

type Hero struct{ facade.MonoBehaviour }

func (h *Hero) Update() {
	o := h.GetGameObject()
	h.GetTransform().Rotate(mgl32.Vec3{0, 1, 0}, h.DeltaTime())
	o.GetRigidbody().AddForce(h.GetTransform().GetLook())
	o.GetMeshRenderer().SetColor(o.GetLight().GetColor())
	if hit, ok := h.Scene().Raycast(h.GetTransform().GetPosition(), mgl32.Vec3{0, -1, 0}, 1); ok {
		facade.GetComponentInParent[*Hero](hit.Object).SetEnabled(false)
	}
}

func NewScene(library *asset.Library) *facade.Scene {
	scene := facade.NewScene(facade.WithScript[*Hero]("Hero"), facade.WithLibrary(library))
	scene.Physics().SetGravity(mgl32.Vec3{0, -3, 0})
	scene.NewGameObject("Hero", &Hero{}, facade.NewRigidbody(), facade.NewLight(), facade.NewMeshRenderer(asset.Cube(), nil))
	return scene
}

// Ask calls the getters that are short enough to be inlined, and that lead to generic types.
func Ask(scene *facade.Scene, o *facade.GameObject) []any {
	space := scene.Physics()
	o.SetType(1)
	return []any{
		space.Entered(), space.Touching(), space.Exited(), space.Gravity(), space.Sleeping(),
		scene.UITookPointer(), scene.GetVolume(), scene.FindByType(1), scene.Debug(), scene.Environment(),
		o.GetType(), o.GetLayerIndex(), o.GetAlpha(), o.IsActiveInHierarchy(), o.GetTransform().GetTransform(),
	}
}

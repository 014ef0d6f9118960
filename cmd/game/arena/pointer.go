package arena

import (
	"github.com/facet/facet/facade"
	"github.com/facet/facet/render"
)

// chestRadius is how near to a chest's middle the pointer's ray must pass, in metres.
const chestRadius = 0.8

var (
	enemyOutline = render.Outline{Color: vec{1, 0.25, 0.2}, Width: 3}
	chestOutline = render.Outline{Color: vec{1, 1, 1}, Width: 3}
)

func (h *Hero) pointerRay() (origin, direction vec) {
	return h.camera.ScreenPointToRay(h.Input().MousePosition())
}

// pointedGround returns the place on the ground that is under the pointer.
func (h *Hero) pointedGround() vec {
	origin, direction := h.pointerRay()
	if hit, ok := matchOf(h.Scene()).land.terrain.Raycast(origin, direction, 200); ok {
		return hit.Point
	}
	return origin.Add(direction.Mul(cameraOffset.Len()))
}

// pointedCreature returns the monster under the pointer, or nil if there is none or the fog hides it.
func (h *Hero) pointedCreature() *Creature {
	origin, direction := h.pointerRay()
	hit, ok := h.Scene().SphereCast(origin, 0.35, direction, 100, facade.InLayers(layerMonster), facade.IncludeTriggers())
	if !ok || !h.sees(positionOf(hit.Object)) {
		return nil
	}
	return facade.GetComponent[*Creature](hit.Object)
}

// pointedChest returns the shut chest under the pointer, or nil. A chest has no collider, so it counts as a ball.
func (h *Hero) pointedChest() *facade.GameObject {
	origin, direction := h.pointerRay()
	queries := &gameOf(h.Scene()).mapQueries
	for e := range queries.typed.Entities() {
		middle := vec(*queries.positions.Of(e)).Add(up.Mul(0.4))
		if *queries.types.Of(e) == typeChest && middle.Sub(origin).Cross(direction).Len() < chestRadius {
			return h.Scene().ObjectOf(e)
		}
	}
	return nil
}

// highlight outlines what a click would choose, or for a player with no pointer the hero's target.
type highlight struct {
	facade.MonoBehaviour
	hero     *Hero
	outlined *facade.GameObject
}

func (l *highlight) LateUpdate() {
	o, outline := l.choose()
	if o == l.outlined {
		return
	}
	if !l.outlined.IsDestroyed() {
		l.outlined.SetOutline(render.Outline{})
	}
	l.outlined = o
	if o != nil {
		o.SetOutline(outline)
	}
}

// choose returns nothing while a dialog is up, so a saved match holds no outline.
func (l *highlight) choose() (*facade.GameObject, render.Outline) {
	h := l.hero
	switch {
	case !h.takesOrders():
	case !deviceOf(l.Scene()).pointer:
		if h.Target.alive() {
			return h.Target.GetGameObject(), enemyOutline
		}
	case !l.Scene().UITookPointer():
		if c := h.pointedCreature(); c != nil {
			return c.GetGameObject(), enemyOutline
		}
		return h.pointedChest(), chestOutline
	}
	return nil, render.Outline{}
}

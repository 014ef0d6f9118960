package dungeon

import (
	"math"
	"slices"

	"github.com/facet/facet/facade"
)

// errandReach is how near a path must end to an errand for that to count as reachable, in metres.
const errandReach = 1.5

// wants reports whether the bot has anything to do with an object.
func (b *bot) wants(o *facade.GameObject) bool {
	if o.IsDestroyed() || !o.IsActiveInHierarchy() {
		return false
	}
	if gate := facade.GetComponent[*Gate](o); gate != nil {
		return !gate.Open && gate.opensFor(b.hero)
	}
	if chest := facade.GetComponent[*Chest](o); chest != nil {
		return !chest.Open
	}
	return facade.GetComponent[*Enemy](o) != nil || facade.GetComponent[*Pickup](o) != nil || facade.GetComponent[*Exit](o) != nil
}

// nearestThreat returns the hunter that is nearest on foot, if one is close.
func (b *bot) nearestThreat() *facade.GameObject {
	near := b.Scene().OverlapSphere(b.hero.position(), threatDistance, facade.InLayers(layerEnemy))
	hunters := slices.DeleteFunc(near, func(o *facade.GameObject) bool { return !facade.GetComponent[*Enemy](o).Hunting })
	return b.nearestOnFoot(hunters, threatDistance)
}

func (b *bot) nearestErrand() *facade.GameObject {
	scene := b.Scene()
	all := slices.Concat(scene.FindByLayer(layerScenery), scene.FindByLayer(layerEnemy), scene.FindByLayer(layerProp))
	wanted := slices.DeleteFunc(all, func(o *facade.GameObject) bool { return !b.wants(o) })
	return b.nearestOnFoot(wanted, math.MaxFloat32)
}

// nearestOnFoot returns the object with the shortest path, or nil if none has one within the limit.
func (b *bot) nearestOnFoot(objects []*facade.GameObject, limit float32) (nearest *facade.GameObject) {
	here := b.hero.position()
	for _, o := range objects {
		there := o.GetTransform().GetPosition()
		if there.Sub(here).Len() > limit {
			continue
		}
		path := b.ground.FindPath(here, there)
		if len(path) == 0 || path[len(path)-1].Sub(there).Len() > errandReach {
			continue
		}
		if length := lengthOf(path); length < limit {
			nearest = o
			limit = length
		}
	}
	return nearest
}

func lengthOf(path []vec) (length float32) {
	for i := 1; i < len(path); i++ {
		length += path[i].Sub(path[i-1]).Len()
	}
	return length
}

package dungeon

import "github.com/facet/facet/facade"

// corpseSeconds is how long a body lies, of which the last one is its fading.
const corpseSeconds = 12

// corpse takes its object away after a while.
type corpse struct {
	facade.MonoBehaviour
	age float32
}

func (c *corpse) Update() {
	c.age += c.DeltaTime()
	left := corpseSeconds - c.age
	switch {
	case left <= 0:
		c.GetGameObject().Destroy()
	case left < 1:
		c.GetGameObject().SetAlpha(left)
	}
}

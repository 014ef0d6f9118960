package facade

import (
	"weak"

	"github.com/facet/facet/systems/physics"
)

// forgetSurroundings takes a captured component, and returns it without what holds only where the template stands.
func (c *capture) forgetSurroundings(value any, scene *Scene) any {
	switch component := value.(type) {
	case physics.Character:
		component.Platform = physics.PlatformPose{}
		return component
	case physics.Joints:
		for i := range component.List {
			c.loosenJoint(&component.List[i], scene)
		}
	}
	return value
}

// loosenJoint has a joint that leads out of the prefab take hold anew in each copy.
func (c *capture) loosenJoint(j *physics.Joint, scene *Scene) {
	if _, inside := c.nodeOf[j.Other]; inside {
		return
	}
	j.Rest = physics.JointRest{}
	switch {
	case j.Other == 0:
	case !scene.world.Alive(j.Other) || scene.isDestroyed(j.Other):
		j.LetGo()
	default:
		c.joinedScene = weak.Make(scene)
	}
}

// fitsIn reports false if the prefab has a joint to an object of another scene, whose entity would mean something else here.
func (p *Prefab) fitsIn(s *Scene) bool {
	return p.joinedScene == weak.Pointer[Scene]{} || p.joinedScene.Value() == s
}

package arena

import (
	"sync"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/cmd/game/arena/art"
	"github.com/facet/facet/facade"
)

// animationSlam is the hero's one state that the engine has no name for.
const animationSlam = facade.AnimationCustom

// assets is what every match shares.
type assets struct {
	library    *asset.Library
	heroStates *facade.AnimationStates
	states     [breedCount]*facade.AnimationStates
}

var kit = sync.OnceValue(func() *assets {
	k := &assets{library: asset.NewLibrary(art.Files)}
	k.heroStates = k.fighter("hero",
		facade.AnimationState{Type: facade.AnimationAttack, Clip: "Attack", Fade: 0.05, Next: facade.AnimationIdle, Events: at(0.22, "strike")},
		facade.AnimationState{Type: facade.AnimationSkill, Clip: "Skill", Speed: 1.4, Fade: 0.05, Next: facade.AnimationIdle, Uninterruptible: true, Events: at(0.2, "release")},
		facade.AnimationState{Type: animationSlam, Clip: "Slam", Speed: 1.2, Fade: 0.05, Next: facade.AnimationIdle, Uninterruptible: true, Events: at(0.42, "land")})
	for b, traits := range breeds {
		states := []facade.AnimationState{{Type: facade.AnimationAttack, Clip: "Attack", Fade: 0.1, Next: facade.AnimationIdle, Uninterruptible: true, Events: at(traits.strikeAt, "bite")}}
		if breed(b) == golem {
			states = append(states, facade.AnimationState{Type: facade.AnimationSkill, Clip: "Skill", Fade: 0.15, Next: facade.AnimationIdle, Uninterruptible: true, Events: at(1.4, "quake")})
		}
		k.states[b] = k.fighter(traits.model, states...)
	}
	return k
})

func at(seconds float32, name string) []facade.ClipEvent {
	return []facade.ClipEvent{{Time: seconds, Name: name}}
}

func (k *assets) fighter(name string, own ...facade.AnimationState) *facade.AnimationStates {
	return must(facade.NewAnimationStates(must(k.library.Model(name+".glb")), append([]facade.AnimationState{
		{Type: facade.AnimationIdle, Clip: "Idle", Loop: true, Fade: 0.15},
		{Type: facade.AnimationRun, Clip: "Run", Loop: true, Fade: 0.1},
		{Type: facade.AnimationDeath, Clip: "Death", Fade: 0.1, Final: true},
	}, own...)...))
}

func model(name string) *asset.Model  { return must(kit().library.Model(name + ".glb")) }
func icon(name string) *asset.Texture { return must(kit().library.Texture(name + ".png")) }
func sound(name string) *asset.Sound  { return must(kit().library.Sound(name + ".wav")) }

func playAt(o *facade.GameObject, name string, volume float32) {
	o.Scene().PlaySoundAt(sound(name), o.GetTransform().GetPosition(), volume)
}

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

var sharedAssets = sync.OnceValue(func() *assets {
	a := &assets{library: asset.NewLibrary(art.Files)}
	a.heroStates = a.newStates("hero", heroAttacks())
	for b := range breedCount {
		a.states[b] = a.newStates(breeds[b].model, monsterAttacks(b))
	}
	return a
})

func heroAttacks() []facade.AnimationState {
	return []facade.AnimationState{
		{
			Type: facade.AnimationAttack, Clip: "Attack", Fade: 0.05,
			Next: facade.AnimationIdle, Events: eventAt(0.22, "strike"),
		},
		{
			Type: facade.AnimationSkill, Clip: "Skill", Speed: 1.4, Fade: 0.05,
			Next: facade.AnimationIdle, Uninterruptible: true, Events: eventAt(0.2, "release"),
		},
		{
			Type: animationSlam, Clip: "Slam", Speed: 1.2, Fade: 0.05,
			Next: facade.AnimationIdle, Uninterruptible: true, Events: eventAt(0.42, "land"),
		},
	}
}

func monsterAttacks(b breed) []facade.AnimationState {
	attacks := []facade.AnimationState{{
		Type: facade.AnimationAttack, Clip: "Attack", Fade: 0.1,
		Next: facade.AnimationIdle, Uninterruptible: true, Events: eventAt(breeds[b].strikeAt, "bite"),
	}}
	if b == golem {
		attacks = append(attacks, facade.AnimationState{
			Type: facade.AnimationSkill, Clip: "Skill", Fade: 0.15,
			Next: facade.AnimationIdle, Uninterruptible: true, Events: eventAt(1.4, "quake"),
		})
	}
	return attacks
}

func eventAt(seconds float32, name string) []facade.ClipEvent {
	return []facade.ClipEvent{{Time: seconds, Name: name}}
}

// newStates returns the states that every fighter has, followed by its own attacks.
func (a *assets) newStates(modelName string, attacks []facade.AnimationState) *facade.AnimationStates {
	states := []facade.AnimationState{
		{Type: facade.AnimationIdle, Clip: "Idle", Loop: true, Fade: 0.15},
		{Type: facade.AnimationRun, Clip: "Run", Loop: true, Fade: 0.1},
		{Type: facade.AnimationDeath, Clip: "Death", Fade: 0.1, Final: true},
	}
	states = append(states, attacks...)
	fighter := must(a.library.Model(modelName + ".glb"))
	return must(facade.NewAnimationStates(fighter, states...))
}

func model(name string) *asset.Model  { return must(sharedAssets().library.Model(name + ".glb")) }
func icon(name string) *asset.Texture { return must(sharedAssets().library.Texture(name + ".png")) }
func sound(name string) *asset.Sound  { return must(sharedAssets().library.Sound(name + ".wav")) }

func playAt(o *facade.GameObject, name string, volume float32) {
	o.Scene().PlaySoundAt(sound(name), o.GetTransform().GetPosition(), volume)
}

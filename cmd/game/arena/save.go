package arena

import (
	"errors"
	"log"
	"slices"

	"github.com/facet/facet/cmd/game/progress"
	"github.com/facet/facet/facade"
)

func (g *Game) hasSave() bool { return progress.HasSave(g.config.SaveFile) }

// saveMatch returns what to tell the player.
func (g *Game) saveMatch() string {
	if g.Outcome() != Playing { // a blow can land in the frame of the pause
		return "The match is over."
	}
	if err := progress.Save(g.Scene, g.config.SaveFile, checkSave); err != nil {
		log.Print(err)
		return "The match could not be saved.\nThe terminal says why."
	}
	return "Saved."
}

func (g *Game) resumeMatch(s *facade.Scene) {
	err := checkSave(g.config.SaveFile)
	if err == nil {
		err = s.LoadFile(g.config.SaveFile)
	}
	if err != nil {
		log.Print(err)
		g.showMenu(s, "The saved match is damaged, and has been\nleft as it is. The terminal says where.")
		return
	}
	m := facade.GetComponent[*Match](s.Find("Match"))
	g.enterMatch(m, buildIsland(s, m.IslandSeed))
}

// checkSave tries a file in a scene of its own, since one can be a good scene file and still not be a match.
func checkSave(file string) (err error) {
	s := newScene(0)
	defer s.Close()
	defer func() {
		if recover() != nil {
			err = errors.New(file + ": an object lacks a component that its script needs")
		}
	}()
	if err := s.LoadFile(file); err != nil {
		return err
	}
	m := facade.GetComponent[*Match](s.Find("Match"))
	if !isRunningMatch(m) || !isPlayableHero(m.Hero) {
		return errors.New(file + ": it has no running Match with a whole Hero")
	}
	for _, o := range slices.Concat(s.FindByLayer(0), s.FindByLayer(layerMonster)) {
		if !hasNeededComponents(o) || !isInRange(o) {
			return errors.New(file + ": the object " + o.GetName() + " is not as the game makes it")
		}
	}
	return nil
}

func isRunningMatch(m *Match) bool {
	if m == nil || m.Outcome != Playing {
		return false
	}
	// A later time would send every overdue wave at once. NaN fails both comparisons.
	waveAfterNext := firstWave + waveInterval*float32(m.Waves+1)
	return m.Time >= 0 && m.Time < waveAfterNext
}

func isPlayableHero(h *Hero) bool {
	if h == nil || h.Bag == nil || h.agent == nil || h.machine == nil {
		return false
	}
	if !h.alive() || h.health.Get().Max <= 0 {
		return false
	}
	if h.Bag.Sword < 0 || h.Bag.Armor < 0 {
		return false
	}
	return h.machine.GetStates() == sharedAssets().heroStates
}

// isInRange is false for NaN, and for a place so far from the island that physics or navigation would refuse it.
func isInRange(o *facade.GameObject) bool {
	health := facade.Data[Health](o).Get()
	vectors := []vec{
		o.GetTransform().GetPosition(),
		o.GetTransform().GetScale(),
		facade.Data[Monster](o).Get().Home,
		{health.Points, health.Max},
	}
	if collider := o.GetCollider(); collider != nil {
		vectors = append(vectors, collider.GetOffset())
	}
	return !slices.ContainsFunc(vectors, func(v vec) bool { return !(v.Len() < 1e5) })
}

// hasNeededComponents reports whether an object has the components that its scripts use.
func hasNeededComponents(o *facade.GameObject) bool {
	pickup := facade.GetComponent[*Pickup](o)
	switch {
	case facade.Data[Monster](o).Has(), o.GetLayerIndex() == layerMonster, facade.GetComponent[*Boss](o) != nil:
		return isCompleteMonster(o)
	case pickup != nil:
		return 0 <= pickup.Item && pickup.Item < itemCount
	case facade.GetComponent[*Chest](o) != nil:
		return o.GetAnimator() != nil && o.GetAnimator().GetModel() == model("chest")
	}
	return facade.GetComponent[*Bolt](o) == nil || o.GetParticleSystem() != nil
}

func isCompleteMonster(o *facade.GameObject) bool {
	monster := facade.Data[Monster](o)
	if !monster.Has() || facade.GetComponent[*Creature](o) == nil {
		return false
	}
	b := monster.Get().Breed
	if b < 0 || b >= breedCount {
		return false
	}
	machine := o.GetAnimationStateMachine()
	if machine == nil || machine.GetStates() != sharedAssets().states[b] {
		return false
	}
	return facade.Data[Health](o).Get().Max > 0
}

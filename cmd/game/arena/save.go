package arena

import (
	"errors"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/facet/facet/facade"
)

func (g *Game) hasSave() bool {
	info, err := os.Stat(g.config.SaveFile)
	return err == nil && info.Mode().IsRegular() // or saving would rename a folder as damaged
}

// saveMatch returns what to tell the player.
func (g *Game) saveMatch() string {
	if g.Outcome() != Playing { // a blow can land in the frame of the pause
		return "The match is over."
	}
	file := g.config.SaveFile
	err := os.MkdirAll(filepath.Dir(file), 0o777)
	if err == nil && g.hasSave() && checkSave(file) != nil {
		err = os.Rename(file, freeName(file+".damaged")) // somebody may yet mend it
	}
	if err == nil {
		err = g.Scene.SaveFile(file)
	}
	if err != nil {
		log.Print(err)
		return "The match could not be saved.\nThe terminal says why."
	}
	return "Saved."
}

func freeName(name string) string {
	for n, free := 2, name; ; n++ {
		if _, err := os.Lstat(free); err != nil {
			return free
		}
		free = name + strconv.Itoa(n)
	}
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
	g.open(m, buildIsland(s, m.IslandSeed))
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
	if m == nil || m.Outcome != Playing || m.Hero == nil || m.Hero.Bag == nil || m.Hero.agent == nil || m.Hero.machine == nil || !m.Hero.alive() ||
		m.Hero.health.Get().Max <= 0 || m.Hero.Bag.Sword < 0 || m.Hero.Bag.Armor < 0 ||
		m.Hero.machine.GetStates() != kit().heroStates || !(m.Time >= 0 && m.Time < firstWave+waveInterval*float32(m.Waves+1)) {
		return errors.New(file + ": it has no running Match with a whole Hero")
	}
	for _, o := range slices.Concat(s.FindByLayer(0), s.FindByLayer(layerMonster)) {
		if !isWhole(o) || !isInRange(o) {
			return errors.New(file + ": the object " + o.GetName() + " is not as the game makes it")
		}
	}
	return nil
}

// isInRange is false for NaN, and for a place so far from the island that physics or navigation would refuse it.
func isInRange(o *facade.GameObject) bool {
	health := facade.Data[Health](o).Get()
	vectors := []vec{o.GetTransform().GetPosition(), o.GetTransform().GetScale(), facade.Data[Monster](o).Get().Home, {health.Points, health.Max}}
	if collider := o.GetCollider(); collider != nil {
		vectors = append(vectors, collider.GetOffset())
	}
	return !slices.ContainsFunc(vectors, func(v vec) bool { return !(v.Len() < 1e5) })
}

func isWhole(o *facade.GameObject) bool {
	monster := facade.Data[Monster](o)
	pickup := facade.GetComponent[*Pickup](o)
	switch {
	case monster.Has() || o.GetLayerIndex() == layerMonster || facade.GetComponent[*Boss](o) != nil:
		b := monster.Get().Breed
		machine := o.GetAnimationStateMachine()
		return monster.Has() && 0 <= b && b < breedCount && facade.GetComponent[*Creature](o) != nil && machine != nil && machine.GetStates() == kit().states[b] &&
			facade.Data[Health](o).Get().Max > 0
	case pickup != nil:
		return 0 <= pickup.Item && pickup.Item < itemCount
	case facade.GetComponent[*Chest](o) != nil:
		return o.GetAnimator() != nil && o.GetAnimator().GetModel() == model("chest")
	}
	return facade.GetComponent[*Bolt](o) == nil || o.GetParticleSystem() != nil
}

package soak

import (
	"bytes"
	"slices"

	"github.com/facet/facet/facade"
)

// mould is a prefab, and the number of objects in a copy of it.
type mould struct {
	prefab  *facade.Prefab
	objects int
}

// welcome models what a call has made, at its first hook or else when it returns.
func (s *stage) welcome(o *facade.GameObject) {
	if arrival := s.arrival; arrival != nil {
		s.arrival = nil
		arrival(o)
	}
}

func (n *node) livingSize() (size int) {
	if n.object.IsDestroyed() {
		return 0
	}
	for _, child := range n.children {
		size += child.livingSize()
	}
	return size + 1
}

func (s *stage) makePrefab(n *node) {
	if size := n.livingSize(); 0 < size && size < 6 {
		s.moulds[s.IntN(len(s.moulds))] = mould{facade.PrefabOf(n.object), size}
	}
}

func (s *stage) instantiate(parent *node) {
	m := s.moulds[s.IntN(len(s.moulds))]
	if m.prefab == nil || len(s.nodes) >= s.population {
		return
	}
	if s.oneIn(2) {
		parent = nil
	}
	s.arrival = func(o *facade.GameObject) {
		for o.GetTransform().GetParent() != parent.transformOrNil() {
			o = o.GetTransform().GetParent().GetGameObject()
		}
		same(s.round, "the size of a copy", s.adopt(o, parent).size(), m.objects)
	}
	s.welcome(s.scene.Instantiate(m.prefab, facade.Placement{Position: s.vector(3), Parent: parent.transformOrNil()}))
}

func (s *stage) save(scene *facade.Scene) []byte {
	var file bytes.Buffer
	same(s.round, "Save's error", scene.Save(&file), nil)
	return file.Bytes()
}

func (s *stage) saveAndCompare() {
	s.count("save, load and save")
	s.file = s.save(s.scene)
	other := newScene()
	defer other.Close()
	same(s.round, "Load's error", other.Load(bytes.NewReader(s.file)), nil)
	if again := s.save(other); !bytes.Equal(again, s.file) {
		s.fail("a saved scene\n%s\nwas saved again as\n%s", s.file, again)
	}
}

func (s *stage) load(*facade.Scene) {
	if s.file == nil {
		return
	}
	s.count("load")
	s.arrival = func(*facade.GameObject) {
		known := len(s.nodes)
		for _, o := range s.scene.FindByType(facade.ObjectNone) {
			if s.byEntity[o.Entity()] == nil && o.GetTransform().GetParent() == nil {
				s.adopt(o, nil)
			}
		}
		for _, n := range s.nodes[known:] {
			n.loaded = true
		}
	}
	same(s.round, "Load's error", s.scene.Load(bytes.NewReader(s.file)), nil)
	s.welcome(nil)
	s.file = nil
}

// changeScene has the old scene's hooks keep still, so that what is carried over can be foretold.
func (s *stage) changeScene() {
	s.count("change scene")
	s.mischief = 0
	s.step(longestDelay + fixedStep)
	var sweep func(n *node)
	sweep = func(n *node) {
		if n.kept {
			n.drifts = true
			n.moveUnder(nil)
			return
		}
		for _, child := range slices.Clone(n.children) {
			sweep(child)
		}
		n.doomed = true
	}
	for _, n := range slices.Clone(s.nodes) {
		if n.parent == nil {
			sweep(n)
		}
	}
	s.scene.ChangeScene(func(scene *facade.Scene) {
		s.mischief = 20
		s.load(scene)
	})
	s.step(0)
}

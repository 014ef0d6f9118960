package soak

import (
	"bytes"
	"slices"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
)

// knownPrefab is a prefab, and the number of objects in a copy of it.
type knownPrefab struct {
	prefab  *facade.Prefab
	objects int
}

// modelNew adds to the model the objects that the running call has made. That happens at their first hook,
// or else when the call returns.
func (s *sandbox) modelNew(o *facade.GameObject) {
	if pendingModel := s.pendingModel; pendingModel != nil {
		s.pendingModel = nil
		pendingModel(o)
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

func (s *sandbox) makePrefab(n *node) {
	if size := n.livingSize(); 0 < size && size < 6 {
		s.prefabs[s.IntN(len(s.prefabs))] = knownPrefab{facade.PrefabOf(n.object), size}
	}
}

func (s *sandbox) instantiate(parent *node) {
	m := s.prefabs[s.IntN(len(s.prefabs))]
	if m.prefab == nil || !s.hasRoom() {
		return
	}
	if s.oneIn(2) {
		parent = nil
	}
	s.pendingModel = func(o *facade.GameObject) {
		for o.GetTransform().GetParent() != parent.transformOrNil() {
			o = o.GetTransform().GetParent().GetGameObject()
		}
		same(s.round, "the size of a copy", s.adopt(o, parent).size(), m.objects)
	}
	placement := facade.Placement{Position: s.vector(3), Parent: parent.transformOrNil()}
	s.modelNew(s.scene.Instantiate(m.prefab, placement))
}

func (s *sandbox) save(scene *facade.Scene) []byte {
	var file bytes.Buffer
	same(s.round, "Save's error", scene.Save(&file), nil)
	return file.Bytes()
}

func (s *sandbox) saveAndCompare() {
	s.count("save, load and save")
	file := s.save(s.scene)
	other := newScene(facade.WithLibrary(asset.NewLibrary(s.files.folder)))
	defer other.Close()
	same(s.round, "Load's error", other.Load(bytes.NewReader(file)), nil)
	if again := s.save(other); !bytes.Equal(again, file) {
		s.fail("a saved scene\n%s\nwas saved again as\n%s", file, again)
	}
	if s.level != nil {
		s.saw("saves of an open level")
	} else if !s.repeatable {
		s.file = file // Loading a save of a level would open that level a second time.
	}
}

func (s *sandbox) load() {
	if s.file == nil {
		return
	}
	s.count("load")
	s.pendingModel = func(*facade.GameObject) { s.adoptUnknown() }
	same(s.round, "Load's error", s.scene.Load(bytes.NewReader(s.file)), nil)
	s.modelNew(nil)
	s.file = nil
}

// changeScene lets the old scene's hooks make no operations, so that the model can predict what is carried over.
func (s *sandbox) changeScene() {
	s.count("change scene")
	s.quieten()
	var sweep func(n *node)
	sweep = func(n *node) {
		if n.kept {
			n.positionUnknown = true
			n.moveUnder(nil)
			return
		}
		for _, child := range slices.Clone(n.children) {
			sweep(child)
		}
		n.destroyed = true
	}
	for _, n := range slices.Clone(s.nodes) {
		if n.parent == nil {
			sweep(n)
		}
	}
	s.scene.ChangeScene(func(*facade.Scene) {
		s.level = nil
		s.nestedBudget = 20
		s.load()
	})
	s.step(0)
}

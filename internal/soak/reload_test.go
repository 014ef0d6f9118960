package soak

import (
	"slices"
	"strconv"
	"strings"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
)

// level is the open level: what its file says, and the objects that were made for that.
type level struct {
	file    *facade.File
	entries []entry
	// objects has those of each entry, by its name: its own, and for an instance the lamp.
	objects map[string][]*facade.GameObject
}

func (s *sandbox) pyramid() *asset.Model { return valueOf(s.scene.Library().Model(modelPath)) }

// checkAssets checks that an object has the newest version of the model wherever it has any.
func (s *sandbox) checkAssets(n *node) {
	meshes := []*asset.Mesh{meshOf(n.object)}
	if ground := n.object.GetNavMesh(); ground != nil {
		meshes = append(meshes, ground.GetSource())
	}
	for _, a := range facade.GetComponents[*actor](n.object) {
		if a.Model != nil {
			meshes = append(meshes, a.Model.Parts[0].Mesh)
		}
	}
	for i, mesh := range meshes {
		if mesh != nil {
			same(s.round, "the height of model "+strconv.Itoa(i)+" of an object", mesh.Data().Positions[0][1], s.files.height)
		}
	}
}

func (s *sandbox) reloadModel(*node) {
	if s.repeatable {
		return
	}
	s.files.writeModel(0.6 + s.Float32()/2)
	same(s.round, "Reload's error", s.scene.Reload(modelPath), nil)
	s.saw("models reloaded")
	for _, n := range s.nodes {
		if n.alive() && s.loops == 0 { // What a loop has added gets the new version at the end of the frame.
			s.checkAssets(n)
		}
		if meshOf(n.object) != nil {
			s.saw("users of a reloaded model")
		}
	}
}

// liveNode returns nil for an object that is destroyed, or that a Restore has undone.
func (s *sandbox) liveNode(o *facade.GameObject) *node {
	if o.IsDestroyed() {
		return nil
	}
	return s.nodeOf(o.Entity())
}

func (s *sandbox) usePrefabFile(*node) {
	if s.oneIn(2) {
		s.copyPrefabFile()
		return
	}
	if s.repeatable {
		return
	}
	s.files.writePrefab(2 + s.Float32())
	for _, e := range s.level.all() {
		if e.instance {
			if lamp := s.liveNode(s.level.objects[e.name][1]); lamp != nil && lamp.parts[lightPart].proxy != nil {
				lamp.parts[lightPart].value = s.files.intensity
				s.saw("level objects changed by their prefab")
			}
		}
	}
	same(s.round, "Reload's error", s.scene.Reload(prefabPath), nil)
	s.saw("prefab files reloaded")
}

func (s *sandbox) copyPrefabFile() {
	if !s.hasRoom() {
		return
	}
	s.pendingModel = func(o *facade.GameObject) {
		if parent := o.GetTransform().GetParent(); parent != nil {
			o = parent.GetGameObject()
		}
		s.checkLantern(o)
		s.adopt(o, nil)
	}
	s.modelNew(s.scene.Instantiate(s.filePrefab, facade.Placement{Position: s.vector(3)}))
	s.saw("copies of a prefab file")
}

func (s *sandbox) checkLantern(post *facade.GameObject) {
	lamp := post.GetTransform().GetChildren()[0].GetGameObject()
	same(s.round, "a new lamp's intensity", lamp.GetLight().GetIntensity(), s.files.intensity)
	s.must(facade.GetComponent[*actor](post).Friend == lamp && facade.GetComponent[*facade.Joint](lamp).GetOther() == post,
		"the references in a prefab lead to the copy's own objects")
}

func (l *level) all() []entry {
	if l == nil {
		return nil
	}
	return l.entries
}

func (s *sandbox) useLevel(*node) {
	switch {
	case s.repeatable || len(s.nodes) > s.population+8:
	case s.level == nil:
		s.openLevel()
	case s.level.file == nil: // This is one of its first hooks.
	case s.oneIn(12):
		s.closeLevel()
	default:
		s.editLevel()
	}
}

func (s *sandbox) openLevel() {
	l := &level{objects: map[string][]*facade.GameObject{}}
	s.level = l
	for range s.IntN(3) {
		s.addEntry()
	}
	s.writeLevel()
	file, err := s.scene.OpenFile(levelPath)
	same(s.round, "OpenFile's error", err, nil)
	s.modelNew(nil)
	l.file = file
	s.saw("levels opened")
}

func (s *sandbox) addEntry() {
	name := "e" + strconv.Itoa(s.files.version) + "-" + strconv.Itoa(len(s.level.entries))
	s.level.entries = append(s.level.entries, entry{name, s.vector(3), s.oneIn(2)})
}

// writeLevel has the objects of the new entries modelled at the next hook.
func (s *sandbox) writeLevel() {
	l := s.level
	s.files.write(levelPath, levelText(l.entries))
	s.pendingModel = func(*facade.GameObject) {
		found := s.adoptUnknown()
		for _, e := range l.entries {
			if l.objects[e.name] != nil {
				continue
			}
			n := found[e.name]
			s.must(n != nil && n.position == e.position, "a level has an object for each new entry, where that says")
			delete(found, e.name)
			l.objects[e.name] = []*facade.GameObject{n.object}
			for _, lamp := range n.children {
				l.objects[e.name] = append(l.objects[e.name], lamp.object)
			}
			s.saw("level objects added")
		}
		same(s.round, "the number of objects that no new entry accounts for", len(found), 0)
	}
}

func (s *sandbox) editLevel() {
	l := s.level
	if len(l.entries) > 0 && s.oneIn(2) {
		i := s.IntN(len(l.entries))
		s.markEntryDestroyed(l.entries[i])
		l.entries = slices.Delete(l.entries, i, i+1)
	}
	if len(l.entries) > 0 && s.oneIn(2) {
		e := &l.entries[s.IntN(len(l.entries))]
		e.position = s.vector(3)
		if n := s.liveNode(l.objects[e.name][0]); n != nil {
			n.position = e.position
			n.positionUnknown = s.moves(n.object)
			s.saw("level objects moved")
		}
	}
	if len(l.entries) < 4 && s.oneIn(2) {
		s.addEntry()
	}
	s.writeLevel()
	same(s.round, "Reload's error", s.scene.Reload(levelPath), nil)
	s.modelNew(nil)
	s.saw("levels reloaded")
}

func (s *sandbox) markEntryDestroyed(e entry) {
	for _, o := range s.level.objects[e.name] {
		if n := s.liveNode(o); n != nil {
			n.markDestroyed()
			s.saw("level objects removed")
		}
	}
}

func (s *sandbox) closeLevel() {
	l := s.level
	for _, e := range l.entries {
		s.markEntryDestroyed(e)
	}
	s.level = nil
	l.file.Close()
}

// reloadBroken spoils a file for one Reload, which must change nothing. The other operations then find the good version again.
func (s *sandbox) reloadBroken(*node) {
	path := oneOf(s.round, modelPath, prefabPath, levelPath)
	harm := s.IntN(4)
	share := s.Float32()
	if path == levelPath && (s.level == nil || s.level.file == nil) {
		return
	}
	good := s.files.folder[path]
	version := s.files.version
	switch harm {
	case 0:
		s.files.write(path, string(good.Data[:int(share*float32(len(good.Data)-1))]))
	case 1:
		s.files.write(path, "\x00\xff not a file of any kind")
	default:
		s.files.write(path, s.textWithLateMistake(path, harm))
	}
	var hash uint64
	if s.depth == 1 {
		hash = s.scene.Engine().Hash()
	}
	s.mustRefuse(s.scene.Reload(path), path)
	if s.depth == 1 {
		same(s.round, "the hash after a broken file", s.scene.Engine().Hash(), hash)
	}
	s.files.folder[path] = good
	s.files.version = version
	s.saw(map[string]string{modelPath: "broken models refused", prefabPath: "broken prefabs refused", levelPath: "broken levels refused"}[path])
}

// textWithLateMistake parses, and has good changes before the mistake, none of which may be made.
func (s *sandbox) textWithLateMistake(path string, harm int) string {
	switch path {
	case modelPath:
		return strings.Replace(modelText(3), `"count": 12`, `"count": 15`, 1)
	case prefabPath:
		return strings.Replace(prefabText(9), "[0, 0, 1]", "[0, 0, 0]", 1)
	}
	entries := append(slices.Clone(s.level.entries), entry{name: "new", instance: true})
	entries[0].position[0]++
	if harm == 2 {
		return levelText(entries, `{"prefab": "missing.json"}`)
	}
	return levelText(entries, `{"components": {"Rigidbody": {"Mass": -1}}}`)
}

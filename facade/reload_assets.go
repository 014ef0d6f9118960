package facade

import (
	"log"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/assetfile"
)

// An asset never changes, because other scenes, the mixer and snapshots may hold it. So a reload makes a new one,
// and replaces the pointers that the scene has. The game may still have old ones, in variables, prefabs and snapshots.
// Those are replaced when they come into the scene: as an object is made, or else at the end of the frame.

// reloadAssets is the half of Reload for models, textures, sounds, shaders, fonts, height maps and panoramas.
func (s *Scene) reloadAssets(path string) error {
	internals := internalsOf(s)
	r := internals.renewer
	if r == nil {
		r = newAssetRenewer(s)
	}
	err := r.catalog.Reload(path, r)
	if r.catalog.HasReloaded() {
		internals.renewer = r
	}
	return err
}

// Visit implements assetfile.Holder.
func (r *assetRenewer) Visit(visit func(held any)) {
	r.visit = visit
	r.walkScene()
	r.visit = nil
	r.end()
}

// Renew implements assetfile.Holder.
func (r *assetRenewer) Renew() error {
	// What an earlier reload has left behind is no reason to refuse this one. It is tried again at the end of the frame.
	defer clear(r.refused)
	defer r.end()
	r.walkScene()
	if !r.commit() {
		return r.problems[0]
	}
	r.reloads++
	r.renewed = r.reloads
	return nil
}

// renewComponents replaces the old assets that have come into components and resources since the last reload.
// After a Restore to before that, it looks into scripts too.
func (s *Scene) renewComponents() {
	switch r := internalsOf(s).renewer; {
	case r == nil:
	case r.renewed != r.reloads:
		s.renewAll()
	default:
		r.renewLeniently(r.walkWorld)
	}
}

// renewAll replaces the old assets anywhere in the scene.
func (s *Scene) renewAll() {
	if r := internalsOf(s).renewer; r != nil {
		r.renewed = r.reloads
		r.renewLeniently(r.walkScene)
	}
}

// renewObject replaces the old assets of a new object and its descendants, before their scripts wake.
func (s *Scene) renewObject(o *GameObject) {
	if r := internalsOf(s).renewer; r != nil && o.alive() {
		r.renewLeniently(func() { r.walkTree(o.entity) })
	}
}

// renewLeniently has no caller to refuse. So an entity that cannot take the new assets keeps the old, and the rest go on.
func (r *assetRenewer) renewLeniently(walk func()) {
	for done := false; !done; {
		walk()
		done = r.commit()
		for _, problem := range r.problems {
			if text := problem.Error(); !r.logged[text] {
				r.logged[text] = true
				log.Printf("facade: an asset stays as it was before its file was reloaded: %s", text)
			}
		}
		r.end()
	}
}

// isRefused takes zero for what belongs to no entity.
func (r *assetRenewer) isRefused(e ecs.Entity) bool { return len(r.refused) > 0 && r.refused[e] }

// newest returns the last good version of an asset that the game has kept in a variable.
func newest[T any](s *Scene, held *T) *T {
	if internalsOf(s).renewer == nil {
		return held
	}
	renewed, _ := assetfile.Of(s.engine).Newest(held)
	return renewed.(*T)
}

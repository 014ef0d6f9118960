package facade

import "errors"

// Reload takes the new version of a file that has changed: an asset, a prefab, or a scene file that OpenFile has opened.
// What the file did not change keeps its state. On an error the last good version stays, and a file that is not in use is passed over.
// Package reload calls it for each file that changes in a folder.
func (s *Scene) Reload(path string) error {
	s.mustBeOpen("Reload")
	if err := s.reloadAssets(path); err != nil {
		return err
	}
	return failure("Reload", errors.Join(internalsOf(s).prefabs.reload(path), s.reloadFiles(path)))
}

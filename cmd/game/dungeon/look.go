package dungeon

import "github.com/facet/facet/facade"

// look leaves out image light at low quality, since with no graphics card that takes a quarter of a frame.
// The scene's Environment is local, and so not in the hash: a recording replays at any quality.
type look struct{ facade.MonoBehaviour }

func (l *look) Update() {
	l.Scene().Environment().ImageLight = !l.Scene().Display().Quality().NoEffects
}

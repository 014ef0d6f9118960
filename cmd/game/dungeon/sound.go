package dungeon

import (
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
)

// sound returns an embedded sound. The level's scripts have theirs in fields, where the editor can change them.
func sound(name string) *asset.Sound { return must(library.Sound("sounds/" + name + ".wav")) }

// playAt plays a sound from an object's place, unless its field has been left empty.
func playAt(o *facade.GameObject, sound *asset.Sound) {
	if sound != nil {
		o.Scene().PlaySoundAt(sound, o.GetTransform().GetPosition(), 0.7)
	}
}

package audio_test

import (
	"runtime"
	"testing"
	"time"
	"weak"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/audio"
)

// playAndForget leaves the player with the only reference to a sound.
func playAndForget(p *audio.Player) weak.Pointer[asset.Sound] {
	sound := steady(9, 1)
	p.Play(sound, 1)
	return weak.Make(sound)
}

func isAlive(sound weak.Pointer[asset.Sound]) bool {
	runtime.GC()
	return sound.Value() != nil
}

func TestWithNoMixerAOneShotKeepsItsSoundOnlyWhileItCouldBePlayed(t *testing.T) {
	for _, engine := range []*systems.Engine{systems.NewEngine(), systems.NewEngine(systems.WithoutPlugins("audio"))} {
		sound := playAndForget(audio.Of(engine.World()))
		engine.Advance(450 * time.Millisecond)
		expect.Equal(t, isAlive(sound), true)
		engine.Advance(100 * time.Millisecond)
		expect.Equal(t, isAlive(sound), false)
		runtime.KeepAlive(engine)
	}
}

func TestAMixerLetsGoOfSoundsThatHaveEnded(t *testing.T) {
	s := newFixture()
	playAndForget(s.Player)
	sound := playAndForget(s.Player)
	s.record(4)
	expect.Equal(t, isAlive(sound), false)
	runtime.KeepAlive(s)
}

package facade_test

import (
	"bytes"
	"io"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/audio"
)

func secondOfSound() *asset.Sound {
	sound, _ := asset.NewSound([]float32{0.5, 0.5, 0.5, 0.5}, 1, 4)
	return sound
}

func TestAudioSourcePlaysByUnscaledTime(t *testing.T) {
	scene := facade.NewScene()
	source := facade.NewAudioSource(secondOfSound())
	source.SetPitch(2)
	source.Play()
	o := scene.NewGameObject("Bell", source)
	expect.Same(t, o.GetFixedComponent(facade.TypeAudioSource), facade.Component(source))
	scene.Clock().SetTimeScale(0)
	var before systems.Snapshot
	expect.NoError(t, scene.Engine().Snapshot(&before))
	for range 2 {
		for _, want := range []float32{0, 0.25, 0.5, 0.75} {
			scene.Step(time.Second / 8)
			expect.Equal(t, []any{source.IsPlaying(), source.GetTime()}, []any{true, want})
		}
		scene.Step(time.Second / 8)
		expect.Equal(t, source.IsPlaying(), false)
		expect.NoError(t, scene.Engine().Restore(&before))
	}
	source.SetSound(source.GetSound())
	expect.Equal(t, source.IsPlaying(), true)
	source.SetSound(nil)
	source.Play()
	expect.Equal(t, source.IsPlaying(), false)
}

func TestUseLoopPointsIsInSnapshotsAndTheHash(t *testing.T) {
	scene := facade.NewScene()
	source := facade.NewAudioSource(secondOfSound())
	scene.NewGameObject("Music", source)
	plain := scene.Engine().Hash()
	source.SetUseLoopPoints(true)
	expect.NotEqual(t, scene.Engine().Hash(), plain)

	var before systems.Snapshot
	expect.NoError(t, scene.Engine().Snapshot(&before))
	source.SetUseLoopPoints(false)
	expect.NoError(t, scene.Engine().Restore(&before))
	expect.Equal(t, source.GetUseLoopPoints(), true)
}

func TestAudioSourceInAPrefabPlaysInEachCopy(t *testing.T) {
	sound := secondOfSound()
	scene := facade.NewScene()
	prefab := facade.NewPrefab(func(s *facade.Scene) *facade.GameObject {
		o := s.NewGameObject("Bell", facade.NewAudioSource(sound))
		o.GetAudioSource().SetUseLoopPoints(true)
		o.GetAudioSource().Play()
		return o
	})
	one := scene.Instantiate(prefab, facade.Placement{})
	other := scene.Instantiate(prefab, facade.Placement{})
	one.GetAudioSource().Stop()
	expect.Equal(t, other.GetAudioSource().IsPlaying(), true)
	expect.Equal(t, other.GetAudioSource().GetUseLoopPoints(), true)
	expect.Same(t, other.GetAudioSource().GetSound(), sound)
}

func TestSoundsInSceneFiles(t *testing.T) {
	library := asset.NewLibrary(os.DirFS("../asset/testdata"))
	made := secondOfSound()
	loaded, err := library.Sound("tone-mono.ogg")
	expect.NoError(t, err)
	options := []facade.Option{facade.WithLibrary(library), facade.WithAsset("hum", made)}
	scene := facade.NewScene(options...)
	a := facade.NewAudioSource(made)
	a.SetVolume(0.5)
	a.SetPitch(2)
	a.SetRange(7)
	a.SetLoop(true)
	a.SetUseLoopPoints(true)
	a.SetSpatial(true)
	a.PlayFrom(0.25)
	scene.SetListener(scene.NewGameObject("Radio", facade.NewAudioSource(loaded)))
	scene.SetListener(scene.NewGameObject("Hero", a))
	var file bytes.Buffer
	expect.NoError(t, scene.Save(&file))

	again := facade.NewScene(options...)
	expect.NoError(t, again.Load(strings.NewReader(file.String())))
	b := again.Find("Hero").GetAudioSource()
	radio := again.Find("Radio").GetAudioSource()
	expect.Equal(t, []float32{b.GetVolume(), b.GetPitch(), b.GetRange(), b.GetTime()}, []float32{0.5, 2, 7, 0.25})
	expect.Equal(t, []bool{b.GetLoop(), b.IsSpatial(), b.IsPlaying(), radio.IsPlaying()}, []bool{true, true, true, false})
	expect.Equal(t, []bool{b.GetUseLoopPoints(), radio.GetUseLoopPoints()}, []bool{true, false})
	expect.Same(t, b.GetSound(), made)
	expect.Same(t, radio.GetSound(), loaded)
	expect.Same(t, again.GetListener(), again.Find("Hero"))
	again.SetListener(nil)
	expect.Same(t, again.GetListener(), nil)

	expect.Error(t, again.Load(strings.NewReader(strings.Replace(file.String(), "tone-mono", "gone", 1))), "gone.ogg")
	expect.Error(t, again.Load(strings.NewReader(strings.Replace(file.String(), `"Pitch": 2`, `"Pitch": 0`, 1))), "pitch")
	a.SetSound(secondOfSound())
	expect.Error(t, scene.Save(io.Discard), "WithAsset")
}

func TestSoundFromAPlaceIsHeardByTheListener(t *testing.T) {
	scene := facade.NewScene()
	out := make([][2]float32, 1)
	scene.SetListener(scene.NewGameObject("Hero", facade.NewTransform(mgl32.Vec3{50, 0, 0})))
	scene.SetVolume(0.5)
	scene.PlaySoundAt(secondOfSound(), mgl32.Vec3{50, 0, 20}, 1)
	scene.PlaySound(secondOfSound(), 2)
	scene.PlaySound(nil, 1)
	var mixer audio.Mixer
	mixer.Follow(scene.World(), 0)
	mixer.Mix(out)
	expect.Equal(t, out[0], [2]float32{0.5625, 0.5625})
}

func TestSoundMisuseNamesTheFix(t *testing.T) {
	scene := facade.NewScene()
	source := facade.NewAudioSource(nil)
	nan := float32(math.NaN())
	scene.NewGameObject("Bell", source)
	expect.Panic(t, func() { source.SetVolume(-1) }, "SetVolume", "Bell", "0 to 16")
	expect.Panic(t, func() { source.SetPitch(0) }, "SetPitch")
	expect.Panic(t, func() { source.SetRange(nan) }, "SetRange")
	expect.Panic(t, func() { source.SetSound(&asset.Sound{}) }, "NewSound")
	expect.Panic(t, func() { scene.SetVolume(nan) }, "volume")
	expect.Panic(t, func() { scene.PlaySoundAt(nil, mgl32.Vec3{nan}, 1) }, "position")
	expect.Panic(t, func() { scene.SetListener(facade.NewScene().NewGameObject("Stranger")) }, "another scene")
}

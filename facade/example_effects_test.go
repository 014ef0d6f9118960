package facade_test

import (
	"fmt"
	"log"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/cmd/game/arena/art"
	"github.com/facet/facet/facade"
)

func ExampleParticleSystem() {
	scene := facade.NewScene()

	scene.NewGameObject("Sparks", facade.NewParticleSystem(facade.ParticleSettings{
		Burst: 40, Lifetime: 0.6, Speed: 6, Variation: 0.5, Spread: math.Pi, Gravity: mgl32.Vec3{0, -9, 0},
		Size: 0.3, Color: mgl32.Vec4{1, 0.7, 0.2, 1},
	})).DestroyAfter(time.Second)

	sparks := scene.Find("Sparks")
	scene.Advance(100 * time.Millisecond)
	fmt.Println(sparks.GetParticleSystem().GetParticleCount())
	scene.Advance(time.Second)
	fmt.Println(sparks.IsDestroyed())
	// Output:
	// 40
	// true
}

func ExampleAudioSource() {
	scene := facade.NewScene()
	hero := scene.NewGameObject("Hero")
	position := mgl32.Vec3{5, 0, 0}
	library := asset.NewLibrary(art.Files)
	blast, err := library.Sound("blast.wav")
	if err != nil {
		log.Fatal(err)
	}

	music, err := library.Sound("music.wav") // or asset.LoadSound(path), or asset.NewSound(samples, channels, rate)
	if err != nil {
		log.Fatal(err)
	}
	source := facade.NewAudioSource(music)
	source.SetLoop(true)
	source.Play()
	scene.NewGameObject("Music", source)

	scene.SetListener(hero)
	scene.PlaySoundAt(blast, position, 1)

	scene.Advance(music.Duration() + time.Second)
	fmt.Printf("playing %v, %.0f s in\n", source.IsPlaying(), source.GetTime())
	// Output: playing true, 1 s in
}

package main

import "github.com/facet/facet/cmd/game/internal/synth"

// music is four bars of C, A minor, F and G: a harp, a flute and a low drone.
func music() synth.Sound {
	const (
		bar    = 3.0
		eighth = 3.0 / 8
	)
	chords := [][4]int{{48, 55, 60, 64}, {45, 52, 57, 60}, {41, 53, 57, 60}, {43, 50, 59, 62}}
	melody := []struct{ start, eighths, note int }{
		{0, 3, 76}, {3, 1, 74}, {4, 4, 79}, {8, 3, 76}, {11, 1, 74}, {12, 4, 72},
		{16, 2, 69}, {18, 2, 72}, {20, 3, 77}, {23, 1, 76}, {24, 4, 74}, {28, 2, 71}, {30, 2, 74},
	}
	held := func(seconds float64, note int) synth.Sound {
		return synth.Tone(synth.Mellow, seconds, synth.Pitch(note), synth.Pitch(note))
	}

	var dry synth.Sound
	for i, chord := range chords {
		start := bar * float64(i)
		for _, note := range chord[:3] {
			dry = dry.Plus(start, 0.14, held(1.4*bar, note).Swelled(0.35))
		}
		for step, voice := range []int{0, 1, 2, 3, 2, 3, 1, 2} {
			dry = dry.Plus(start+eighth*float64(step), 0.34, held(1.3, chord[voice]+12).Struck())
		}
	}
	for _, m := range melody {
		dry = dry.Plus(eighth*float64(m.start), 0.26, held(eighth*float64(m.eighths)+0.4, m.note).Swelled(0.15))
	}
	return dry.Plus(1.5*eighth, 0.25, dry).Plus(3*eighth, 0.1, dry).Looped(bar * float64(len(chords)))
}

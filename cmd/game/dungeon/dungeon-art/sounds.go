package main

import "github.com/facet/facet/cmd/game/internal/synth"

func effects() map[string]synth.Sound {
	creak := synth.Tone(synth.Brassy, 0.6, 95, 165).Tremolo(31).Swelled(0.55)
	gulp := func(hertz float64) synth.Sound { return synth.Tone(synth.Pure, 0.11, hertz, 2*hertz).Swelled(0.3) }
	effects := map[string]synth.Sound{
		"swing": synth.Noise(0.22, 3000, 500).Swelled(0.4),
		"hit":   thud(0.15, 190).Plus(0, 0.9, knock(2600)).Plus(0.03, 0.5, knock(1700)),
		"hurt": synth.Tone(synth.Brassy, 0.22, 210, 115).Swelled(0.12).
			Plus(0, 1, thud(0.14, 150)).
			Plus(0, 0.5, synth.Clang(0.18, 610)),
		"die":    thud(0.3, 130).Plus(0, 0.9, rattle()),
		"door":   knock(900).Plus(0.05, 0.45, creak).Plus(0.6, 1, thud(0.25, 90)),
		"pickup": synth.Arpeggio(synth.Mellow, 0.07, 0.3, 74, 81, 86),
		"drink": gulp(210).Plus(0.15, 1, gulp(240)).Plus(0.3, 1, gulp(280)).
			Plus(0.42, 0.35, synth.Arpeggio(synth.Pure, 0.05, 0.25, 81, 86, 90)),
		"trap": synth.Noise(0.55, 260, 1100).Swelled(0.5).Plus(0.22, 0.1, synth.Clang(0.4, 1480)),
		"win": synth.Arpeggio(synth.Brassy, 0.14, 0.3, 62, 69, 67, 69).
			Plus(0.6, 0.7, synth.Arpeggio(synth.Brassy, 0.02, 1.2, 62, 69, 74, 78)),
		"lose": synth.Arpeggio(synth.Hollow, 0.26, 0.45, 62, 58, 57).
			Plus(0.8, 0.8, synth.Arpeggio(synth.Hollow, 0.02, 1.1, 38, 50, 53)),
	}
	for name, dry := range effects {
		effects[name] = dry.Plus(0.07, 0.2, dry).Plus(0.16, 0.09, dry) // These are the echoes of stone walls.
	}
	effects["click"] = thud(0.04, 1100)
	return effects
}

func thud(seconds, hertz float64) synth.Sound {
	return synth.Tone(synth.Mellow, seconds, hertz, 0.4*hertz).Struck()
}

func knock(hertz float64) synth.Sound { return synth.Noise(0.05, hertz, 0.6*hertz).Struck() }

// rattle is bones that fall in a heap.
func rattle() synth.Sound {
	var s synth.Sound
	for i, at := range []float64{0, 0.07, 0.11, 0.2, 0.24, 0.31, 0.34, 0.43, 0.52} {
		hertz := 700 + 170*float64(i*3%7)
		s = s.Plus(at, 1-at, knock(2*hertz).Plus(0, 0.8, synth.Tone(synth.Hollow, 0.04, hertz, hertz).Struck()))
	}
	return s
}

// ambience is a drone in D minor, a draught, and water that drips.
func ambience() synth.Sound {
	const seconds = 12
	var s synth.Sound
	for i, chord := range [][]int{{38, 45, 53}, {38, 46, 55}, {38, 45, 52}} {
		start := seconds * float64(i) / 3
		for _, note := range chord {
			s = s.Plus(start, 0.3, synth.Tone(synth.Mellow, 8, synth.Pitch(note), synth.Pitch(note)).Swelled(0.5))
		}
		s = s.Plus(start+1, 0.12, synth.Noise(7, 180+70*float64(i), 330).Swelled(0.45))
	}
	for i, at := range []float64{1.3, 4.9, 5.5, 9.2} {
		hertz := 900 + 130*float64(i)
		drip := synth.Tone(synth.Pure, 0.06, hertz, 1.8*hertz).Struck()
		s = s.Plus(at, 0.35, drip).Plus(at+0.19, 0.12, drip).Plus(at+0.41, 0.05, drip)
	}
	return s.Looped(seconds)
}

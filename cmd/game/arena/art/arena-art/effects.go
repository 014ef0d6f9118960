package main

import "github.com/facet/facet/cmd/game/internal/synth"

func effects() map[string]synth.Sound {
	thud := func(seconds, from, to float64) synth.Sound {
		return synth.Tone(synth.Mellow, seconds, from, to).Struck()
	}
	horn := func(hertz float64) synth.Sound { return synth.Tone(synth.Hollow, 0.22, hertz, hertz).Swelled(0.2) }
	return map[string]synth.Sound{
		"swing": synth.Noise(0.2, 2600, 600).Swelled(0.35),
		"hit":   thud(0.16, 220, 60).Plus(0, 0.9, synth.Noise(0.09, 2400, 700).Struck()),
		"hurt":  synth.Tone(synth.Brassy, 0.24, 300, 130).Tremolo(38).Struck().Plus(0, 0.6, synth.Noise(0.1, 1000, 400).Struck()),
		"bolt": synth.Tone(synth.Hollow, 0.32, 1500, 280).Tremolo(45).Struck().
			Plus(0, 0.3, synth.Noise(0.25, 3600, 1200).Swelled(0.15)),
		"blast": thud(0.6, 120, 32).
			Plus(0, 1, synth.Noise(0.65, 700, 70).Struck()).
			Plus(0, 0.5, synth.Noise(0.12, 3000, 800).Struck()),
		"dash":   synth.Noise(0.26, 450, 3200).Swelled(0.4).Plus(0, 0.15, synth.Tone(synth.Pure, 0.24, 250, 800).Swelled(0.5)),
		"guard":  synth.Tone(synth.Mellow, 0.4, 260, 392).Swelled(0.2).Plus(0.04, 0.7, synth.Clang(0.42, 784)),
		"pickup": synth.Arpeggio(synth.Mellow, 0.06, 0.18, 81, 88),
		"craft":  synth.Clang(0.16, 880).Plus(0.13, 1, synth.Clang(0.16, 930)).Plus(0.26, 0.9, synth.Arpeggio(synth.Mellow, 0.05, 0.22, 84, 91)),
		"chest": synth.Tone(synth.Brassy, 0.2, 90, 170).Tremolo(42).Swelled(0.6).
			Plus(0.16, 1, synth.Arpeggio(synth.Mellow, 0.055, 0.26, 76, 79, 84, 88)),
		"die": synth.Tone(synth.Hollow, 0.42, 380, 60).Tremolo(22).Struck().Plus(0, 0.4, synth.Noise(0.35, 1400, 200).Struck()),
		"roar": synth.Tone(synth.Brassy, 0.9, 105, 58).
			Plus(0, 0.7, synth.Tone(synth.Brassy, 0.9, 149, 77)).
			Plus(0, 1.3, synth.Noise(0.9, 800, 250)).Tremolo(27).Swelled(0.2),
		"click": thud(0.045, 1200, 800),
		"alarm": horn(660).Plus(0.18, 1, horn(494)).Plus(0.36, 1, horn(660)),
		"win": synth.Arpeggio(synth.Brassy, 0.11, 0.22, 67, 72, 76).
			Plus(0.35, 0.7, synth.Arpeggio(synth.Brassy, 0.015, 0.7, 72, 76, 79, 84)),
		"lose": synth.Arpeggio(synth.Hollow, 0.19, 0.32, 67, 63, 62).Plus(0.57, 0.8, synth.Arpeggio(synth.Hollow, 0.01, 0.55, 48, 60)),
	}
}

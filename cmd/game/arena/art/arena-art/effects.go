package main

func effects() map[string]sound {
	thud := func(seconds, from, to float64) sound { return tone(mellow, seconds, from, to).struck() }
	horn := func(hertz float64) sound { return tone(hollow, 0.22, hertz, hertz).swelled(0.2) }
	return map[string]sound{
		"swing": noise(0.2, 2600, 600).swelled(0.35),
		"hit":   thud(0.16, 220, 60).plus(0, 0.9, noise(0.09, 2400, 700).struck()),
		"hurt":  tone(brassy, 0.24, 300, 130).tremolo(38).struck().plus(0, 0.6, noise(0.1, 1000, 400).struck()),
		"bolt": tone(hollow, 0.32, 1500, 280).tremolo(45).struck().
			plus(0, 0.3, noise(0.25, 3600, 1200).swelled(0.15)),
		"blast": thud(0.6, 120, 32).
			plus(0, 1, noise(0.65, 700, 70).struck()).
			plus(0, 0.5, noise(0.12, 3000, 800).struck()),
		"dash":   noise(0.26, 450, 3200).swelled(0.4).plus(0, 0.15, tone(pure, 0.24, 250, 800).swelled(0.5)),
		"guard":  tone(mellow, 0.4, 260, 392).swelled(0.2).plus(0.04, 0.7, clang(0.42, 784)),
		"pickup": arpeggio(mellow, 0.06, 0.18, 81, 88),
		"craft":  clang(0.16, 880).plus(0.13, 1, clang(0.16, 930)).plus(0.26, 0.9, arpeggio(mellow, 0.05, 0.22, 84, 91)),
		"chest": tone(brassy, 0.2, 90, 170).tremolo(42).swelled(0.6).
			plus(0.16, 1, arpeggio(mellow, 0.055, 0.26, 76, 79, 84, 88)),
		"die": tone(hollow, 0.42, 380, 60).tremolo(22).struck().plus(0, 0.4, noise(0.35, 1400, 200).struck()),
		"roar": tone(brassy, 0.9, 105, 58).
			plus(0, 0.7, tone(brassy, 0.9, 149, 77)).
			plus(0, 1.3, noise(0.9, 800, 250)).tremolo(27).swelled(0.2),
		"click": thud(0.045, 1200, 800),
		"alarm": horn(660).plus(0.18, 1, horn(494)).plus(0.36, 1, horn(660)),
		"win": arpeggio(brassy, 0.11, 0.22, 67, 72, 76).
			plus(0.35, 0.7, arpeggio(brassy, 0.015, 0.7, 72, 76, 79, 84)),
		"lose": arpeggio(hollow, 0.19, 0.32, 67, 63, 62).plus(0.57, 0.8, arpeggio(hollow, 0.01, 0.55, 48, 60)),
	}
}

// arpeggio plays MIDI notes one after another.
func arpeggio(t timbre, gap, ring float64, notes ...int) sound {
	var s sound
	for i, note := range notes {
		s = s.plus(gap*float64(i), 1, tone(t, ring, pitch(note), pitch(note)).struck())
	}
	return s
}

// clang has overtones that are not harmonics, as metal does.
func clang(seconds, hertz float64) sound {
	var s sound
	for i, ratio := range []float64{1, 1.51, 2.76, 4.07} {
		s = s.plus(0, 1/float64(i+1), tone(pure, seconds, hertz*ratio, hertz*ratio).struck())
	}
	return s
}

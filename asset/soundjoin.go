package asset

// joinSounds puts sounds end to end, with the most channels and the highest rate among them, so that none loses anything.
// The first loop among them is kept.
func joinSounds(parts []*Sound) (*Sound, error) {
	if len(parts) == 1 {
		return parts[0], nil
	}
	s := &Sound{}
	for _, part := range parts {
		s.channels = max(s.channels, part.channels)
		s.rate = max(s.rate, part.rate)
	}
	var frames int64
	for _, part := range parts {
		frames += s.framesFor(part, part.Frames())
	}
	if err := checkSoundSize(frames, s.channels, s.rate); err != nil {
		return nil, err
	}

	s.samples = make([]float32, 0, int(frames)*s.channels)
	for _, part := range parts {
		if s.loopEnd == 0 && part.loopEnd > 0 {
			s.loopStart = s.Frames() + int(s.framesFor(part, part.loopStart))
			s.loopEnd = s.Frames() + int(s.framesFor(part, part.loopEnd))
		}
		for frame := range s.framesFor(part, part.Frames()) {
			position := float64(frame) * float64(part.rate) / float64(s.rate)
			for channel := range s.channels {
				s.samples = append(s.samples, part.sampleAt(position, channel%part.channels))
			}
		}
	}
	return s, nil
}

// framesFor returns how many of the sound's frames last as long as some of a part's.
func (s *Sound) framesFor(part *Sound, frames int) int64 {
	return int64(frames) * int64(s.rate) / int64(part.rate)
}

// sampleAt returns a channel's level at or between frames, on the Catmull-Rom spline that the mixer uses too.
func (s *Sound) sampleAt(position float64, channel int) float32 {
	frame := int(position)
	t := float32(position - float64(frame))
	if t == 0 {
		return s.samples[frame*s.channels+channel]
	}
	last := s.Frames() - 1
	a := s.samples[max(frame-1, 0)*s.channels+channel]
	b := s.samples[frame*s.channels+channel]
	c := s.samples[min(frame+1, last)*s.channels+channel]
	d := s.samples[min(frame+2, last)*s.channels+channel]
	return b + t/2*(c-a+t*(2*a-5*b+4*c-d+t*(3*(b-c)+d-a)))
}

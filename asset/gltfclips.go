package asset

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset/internal/document"
)

var (
	properties     = map[string]Property{"translation": Position, "rotation": Rotation, "scale": Scale, "weights": Weights}
	interpolations = map[string]Interpolation{"": Linear, "LINEAR": Linear, "STEP": Step, "CUBICSPLINE": CubicSpline}
)

// timeline is a list of key times. Equal ones have the same id and memory.
type timeline struct {
	id    int
	times []float32
}

type timelines struct {
	byAccessor map[int]timeline
	byContent  map[string]timeline
}

func (l *loader) readClips() error {
	for i := range l.file.Animations {
		clip, err := l.readClip(&l.file.Animations[i])
		if err != nil {
			return within(label("animation", i, clip.Name), err)
		}
		l.model.Clips = append(l.model.Clips, clip)
	}
	return nil
}

func (l *loader) readClip(source *document.Animation) (Clip, error) {
	type target struct {
		node     int
		property Property
	}
	type timedTrack struct {
		Track
		timeline int
	}
	clip := Clip{Name: source.Name}
	moved := map[target]bool{}
	var tracks []timedTrack
	for i, channel := range source.Channels {
		property, known := properties[channel.Target.Path]
		if !known || channel.Target.Node == nil {
			continue
		}
		node, err := l.place(*channel.Target.Node)
		if err == nil && property == Weights && l.model.Nodes[node].WeightCount == 0 {
			continue // exporters leave these behind when they drop a mesh's morphs
		}
		track := timedTrack{Track: Track{Node: node, Property: property}}
		if moved[target{node, property}] {
			err = fmt.Errorf("an earlier channel also sets the %s of node %d", channel.Target.Path, *channel.Target.Node)
		} else if err == nil {
			track.timeline, err = l.readKeys(&track.Track, source.Samplers, channel.Sampler)
		}
		if err != nil {
			return clip, fmt.Errorf("channel %d: %w", i, err)
		}
		if property != Weights {
			l.model.Nodes[node].Skewed = nil
		}
		moved[target{node, property}] = true
		tracks = append(tracks, track)
	}
	slices.SortStableFunc(tracks, func(a, b timedTrack) int { return cmp.Compare(a.timeline, b.timeline) })
	for _, track := range tracks {
		clip.Tracks, clip.Duration = append(clip.Tracks, track.Track), max(clip.Duration, track.Times[len(track.Times)-1])
	}
	return clip, nil
}

// readKeys fills the rest of a track whose Node and Property are set, and returns its timeline's id.
func (l *loader) readKeys(track *Track, samplers []document.Keys, index *int) (int, error) {
	keys, err := document.At(samplers, "sampler", index)
	if err != nil {
		return 0, err
	}
	interpolation, known := interpolations[keys.Interpolation]
	if !known {
		return 0, fmt.Errorf("there is no interpolation %.40q", keys.Interpolation)
	}
	line, err := l.timeline(keys.Input)
	if err != nil {
		return 0, within("key times", err)
	}
	track.Times = line.times
	track.Interpolation = interpolation
	return line.id, within("key values", l.readValues(track, keys.Output))
}

func (l *loader) readValues(track *Track, accessor *int) (err error) {
	read := l.file.Floats
	shape := document.Vec3
	perKey := 3
	switch track.Property {
	case Rotation:
		read = l.file.Fractions
		shape = document.Vec4
		perKey = 4
	case Weights:
		shape = document.Scalar
		perKey = l.model.Nodes[track.Node].WeightCount
	}
	if track.Interpolation == CubicSpline {
		perKey *= 3
	}
	track.Values, err = read(accessor, shape, math.MaxInt)
	if err != nil {
		return err
	}
	if int64(len(track.Values)) != int64(perKey)*int64(len(track.Times)) {
		return fmt.Errorf("accessor %d has %d numbers, but %d keys need %d each", *accessor, len(track.Values), len(track.Times), perKey)
	}
	if track.Property == Rotation && track.Interpolation != CubicSpline {
		track.Values = slices.Clone(track.Values)
		keys := vectors[mgl32.Vec4](track.Values)
		for i := range keys {
			q := unitRotation(keys[i])
			keys[i] = q.V.Vec4(q.W)
		}
	}
	return nil
}

// timeline finds equal times by hashing, since exporters often write the same ones again for every channel.
func (l *loader) timeline(accessor *int) (timeline, error) {
	if line, known := l.timelines.byAccessor[valueOr(accessor, -1)]; known {
		return line, nil
	}
	times, err := l.file.Floats(accessor, document.Scalar, math.MaxInt)
	if err == nil {
		err = l.budget.Spend(len(times), 8) // for the content, and the map's copy of it
	}
	if err != nil {
		return timeline{}, err
	}
	if !slices.IsSorted(times) {
		return timeline{}, within(label("accessor", *accessor, ""), errors.New("the times go backwards"))
	}
	content := make([]byte, 0, 4*len(times))
	for _, time := range times {
		if time == 0 {
			time = 0 // and not -0, which is equal but has other bits
		}
		content = binary.LittleEndian.AppendUint32(content, math.Float32bits(time))
	}
	line, known := l.timelines.byContent[string(content)]
	if !known {
		line = timeline{len(l.timelines.byContent), times}
		l.timelines.byContent[string(content)] = line
	}
	l.timelines.byAccessor[*accessor] = line
	return line, nil
}

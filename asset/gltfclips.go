package asset

import (
	"cmp"
	"encoding/binary"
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

// timeline is a list of key times. Equal lists share an id and their memory, so that playback can search each once.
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
			return wrapError(label("animation", i, clip.Name), err)
		}
		l.model.Clips = append(l.model.Clips, clip)
	}
	return nil
}

// channelTarget is what a channel animates.
type channelTarget struct {
	node     int
	property Property
}

// timedTrack is a track, and the id of its timeline.
type timedTrack struct {
	Track
	timeline int
}

func (l *loader) readClip(source *document.Animation) (Clip, error) {
	clip := Clip{Name: source.Name}
	animated := map[channelTarget]bool{}
	var tracks []timedTrack
	for i := range source.Channels {
		track, err := l.readChannel(&source.Channels[i], source.Samplers, animated)
		if err != nil {
			return clip, fmt.Errorf("channel %d: %w", i, err)
		}
		if track != nil {
			tracks = append(tracks, *track)
		}
	}

	slices.SortStableFunc(tracks, func(a, b timedTrack) int { return cmp.Compare(a.timeline, b.timeline) })
	for _, track := range tracks {
		clip.Tracks = append(clip.Tracks, track.Track)
		clip.Duration = max(clip.Duration, track.Times[len(track.Times)-1])
	}
	return clip, nil
}

// readChannel returns a channel's track, and adds its target to those that the clip animates.
// It returns nil for a channel that has nothing to move.
func (l *loader) readChannel(
	channel *document.Channel, samplers []document.AnimationSampler, animated map[channelTarget]bool,
) (*timedTrack, error) {
	property, known := properties[channel.Target.Path]
	if !known || channel.Target.Node == nil {
		return nil, nil
	}
	node, err := l.nodeIndex(*channel.Target.Node)
	if err != nil {
		return nil, err
	}
	if property == Weights && l.model.Nodes[node].WeightCount == 0 {
		return nil, nil // exporters leave these behind when they drop a mesh's morphs
	}
	target := channelTarget{node, property}
	if animated[target] {
		return nil, fmt.Errorf("an earlier channel also sets the %s of node %d", channel.Target.Path, *channel.Target.Node)
	}
	animated[target] = true

	track := &timedTrack{Track: Track{Node: node, Property: property}}
	track.timeline, err = l.readKeys(&track.Track, samplers, channel.Sampler)
	if err != nil {
		return nil, err
	}
	if property != Weights {
		l.model.Nodes[node].Skewed = nil // a clip moves the position, rotation and scale, so those must place the node
	}
	return track, nil
}

// readKeys fills the rest of a track whose Node and Property are set, and returns its timeline's id.
func (l *loader) readKeys(track *Track, samplers []document.AnimationSampler, index *int) (int, error) {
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
		return 0, wrapError("key times", err)
	}
	track.Times = line.times
	track.Interpolation = interpolation
	return line.id, wrapError("key values", l.readValues(track, keys.Output))
}

func (l *loader) readValues(track *Track, accessor *int) (err error) {
	read := l.file.Floats
	shape := document.Vec3
	perKey := 3
	switch track.Property {
	case Rotation:
		read = l.file.NormalizedFloats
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
		return fmt.Errorf("accessor %d has %d numbers, but %d keys need %d each",
			*accessor, len(track.Values), len(track.Times), perKey)
	}

	// Rotations are normalised in a copy, since an accessor's numbers are shared. A spline's tangents must keep their lengths.
	if track.Property == Rotation && track.Interpolation != CubicSpline {
		track.Values = slices.Clone(track.Values)
		keys := asVectors[mgl32.Vec4](track.Values)
		for i := range keys {
			q := unitRotation(keys[i])
			keys[i] = q.V.Vec4(q.W)
		}
	}
	return nil
}

// timeline reads an accessor's key times. It finds equal lists by content, since exporters often write one again for every channel.
func (l *loader) timeline(accessor *int) (timeline, error) {
	if line, known := l.timelines.byAccessor[valueOr(accessor, -1)]; known {
		return line, nil
	}
	times, err := l.file.Floats(accessor, document.Scalar, math.MaxInt)
	if err != nil {
		return timeline{}, err
	}
	// Each time takes four bytes in the content below, and four in the map's copy of that.
	if err := l.budget.Charge(len(times), 8); err != nil {
		return timeline{}, err
	}
	if !slices.IsSorted(times) {
		return timeline{}, fmt.Errorf("accessor %d: the times go backwards", *accessor)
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
		line = timeline{id: len(l.timelines.byContent), times: times}
		l.timelines.byContent[string(content)] = line
	}
	l.timelines.byAccessor[*accessor] = line
	return line, nil
}

package scenefile

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/assetfile"
	"github.com/facet/facet/internal/format/codec"
	"github.com/facet/facet/internal/format/jsonc"
	"github.com/facet/facet/internal/math/spatial"
	"github.com/facet/facet/systems/transform"
)

// poseKeys name the columns that an object has unless it is "without" them.
var poseKeys = codec.Keys{"position", "rotation", "scale", "worldMatrix"}

const (
	posePosition = iota
	poseRotation
	poseScale
	poseMatrix
	poseCount
)

// PoseColumns are the components of a new object, boxed once. They are only read.
var PoseColumns = [poseCount]any{
	posePosition: transform.Position{},
	poseRotation: transform.Rotation{W: 1},
	poseScale:    transform.Scale{1, 1, 1},
	poseMatrix:   transform.WorldMatrix{},
}

func isPoseColumn(t reflect.Type) bool {
	return slices.ContainsFunc(PoseColumns[:], func(column any) bool { return reflect.TypeOf(column) == t })
}

func (s *saver) writePose(e ecs.Entity) error {
	pose := s.tree.LocalPose(e)
	turn := pose.Rotation
	err := cmp.Or(
		s.writePosePart(posePosition, pose.Position[:], []float32{0, 0, 0}),
		s.writePosePart(poseRotation, []float32{turn.V[0], turn.V[1], turn.V[2], turn.W}, []float32{0, 0, 0, 1}),
		s.writePosePart(poseScale, pose.Scale[:], []float32{1, 1, 1}),
	)
	has := [poseCount]bool{
		posePosition: ecs.Has[transform.Position](s.world, e),
		poseRotation: ecs.Has[transform.Rotation](s.world, e),
		poseScale:    ecs.Has[transform.Scale](s.world, e),
		poseMatrix:   ecs.Has[transform.WorldMatrix](s.world, e),
	}
	if err != nil || !slices.Contains(has[:], false) {
		return err
	}
	s.Writer.Key(objectKeys[keyWithout])
	s.Writer.Open('[', true)
	for part := range has {
		if !has[part] {
			s.Writer.String(poseKeys[part])
		}
	}
	s.Writer.Close()
	return nil
}

func (s *saver) writePosePart(part int, numbers, identity []float32) error {
	if !assetfile.Finite(numbers) {
		return fmt.Errorf("its %s is %v", poseKeys[part], slices.Clone(numbers)) // The clone keeps the pose off the heap.
	}
	if !slices.Equal(numbers, identity) {
		s.Writer.Key(poseKeys[part])
		s.Floats(numbers...)
	}
	return nil
}

func isPoseKey(name jsonc.Value) bool {
	return slices.ContainsFunc(poseKeys, func(key string) bool { return strings.EqualFold(key, string(name.Bytes())) })
}

// readPose lays what one layer says of a pose over a draft's. A column that it is without is nil.
func (l *loader) readPose(pose *[poseCount]any, keys *[objectKeyCount]jsonc.Value) error {
	for _, name := range keys[keyWithout].Elements() {
		if err := name.Expect(jsonc.String); err != nil {
			return err
		}
		if part, err := poseKeys.Find("", name); err == nil {
			pose[part] = nil
		}
	}

	given := [poseCount]jsonc.Value{posePosition: keys[keyPosition], poseRotation: keys[keyRotation], poseScale: keys[keyScale]}
	for part, from := range given {
		if from.Kind() == jsonc.Null {
			continue
		}
		value, err := l.readPosePart(part, from)
		if err != nil {
			return codec.Within(poseKeys[part], err)
		}
		pose[part] = value
	}
	if degrees := keys[keyDegrees]; degrees.Kind() != jsonc.Null {
		if keys[keyRotation].Kind() != jsonc.Null {
			return degrees.Errorf(`it has both a "rotation" and "degrees"; give one of the two`)
		}
		angles, err := l.readPosePart(posePosition, degrees)
		if err != nil {
			return codec.Within(objectKeys[keyDegrees], err)
		}
		pose[poseRotation] = transform.Rotation(spatial.Euler(mgl32.Vec3(angles.(transform.Position)).Mul(math.Pi / 180)))
	}
	return assetfile.ExpectOrNull(keys[keyWithout], jsonc.Array)
}

func (l *loader) readPosePart(part int, from jsonc.Value) (any, error) {
	var v mgl32.Vec4
	numbers := v[:3]
	if part == poseRotation {
		numbers = v[:]
	}
	if err := l.Floats(from, numbers); err != nil {
		return nil, err
	}
	switch {
	case !assetfile.Finite(numbers):
		return nil, from.Errorf("it is out of range; give finite numbers")
	case part == posePosition:
		return transform.Position(v.Vec3()), nil
	case part == poseScale:
		return transform.Scale(v.Vec3()), nil
	case mgl32.Abs(v.LenSqr()-1) > 1e-5:
		// A person has typed this rotation. One that Save wrote must keep its bits.
		return transform.Rotation(spatial.Unit(v.Quat())), nil
	}
	return transform.Rotation(v.Quat()), nil
}

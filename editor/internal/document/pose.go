package document

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/facet/facet/editor/internal/document/jsonedit"
	"github.com/facet/facet/facade"
	"github.com/facet/facet/systems/transform"
)

// These are the decimals that a pose is written with, which is finer than can be seen.
const (
	lengthDecimals     = 4
	degreeDecimals     = 3
	quaternionDecimals = 6
	// float32Digits is how many digits of a float32 are more than noise.
	float32Digits = 7
)

// poseKeys leads from the fields of a Pose to the keys that may hold them.
var poseKeys = map[string][]string{"Position": {keyPosition}, "Rotation": {keyRotation, keyDegrees}, "Scale": {keyScale}}

// SetPose gives an object a pose in its parent's space. It writes only the numbers that change, and rounds those.
func (d *Document) SetPose(id string, local transform.Pose) error {
	return d.set(func() error {
		o, err := d.object(id)
		if err != nil {
			return err
		}
		if err := checkPose(local); err != nil {
			return fmt.Errorf("%s: %w", id, err)
		}
		d.writePose(func() *jsonedit.Node { return d.ensureOwnValues(o) }, d.localPose(o), local, o.Parent)
		return nil
	}, setting{id: id})
}

// SetActive switches an object on or off.
func (d *Document) SetActive(id string, active bool) error {
	return d.set(func() error {
		o, err := d.object(id)
		if err == nil && o.Object.IsActive() != active {
			putFlag(d.ensureOwnValues(o), keyActive, active)
		}
		return err
	}, setting{id: id, field: keyActive})
}

func (d *Document) localPose(o facade.FileObject) transform.Pose {
	return transform.TreeOf(d.scene.World()).LocalPose(o.Object.Entity())
}

func checkPose(pose transform.Pose) error {
	for _, n := range slices.Concat(pose.Position[:], pose.Rotation.V[:], pose.Scale[:], []float32{pose.Rotation.W}) {
		if math.IsNaN(float64(n)) || math.IsInf(float64(n), 0) {
			return fmt.Errorf("the pose has the number %v; give finite ones", n)
		}
	}
	if pose.Rotation.Len() == 0 {
		return errors.New("the rotation is all zeros; begin with transform.IdentityPose")
	}
	return nil
}

// writePose writes the parts of a pose that differ from the old one. It asks for the place to write to only if there is any.
func (d *Document) writePose(values func() *jsonedit.Node, old, pose transform.Pose, parentID string) {
	decimals := d.positionDecimals(parentID)
	writeVector(values, keyPosition, old.Position, pose.Position, func(n float64) float64 { return round(n, decimals) })
	writeVector(values, keyScale, old.Scale, pose.Scale, roundScale)

	from := widen(old.Rotation)
	to := widen(pose.Rotation)
	const leastTurn = 1e-6 // It is the sine of half the angle, and about the noise in a float32.
	if from.Conjugate().Mul(to).V.Len() < leastTurn {
		return
	}
	own := values()
	if own.Get(keyRotation).IsNull() {
		degrees := nearestDegrees(to, numbersOf(own.Get(keyDegrees)))
		putNumbers(own, keyDegrees, degrees[:])
		d.raiseVersion()
		return
	}
	if from.Dot(to) < 0 {
		to = to.Scale(-1)
	}
	numbers := []float64{to.V[0], to.V[1], to.V[2], to.W}
	for i := range numbers {
		numbers[i] = round(numbers[i], quaternionDecimals)
	}
	putNumbers(own, keyRotation, numbers)
}

// positionDecimals gives more beneath a parent that magnifies.
func (d *Document) positionDecimals(parentID string) int {
	parent, found := d.Find(parentID)
	if !found {
		return lengthDecimals
	}
	scale := parent.Object.GetTransform().GetScale()
	largest := max(1, mgl32.Abs(scale[0]), mgl32.Abs(scale[1]), mgl32.Abs(scale[2]))
	return lengthDecimals + int(math.Log10(float64(min(largest, math.MaxFloat32))))
}

func writeVector(values func() *jsonedit.Node, key string, old, vector mgl32.Vec3, round func(float64) float64) {
	var numbers mgl64.Vec3
	var isSame [3]bool
	for i := range vector {
		numbers[i] = round(float64(vector[i]))
		isSame[i] = numbers[i] == round(float64(old[i]))
	}
	if isSame == [3]bool{true, true, true} {
		return
	}
	own := values()
	if written := own.Get(key); written.IsList() {
		for i, n := range numbersOf(written) {
			if isSame[i] {
				numbers[i] = n
			}
		}
	}
	putNumbers(own, key, numbers[:])
}

func numbersOf(list *jsonedit.Node) (numbers mgl64.Vec3) {
	for i, item := range list.Items() {
		numbers[i], _ = item.Number()
	}
	return numbers
}

// putNumbers leaves the text of each number that is there already.
func putNumbers(values *jsonedit.Node, key string, numbers []float64) {
	words := make([]string, len(numbers))
	for i, n := range numbers {
		words[i] = strconv.FormatFloat(n, 'f', -1, 64)
	}
	list := jsonedit.Parse("[" + strings.Join(words, ", ") + "]")
	if written := values.Get(key); written != nil {
		merge(written, written, list, nil)
	} else {
		put(values, key, list)
	}
}

// round also drops the digits that a float32 does not have, and the sign of a zero.
func round(n float64, decimals int) float64 {
	if n != 0 {
		decimals = min(decimals, float32Digits-1-exponentOf(n))
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'f', max(decimals, 0), 64), 64)
	if rounded == 0 {
		return 0
	}
	return rounded
}

// roundScale keeps as many digits of a small scale as of one near 1.
func roundScale(n float64) float64 {
	if n == 0 {
		return 0
	}
	return round(n, lengthDecimals+max(0, -exponentOf(n)-1))
}

func exponentOf(n float64) int { return int(math.Floor(math.Log10(math.Abs(n)))) }

package nav

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// turner turns agents about Y. It keeps the sine and cosine of half the last angle, as most agents have the same TurnSpeed.
type turner struct{ angle, sin, cos float32 }

// turnTowards returns an upright rotation whose -Z is at most an angle further towards a unit heading than that of from.
func (t *turner) turnTowards(from mgl32.Quat, heading point, angle float32) mgl32.Quat {
	if angle != t.angle {
		sin, cos := math.Sincos(min(float64(angle), math.Pi) / 2)
		*t = turner{angle: angle, sin: float32(sin), cos: float32(cos)}
	}

	// A rotation about Y has only a W and a Y, which are the cosine and the sine of half its angle. A point holds the two.
	current := point{from.W, from.V[1]}
	if current.dot(current) < 1e-12 {
		current = point{1, 0}
	}
	current = current.scale(1 / current.length())

	// There are two half-angle formulas, and each is precise where the other is not.
	target := point{1 - heading.z, -heading.x}
	if heading.z > 0 {
		target = point{-heading.x, 1 + heading.z}
	}
	target = target.scale(1 / target.length())
	if current.dot(target) < 0 {
		target = target.scale(-1) // This is the same rotation, by the shorter way.
	}

	side := current.right().dot(target)
	if abs(side) > t.sin {
		signedSin := t.sin * side / abs(side)
		target = current.scale(t.cos).add(current.right().scale(signedSin))
	}
	return mgl32.Quat{W: target.x, V: mgl32.Vec3{0, target.z, 0}}
}

package input

// Pair is two keys that work against each other, for BindAxis.
type Pair struct{ Negative, Positive Key }

// FourWay is a Stick or Directions, for BindVector.
type FourWay interface{ directions() Directions }

// Directions is four keys that work as a stick does. One may be left out.
type Directions struct{ Up, Left, Down, Right Key }

// The usual directions.
var (
	WASD   = Directions{KeyW, KeyA, KeyS, KeyD}
	Arrows = Directions{KeyUp, KeyLeft, KeyDown, KeyRight}
	DPad   = Directions{PadUp, PadLeft, PadDown, PadRight}
)

// On returns the same keys on one pad.
func (d Directions) On(pad Pad) Directions {
	return Directions{d.Up.On(pad), d.Left.On(pad), d.Down.On(pad), d.Right.On(pad)}
}

func (d Directions) directions() Directions { return d }

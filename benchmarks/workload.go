package benchmarks

import (
	"encoding/binary"
	"fmt"
	"hash"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"
)

// Workload is one kind of frame, written for each layout. The first layout that runs is the baseline for ratios.
type Workload struct {
	Name, Summary string
	Layouts       []Layout
	// Family is how many places in a row are destroyed and spawned together, as a hierarchy needs. Zero is one.
	Family int
}

// Layout is one way to hold a workload's objects.
type Layout struct {
	Name, Summary string
	// Build returns an empty population with n places, which may use so many threads.
	Build func(n, threads int) Population
	// OnRequest leaves the layout out unless -layout names it, as for one that needs another program.
	OnRequest bool
}

// Population is a number of places, each of which holds one object. Every layout is given the same calls.
type Population struct {
	Spawn func(place int, body *Body)
	// Destroy empties a place, which is filled again before Settle.
	Destroy func(place int)
	// Settle, if set, finishes what a round of Spawn and Destroy has begun. It is not timed.
	Settle func()
	// Prepare, if set, runs before each Frame. It is not timed, but its allocations count.
	Prepare func()
	// Frame is the work that is timed.
	Frame func()
	// Result adds all that the frames have worked out to a checksum.
	Result func(*Checksum)
	// Outside is for a population in another process, which must measure itself.
	Outside *Outside
}

// Outside has the measurements that a population in another process takes of itself.
type Outside struct {
	// FrameTime returns the time that the last Frame took, and Bytes the memory in use.
	FrameTime func() time.Duration
	Bytes     func() uint64
}

// Body is random values for an object to start with.
type Body struct {
	// Position is within 100 m of the origin on each axis, Velocity within 5 m/s, and Scale from 0.5 to 2.
	Position, Velocity, Scale mgl32.Vec3
	Rotation                  mgl32.Quat
	// Kind is any number, for a workload that has objects of several kinds.
	Kind uint32
}

// Checksum sums up a layout's results, which must be the same in every layout to the last bit.
type Checksum struct {
	hash  hash.Hash64
	bytes []byte
}

// Add adds numbers, whose order counts.
func (c *Checksum) Add(numbers ...float32) {
	c.bytes = c.bytes[:0]
	for _, n := range numbers {
		c.bytes = binary.LittleEndian.AppendUint32(c.bytes, math.Float32bits(n))
	}
	c.hash.Write(c.bytes)
}

// Check returns an error unless a workload's layouts agree for n objects, fresh and churned. It is for tests:
// it times nothing, and leaves out the layouts that are OnRequest.
func Check(w Workload, n int) error {
	mustBeWellFormed([]Workload{w})
	layouts := slices.DeleteFunc(slices.Clone(w.Layouts), func(l Layout) bool { return l.OnRequest })
	for _, state := range states {
		var first string
		for i, layout := range layouts {
			sum := verify(populate(w, layout, n, 1, state))
			if i == 0 {
				first = sum
			} else if sum != first {
				return disagreement(fmt.Sprintf("%s/%s/n=%d/%s", w.Name, layout.Name, n, state), sum, layouts[0].Name, first)
			}
		}
	}
	return nil
}

func disagreement(name, sum, baseline, want string) error {
	return fmt.Errorf("%s has checksum %s, but %s has %s: they did not do the same work", name, sum, baseline, want)
}

func mustBeWellFormed(workloads []Workload) {
	checkName := func(what, name string, taken []string) []string {
		selectable := name != "" && name == strings.TrimSpace(name) && !strings.Contains(name, ",")
		if !selectable || slices.Contains(taken, name) {
			panic(fmt.Sprintf("benchmarks: a flag could not choose the %s %q; give each a name of its own, with no comma",
				what, name))
		}
		return append(taken, name)
	}
	var names []string
	for _, w := range workloads {
		names = checkName("workload", w.Name, names)
		if len(w.Layouts) == 0 || slices.ContainsFunc(w.Layouts, func(l Layout) bool { return l.Build == nil }) {
			panic(fmt.Sprintf("benchmarks: the workload %q cannot be built; give it Layouts, each with a Build function", w.Name))
		}
		var layouts []string
		for _, layout := range w.Layouts {
			layouts = checkName("layout", layout.Name, layouts)
		}
	}
}

package facade

import (
	"math"
	"slices"

	"github.com/facet/facet/facade/internal/scripts"
)

// ParallelBehaviour is MonoBehaviour for a script whose FixedUpdate, Update and LateUpdate touch only its own object.
// Those hooks then run on all workers, with the same result at any number. Its other hooks run as any script's do.
//
// An update may change the script's fields, its object's Transform, and the settings and data that the object has already.
// It may read what no script of its kind is writing: the time, input, and objects that have no parallel script.
// Anything else goes through Later. systems.WithAccessChecks finds a script that breaks these rules.
//
// Within one ExecutionOrder, parallel scripts run before the others.
type ParallelBehaviour struct{ behaviour }

// GetType returns TypeScript.
func (*ParallelBehaviour) GetType() ComponentType { return TypeScript }

func (*ParallelBehaviour) isParallel() {}

// Later makes a call that may do anything, once the parallel scripts that are running have finished.
// Such calls come in the order in which the scripts were added. Outside a parallel update the call is made at once.
//
//	s.Later(s.GetGameObject().Destroy)
func (b *ParallelBehaviour) Later(call func()) {
	if call == nil {
		panic("facade: Later: the function is nil; give the call to make")
	}
	if run := &b.Scene().parallel; run.running {
		run.postpone(postponed{script: b.script, call: call})
	} else {
		call()
	}
}

// freeLane returns the first parallel lane that none of the object's scripts has. If there is none, the script runs serially.
func (o *GameObject) freeLane() uint8 {
	for lane := range uint8(math.MaxUint8) {
		if !slices.ContainsFunc(o.scripts, func(s *script) bool { return s.Lane == lane+1 }) {
			return lane + 1
		}
	}
	return scripts.SerialLane
}

// mustBeSerial stops a call that reaches beyond one object while parallel scripts run.
// It does so at any worker count, so that the mistake shows on every machine.
func (s *Scene) mustBeSerial(call string) {
	if s.parallel.running {
		panic("facade: " + call + " is not allowed in the update of a ParallelBehaviour; hand the call to Later, or embed MonoBehaviour instead")
	}
}

package replay

// simulationRevision goes up by one with each change that gives the same setup and input another state hash:
// a change to a system's arithmetic, to a component's fields, to the hash itself or to a sample game's rules.
// TestTheRevisionMatchesTheSimulation fails until it is raised. It is private because raising an exported
// constant would be a change to the API.
const simulationRevision = 3

// Revision returns the revision of the simulation in this build, which a Recorder writes into its file.
// Hashes can be compared only within one revision.
func Revision() int { return simulationRevision }

// Revision returns the revision of the simulation that made the recording, or 0 if the file names none.
func (r *Recording) Revision() int { return r.revision }

// Checked reports whether the player compares hashes. It does not if PlayOptions.Unchecked is set, or if the
// recording is from another revision of the simulation. A nil Err then says only that every frame was played.
func (p *Player) Checked() bool {
	return !p.options.Unchecked && p.recording.revision == simulationRevision
}

package animation

import "cmp"

// MachineRecord is all that a Machine holds, as plain data for a file.
type MachineRecord struct {
	States *States
	// State is the first of the States if it is zero. Entered is the one that has had OnEnter and not OnExit.
	State, Entered StateType
	// Started says that the animator has been given the state's motion, and Announced that the callbacks of the change have run.
	Started, Announced bool
	// PlayedThrough says that the clip has ended once, and Displaced that it was not the state's own.
	PlayedThrough, Displaced bool
	// Resuming says that the displaced state has been requested again.
	Resuming bool
	// Layer is that of the last motion that the machine started.
	Layer uint8
}

// Record returns the machine's state.
func (m *Machine) Record() MachineRecord {
	return MachineRecord{
		States:        m.states,
		State:         m.state,
		Entered:       m.entered,
		Started:       !m.motionPending,
		Announced:     !m.callbacksPending,
		PlayedThrough: m.playedThrough,
		Displaced:     m.displaced,
		Resuming:      m.resumePending,
		Layer:         m.layer,
	}
}

// Machine returns a machine in the recorded state.
func (r *MachineRecord) Machine() (Machine, error) {
	m := Machine{
		states:           r.States,
		state:            cmp.Or(r.State, NewMachine(r.States).state),
		entered:          r.Entered,
		motionPending:    !r.Started,
		callbacksPending: !r.Announced || !r.Started,
		playedThrough:    r.PlayedThrough,
		displaced:        r.Displaced,
		resumePending:    r.Resuming,
		layer:            r.Layer,
	}
	if err := checkLayer(int(r.Layer), 0); err != nil {
		return m, err
	}
	if err := m.CheckState(m.state); err != nil {
		return m, err
	}
	if m.entered == 0 {
		return m, nil
	}
	return m, m.CheckState(m.entered)
}

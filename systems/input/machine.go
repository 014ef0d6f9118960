package input

// machine is what belongs to the player's computer rather than to the game.
type machine struct {
	labels    [MouseLeft]string // empty where the layout agrees with a US keyboard
	clipboard SystemClipboard
	rerunning bool // the frame is being run again, which other computers may not be doing
}

// OutsideSnapshots keeps a Restore from rewinding the machine, and hashes from depending on it.
func (*machine) OutsideSnapshots() {}

func newMachine() *machine { return &machine{clipboard: new(memoryClipboard)} }

// ownMachine makes the machine of a State that did not come from Of.
func (s *State) ownMachine() *machine {
	if s.machine == nil {
		s.machine = newMachine()
	}
	return s.machine
}

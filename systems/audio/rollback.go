package audio

import (
	"math"

	"github.com/facet/facet/internal/values/rows"
)

// maxRollback is the seconds for which sounds are remembered. To go further back is to return to a checkpoint, which has sound.
const maxRollback = 3

// savedPlayer is where a Player was at a snapshot.
type savedPlayer struct {
	player *Player
	frame  uint64
	time   float64
	// These are how many cues each history had taken.
	oneShots, starts uint64
}

func (p *Player) followSnapshots() {
	world := rows.Open(p.world)
	world.KeepInSnapshots(func() rows.Copy { return &savedPlayer{player: p} })
	world.AddPart(rows.Part{Arrived: p.dropHistory})
}

func (s *savedPlayer) Save() {
	p := s.player
	p.keepsHistory = true
	s.frame = p.frame
	s.time = p.time
	s.oneShots = p.played.cues
	s.starts = p.started.cues
}

func (s *savedPlayer) Restore() {
	p := s.player
	p.frame = s.frame
	if p.now-s.time > maxRollback {
		p.dropHistory()
		return
	}
	p.time = s.time
	p.played.undo(s.frame, s.oneShots)
	p.started.undo(s.frame, s.starts)
}

// dropHistory has the frames from here on count as new.
func (p *Player) dropHistory() {
	p.time = p.now
	p.played.dropBefore(math.Inf(1))
	p.started.dropBefore(math.Inf(1))
}

// catchingUp reports whether the last frame was run again, and more such are to come.
func (p *Player) catchingUp() bool { return p.time < p.now }

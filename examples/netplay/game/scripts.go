package game

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/facade"
)

const (
	pushForce   = 60 // N
	kickOffWait = time.Second
	// ballLife ends a round in which the ball is stuck.
	ballLife = 15 * time.Second
)

// Player is pushed around by its side's input.
type Player struct {
	facade.MonoBehaviour
	Side int
}

func (p *Player) FixedUpdate() {
	input := ecs.Resource[Controls](p.Scene().World()).Inputs[p.Side]
	// A state from the network may lack any component.
	if body := p.GetGameObject().GetRigidbody(); body != nil {
		body.AddForce(directionOf(input).Mul(pushForce))
	}
}

// CheckState keeps ReadState from taking a side that would be out of range.
func (p *Player) CheckState() error { return checkSide(p.Side) }

func checkSide(side int) error {
	if side != 0 && side != 1 {
		return fmt.Errorf("there is no side %d", side)
	}
	return nil
}

// Ball sounds when a player hits it.
type Ball struct{ facade.MonoBehaviour }

func (b *Ball) OnCollisionEnter(other *facade.GameObject) {
	if facade.GetComponent[*Player](other) != nil {
		b.Scene().PlaySound(kickSound, 1) // The engine plays nothing in a tick that is run again.
	}
}

// Goal takes the ball, and tells the referee.
type Goal struct {
	facade.MonoBehaviour
	Scorer int
}

func (g *Goal) OnTriggerEnter(other *facade.GameObject) {
	if facade.GetComponent[*Ball](other) == nil {
		return
	}
	sparks := g.Scene().Instantiate(sparksPrefab, facade.Placement{Position: other.GetTransform().GetPosition()})
	sparks.DestroyAfter(time.Second)
	other.Destroy()
	facade.Send(g.Scene(), Scored{Side: g.Scorer})
}

func (g *Goal) CheckState() error { return checkSide(g.Scorer) }

// Scored is the event of a goal.
type Scored struct{ Side int }

func (s *Scored) CheckState() error { return checkSide(s.Side) }

// Referee keeps the score in its object's text, and brings each new ball.
// Its handler and its timer are exported methods, because a closure cannot be sent.
type Referee struct {
	facade.MonoBehaviour
	Score    [2]int
	nextBall *facade.Timer
}

func (r *Referee) Init() {
	facade.Subscribe(r, r.OnScored)
	r.kickOffIn(kickOffWait)
}

func (r *Referee) OnScored(goal Scored) {
	r.Score[goal.Side]++
	if text := r.GetGameObject().GetWidget(); text != nil {
		text.SetText(scoreText(r.Score))
	}
	r.kickOffIn(kickOffWait)
}

func (r *Referee) KickOff() {
	if old := r.Scene().Find("Ball"); old != nil {
		old.Destroy()
	}
	across := 6*r.Scene().Random().Float32() - 3
	r.Scene().Instantiate(ballPrefab, facade.Placement{Position: mgl32.Vec3{0, 2, across}})
	r.kickOffIn(ballLife)
}

func (r *Referee) kickOffIn(delay time.Duration) {
	if r.nextBall != nil {
		r.nextBall.Stop()
	}
	r.nextBall = r.Invoke(delay, r.KickOff)
}

func scoreText(score [2]int) string { return fmt.Sprintf("Red %d : %d Blue", score[0], score[1]) }

package main

import (
	"errors"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/examples/netplay/game"
	"github.com/facet/facet/examples/netplay/rollback"
	"github.com/facet/facet/render/window"
)

// maxOwed is how much time is made up for after a slow frame.
const maxOwed = 10 * game.TickLength

// loop updates a session in real time. It is a window.Game.
type loop struct {
	game    *game.Game
	session *rollback.Session
	side    int
	title   string
	owed    time.Duration
	err     error
}

func newLoop(g *game.Game, session *rollback.Session) *loop {
	if *join {
		return &loop{game: g, session: session, side: 1, title: "Netplay: you are blue"}
	}
	return &loop{game: g, session: session, side: 0, title: "Netplay: you are red"}
}

func (l *loop) run() error {
	if !*headless {
		err := window.Run(l, window.Config{Title: l.title, Width: 800, Height: 500})
		return errors.Join(err, l.err)
	}
	last := time.Now()
	for !l.session.Done() {
		time.Sleep(game.TickLength - l.owed)
		now := time.Now()
		if err := l.update(now.Sub(last)); err != nil {
			return err
		}
		last = now
	}
	return nil
}

func (l *loop) World() *ecs.World { return l.game.Scene.World() }

func (l *loop) Step(dt time.Duration) {
	l.err = l.frame(dt)
	if l.err != nil || l.session.Done() {
		l.game.Scene.Quit()
	}
}

func (l *loop) frame(dt time.Duration) error {
	if err := l.game.Unsmooth(); err != nil {
		return err
	}
	if err := l.update(dt); err != nil {
		return err
	}
	return l.game.Smooth(dt)
}

// update runs the ticks that have come due.
func (l *loop) update(dt time.Duration) error {
	l.owed = min(l.owed+dt, maxOwed)
	for l.owed >= game.TickLength {
		l.owed -= game.TickLength
		if err := l.session.Update(l.input()); err != nil {
			return err
		}
	}
	return nil
}

func (l *loop) input() rollback.Input {
	if *headless || *bot {
		return l.game.Bot(l.side)
	}
	return l.game.Keys()
}

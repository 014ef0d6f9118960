// Netplay is a ball game for two processes, with prediction, rollback, a late join and a check for desync.
// docs/netplay.md says how to run it and how it works.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"time"

	"github.com/facet/facet/examples/netplay/game"
	"github.com/facet/facet/examples/netplay/link"
	"github.com/facet/facet/examples/netplay/rollback"
)

var (
	join     = flag.Bool("join", false, "join a host, instead of being one")
	address  = flag.String("address", "127.0.0.1:7777", "where the host listens")
	delay    = flag.Duration("delay", 0, "delay each packet that this side sends, by up to 1s")
	loss     = flag.Float64("loss", 0, "drop this share of the packets that this side sends, as in 0.05")
	headless = flag.Bool("headless", false, "open no window, and let a bot play")
	bot      = flag.Bool("bot", false, "let a bot play in the window")
	ticks    = flag.Int64("ticks", 0, "stop at this tick, which must be the same on both sides; there are 50 in a second")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal("netplay: ", err)
	}
}

func run() error {
	if err := checkFlags(); err != nil {
		return err
	}
	socket, err := connect()
	if err != nil {
		return err
	}
	defer socket.Close()

	g := game.New()
	session, err := rollback.NewSession(rollback.Config{
		Game:  g,
		Link:  &link.Lossy{Link: socket, Delay: *delay, Loss: *loss, Random: rand.New(rand.NewPCG(rand.Uint64(), 0)), Now: time.Now},
		Guest: *join,
		End:   *ticks,
		Log:   os.Stdout,
	})
	if err != nil {
		return err
	}

	err = newLoop(g, session).run()
	if errors.Is(err, rollback.ErrNoHost) {
		return fmt.Errorf("%w at %s; start one there first, without -join. A host takes one guest", err, *address)
	}
	fmt.Println(session.Stats())
	return err
}

func checkFlags() error {
	switch {
	case flag.NArg() > 0:
		return fmt.Errorf("%q is not a flag; give an address with -address", flag.Arg(0))
	case *delay < 0 || *delay > time.Second:
		return errors.New("-delay must be from 0 to 1s")
	case !(*loss >= 0 && *loss < 1):
		return errors.New("-loss must be at least 0 and less than 1")
	case *ticks < 0 || *ticks > math.MaxInt32:
		return fmt.Errorf("-ticks must be from 0 to %d", math.MaxInt32)
	}
	return nil
}

func connect() (*link.UDP, error) {
	if *join {
		return link.Dial(*address)
	}
	socket, err := link.Listen(*address, rollback.Greeting())
	if err == nil {
		fmt.Println("hosting at", socket.Address())
	}
	return socket, err
}

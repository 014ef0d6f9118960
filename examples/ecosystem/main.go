// Ecosystem runs foxes and rabbits as systems alone, with no facade and no window.
// It prints the populations and a hash, which is the same for any -workers.
package main

import (
	"flag"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/systems"
)

func main() {
	workers := flag.Int("workers", runtime.GOMAXPROCS(0), "goroutines to spread the work over")
	seed := flag.Uint64("seed", 1, "seed of the random numbers")
	flag.Parse()
	if *workers < 1 {
		fmt.Fprintln(os.Stderr, "ecosystem: give -workers 1 or more")
		os.Exit(2)
	}

	engine := newEcosystem(systems.WithWorkers(*workers), systems.WithSeed(*seed))
	census := ecs.Resource[Census](engine.World())
	fmt.Println("time  rabbits  foxes    born   eaten  starved")
	for range 12 {
		engine.Advance(5 * time.Second)
		fmt.Printf("%3.0fs %8d %6d %7d %7d %8d\n", engine.Clock().Elapsed().Seconds(),
			census.Rabbits, census.Foxes, census.Born, census.Eaten, census.Starved)
	}
	fmt.Printf("hash %016x\n", engine.Hash())
}

//go:build !amd64

package solver

const noVectorUnit = "solver: no vector unit"

func gather(*wideMotion, *motion, *[Lanes]int32, bool)       { panic(noVectorUnit) }
func scatter(*wideMotion, *motion, *[Lanes]int32)            { panic(noVectorUnit) }
func warmStartWide(*contactBatch, *widePair)                 { panic(noVectorUnit) }
func solveNormalWide(*contactBatch, *widePair, *contactPass) { panic(noVectorUnit) }
func solveFrictionWide(*contactBatch, *widePair)             { panic(noVectorUnit) }

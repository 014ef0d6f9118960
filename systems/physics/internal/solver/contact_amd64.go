package solver

// gather loads the velocities of eight bodies and, if asked, how far they have moved.
//
//go:noescape
func gather(into *wideMotion, motions *motion, indices *[Lanes]int32, withDeltas bool)

// scatter stores their velocities, except the immovable body's.
//
//go:noescape
func scatter(from *wideMotion, motions *motion, indices *[Lanes]int32)

//go:noescape
func warmStartWide(batch *contactBatch, bodies *widePair)

//go:noescape
func solveNormalWide(batch *contactBatch, bodies *widePair, pass *contactPass)

//go:noescape
func solveFrictionWide(batch *contactBatch, bodies *widePair)

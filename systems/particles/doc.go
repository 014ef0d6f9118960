// Package particles gives off sparks, smoke and the like. An Engine steps each Emitter after the LateUpdate phase.
//
// A step only notes births. Where a particle is follows from its age, and is worked out when it is drawn,
// so a server pays next to nothing.
package particles

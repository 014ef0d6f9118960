// Package particles emits sparks, smoke and the like. An Engine steps each Emitter after the LateUpdate phase.
//
// A step only records the particles that are born. A particle's position is computed from its age when it is drawn,
// so a server pays next to nothing.
package particles

// Package progress has what the sample games share to say how a game stands, and to keep it in a file.
package progress

// Outcome is how a game stands.
type Outcome string

// The outcomes.
const (
	Playing Outcome = "playing"
	Won     Outcome = "won"
	Lost    Outcome = "lost"
)

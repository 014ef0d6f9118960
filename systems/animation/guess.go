package animation

import (
	"slices"
	"strings"
	"unicode"

	"github.com/facet/facet/asset"
)

const guessedFade = 0.15

// guesses has the usual states, each with the words that exporters and artists use for it, best first.
var guesses = []struct {
	state State
	words []string
}{
	{State{Type: Idle, Motion: Motion{Loop: true}}, []string{"idle", "stand", "standing", "wait", "survey", "breathe", "breathing"}},
	{State{Type: Walk, Motion: Motion{Loop: true}}, []string{"walk", "walking", "move"}},
	{State{Type: Run, Motion: Motion{Loop: true}}, []string{"run", "running", "sprint", "jog", "jogging", "gallop"}},
	{State{Type: Jump, Next: Idle}, []string{"jump", "jumping"}},
	{State{Type: Attack, Next: Idle}, []string{"attack", "attacking", "slash", "punch", "shoot", "bite"}},
	{State{Type: Skill, Next: Idle}, []string{"skill", "spellcast", "cast", "spell"}},
	{State{Type: Hit, Next: Idle}, []string{"hit", "hurt", "damage"}},
	{State{Type: Death}, []string{"death", "die", "dying", "dead"}},
}

// asides mark a clip as a part or a special case of what it is named for.
var asides = []string{"idle", "start", "land", "end", "pose", "block", "back", "backward", "backwards", "left", "right"}

// GuessStates returns the usual states that a model has clips for, going by their names, to use as they are or to change.
// Idle is always first, and is the rest pose if no clip fits. Walk and Run stand in for each other, and if no name
// is known at all, the first clip is both.
func GuessStates(model *asset.Model) (states []State) {
	clips := map[StateType]string{}
	for _, guess := range guesses {
		if clip := clipFor(model, guess.words); clip != "" {
			clips[guess.state.Type] = clip
		}
	}
	if len(clips) == 0 && len(model.Clips) > 0 {
		clips[Walk] = "#0"
	}
	for _, guess := range guesses {
		state := guess.state
		state.Clip, state.Fade = clips[state.Type], guessedFade
		if state.Clip == "" && state.Type == Run {
			state.Clip, state.Speed = clips[Walk], 1.5
		} else if state.Clip == "" && state.Type == Walk {
			state.Clip, state.Speed = clips[Run], 0.6
		}
		if state.Clip != "" || state.Type == Idle {
			states = append(states, state)
		}
	}
	return states
}

// clipFor takes the plainest name: "Idle" before "Idle_Combat", and that before "Jump_Idle".
func clipFor(model *asset.Model, keywords []string) (name string) {
	for _, keyword := range keywords {
		best := 0
		for _, clip := range model.Clips {
			words := wordsOf(clip.Name)
			at := slices.Index(words, keyword)
			cost := 2*len(words) + min(at, 1)
			if slices.ContainsFunc(words, func(word string) bool { return word != keyword && slices.Contains(asides, word) }) {
				cost += 10
			}
			if at >= 0 && (name == "" || cost < best) {
				name, best = clip.Name, cost
			}
		}
		if name != "" {
			return name
		}
	}
	return ""
}

// wordsOf splits at all but letters, and where a capital follows a small letter.
func wordsOf(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}

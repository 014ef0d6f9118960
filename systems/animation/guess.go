package animation

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/facet/facet/asset"
)

// guessedFade is the cross-fade of every guessed state, in seconds.
const guessedFade = 0.15

// guesses has the usual states, each with the words that exporters and artists use for it, best first.
var guesses = []struct {
	state State
	words []string
}{
	{State{Type: Idle, Motion: Motion{Loop: true}}, []string{"idle", "stand", "wait", "survey", "breathe", "breathing"}},
	{State{Type: Walk, Motion: Motion{Loop: true}}, []string{"walk", "walking", "move"}},
	{State{Type: Run, Motion: Motion{Loop: true}}, []string{"run", "running", "sprint", "jog", "jogging", "gallop"}},
	{State{Type: Jump, Next: Idle}, []string{"jump", "jumping"}},
	{State{Type: Attack, Next: Idle}, []string{"attack", "attacking", "slash", "punch", "shoot", "bite"}},
	{State{Type: Skill, Next: Idle}, []string{"skill", "spellcast", "cast", "spell"}},
	{State{Type: Hit, Next: Idle}, []string{"hit", "hurt", "damage"}},
	{State{Type: Death}, []string{"death", "die", "dying", "dead"}},
}

// GuessStates returns the usual states that a model has clips for, going by their names, to use as they are or to change.
// Idle is always first, and is the rest pose if no clip fits. Walk and Run stand in for each other, and if no name
// is known at all, the longest clip is both.
func GuessStates(model *asset.Model) (states []State) {
	clips := map[StateType]string{}
	for _, guess := range guesses {
		if clip := clipFor(model, guess.words); clip != "" {
			clips[guess.state.Type] = clip
		}
	}
	if len(clips) == 0 && len(model.Clips) > 0 {
		clips[Walk] = "#" + strconv.Itoa(longestClip(model))
	}
	for _, guess := range guesses {
		state := guess.state
		state.Clip = clips[state.Type]
		state.Fade = guessedFade
		switch {
		case state.Clip == "" && state.Type == Run:
			state.Clip = clips[Walk]
			state.Speed = 1.5
		case state.Clip == "" && state.Type == Walk:
			state.Clip = clips[Run]
			state.Speed = 0.6
		}
		if state.Clip != "" || state.Type == Idle {
			states = append(states, state)
		}
	}
	return states
}

// longestClip returns the index of the longest clip. The first may be an empty take that an exporter has left in the file.
func longestClip(model *asset.Model) (longest int) {
	for i, clip := range model.Clips {
		if clip.Duration > model.Clips[longest].Duration {
			longest = i
		}
	}
	return longest
}

// clipFor returns the plainest clip name that has one of the keywords, or "" if none has.
// It takes "Idle" before "Idle_Combat", and that before "Jump_Idle".
func clipFor(model *asset.Model, keywords []string) (name string) {
	best := 0
	for _, clip := range model.Clips {
		cost, matches := nameCost(wordsOf(clip.Name), keywords)
		if matches && (name == "" || cost < best) {
			name = clip.Name
			best = cost
		}
	}
	return name
}

// nameCost rates the words of a clip's name: the lower the cost, the better they fit the keywords.
func nameCost(words, keywords []string) (cost int, matches bool) {
	at := slices.IndexFunc(words, func(word string) bool { return slices.Contains(keywords, word) })
	if at < 0 {
		return 0, false
	}
	cost = 4 * len(words)
	cost += slices.Index(keywords, words[at])
	if at > 0 {
		cost += 2
	}
	for _, word := range words {
		if !slices.Contains(keywords, word) && isQualifier(word) {
			cost += 40
		}
	}
	return cost, true
}

var qualifiers = []string{"start", "land", "end", "pose", "block", "back", "backward", "backwards", "left", "right"}

// isQualifier reports whether a word marks a clip as a part or a special case of what it is named for.
func isQualifier(word string) bool {
	for _, guess := range guesses {
		if slices.Contains(guess.words, word) {
			return true
		}
	}
	return slices.Contains(qualifiers, word)
}

// wordsOf returns the words of a name in lower case. It splits at all but letters, and where a capital follows a small letter.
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

// Package naming helps a user who has given a name that is not known.
package naming

import (
	"fmt"
	"math"
	"strings"
)

const (
	maxListed  = 200 // how many known names an error lists
	maxLetters = 100 // how many of a name's letters are compared
)

// Choices returns the end of an error message: the nearest known name if one is near, and a list of them all.
func Choices(name string, known []string) string {
	if len(known) == 0 {
		return "; there are none"
	}
	list := fmt.Sprintf("%q", known[:min(len(known), maxListed)])
	list = list[1 : len(list)-1]
	if len(known) > maxListed {
		list += fmt.Sprintf(" and %d more", len(known)-maxListed)
	}
	if nearest := Nearest(name, known); nearest != "" {
		return fmt.Sprintf("; did you mean %q? The choices are %s", nearest, list)
	}
	return "; the choices are " + list
}

// Nearest returns the known name that is fewest edits from name, or "" if none is near.
// One that holds name or is held in it, as "LeftShift" does "Shift", comes after those one edit away.
func Nearest(name string, known []string) (nearest string) {
	wanted := letters(name)
	bestCost := math.MaxInt
	for _, candidate := range known {
		cost, near := matchCost(wanted, letters(candidate))
		if near && cost < bestCost {
			nearest = candidate
			bestCost = cost
		}
	}
	return nearest
}

// matchCost rates how far apart two names are, and reports whether they are near enough for one to be suggested.
func matchCost(wanted, offered []rune) (cost int, near bool) {
	edits := editDistance(wanted, offered)
	if edits == 0 {
		return 0, true
	}
	shorter := min(len(wanted), len(offered))
	nested := strings.Contains(string(offered), string(wanted)) || strings.Contains(string(wanted), string(offered))
	if edits > 1 && shorter >= 3 && nested {
		return maxLetters + edits, true // This lies between the costs of one edit and of two.
	}
	near = edits < shorter && edits <= len(wanted)/3+1
	return edits * maxLetters, near
}

func letters(name string) []rune {
	runes := []rune(strings.ToLower(name))
	return runes[:min(len(runes), maxLetters)]
}

// editDistance is the Levenshtein distance: it counts the letters that must be added, dropped or changed.
func editDistance(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			substitution := diagonal
			if a[i] != b[j] {
				substitution++
			}
			diagonal = row[j+1]
			row[j+1] = min(substitution, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

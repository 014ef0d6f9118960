// Package naming helps a user who has given a name that is not known.
package naming

import (
	"fmt"
	"math"
	"strings"
)

const (
	mostListed = 200
	longest    = 100 // letters that are compared
)

// Choices returns the end of an error message: the nearest known name if one is near, and a list of them all.
func Choices(name string, known []string) string {
	if len(known) == 0 {
		return "; there are none"
	}
	list := fmt.Sprintf("%q", known[:min(len(known), mostListed)])
	list = list[1 : len(list)-1]
	if len(known) > mostListed {
		list += fmt.Sprintf(" and %d more", len(known)-mostListed)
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
	least := math.MaxInt
	for _, candidate := range known {
		offered := letters(candidate)
		edits := distance(wanted, offered)
		shorter := min(len(wanted), len(offered))
		cost := edits * longest
		if edits > 1 && shorter >= 3 && (strings.Contains(string(offered), string(wanted)) || strings.Contains(string(wanted), string(offered))) {
			cost = longest + edits
		} else if edits > 0 && (edits >= shorter || edits > len(wanted)/3+1) {
			continue
		}
		if cost < least {
			nearest = candidate
			least = cost
		}
	}
	return nearest
}

func letters(name string) []rune {
	runes := []rune(strings.ToLower(name))
	return runes[:min(len(runes), longest)]
}

// distance counts the letters that must be added, dropped or changed.
func distance(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

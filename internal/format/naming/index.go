package naming

import "strconv"

// NameOrIndex returns what find will take to mean one part of a model: the part's name if that leads to it, and otherwise
// its index, as in "#3". Parts may share a name, or have none.
func NameOrIndex(name string, index int, find func(string) (int, error)) string {
	if name != "" && name[0] != '#' {
		if first, err := find(name); err == nil && first == index {
			return name
		}
	}
	return "#" + strconv.Itoa(index)
}

package inspector

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
)

// member is a key of a JSON object, and its value.
type member struct {
	key   string
	value json.RawMessage
}

// patch returns JSON with a value put where some keys and indices lead. Members keep their order.
// An edit goes by way of JSON because that can name an asset which has yet to be loaded.
func patch(whole json.RawMessage, steps []any, value json.RawMessage) (json.RawMessage, error) {
	if len(steps) == 0 {
		return value, nil
	}
	if index, isIndex := steps[0].(int); isIndex {
		var list []json.RawMessage
		if json.Unmarshal(whole, &list) != nil || index >= len(list) {
			return nil, errGone
		}
		patched, err := patch(list[index], steps[1:], value)
		if err != nil {
			return nil, err
		}
		list[index] = patched
		return json.Marshal(list)
	}

	key := steps[0].(string)
	members := membersOf(whole)
	index := slices.IndexFunc(members, func(m member) bool { return m.key == key })
	if index < 0 {
		index = len(members)
		members = append(members, member{key: key})
	}
	patched, err := patch(members[index].value, steps[1:], value)
	members[index].value = patched
	return objectOf(members...), err
}

// membersOf returns none for anything but an object.
func membersOf(object json.RawMessage) (members []member) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	if opener, _ := decoder.Token(); opener != json.Delim('{') {
		return nil
	}
	for decoder.More() {
		key, err := decoder.Token()
		var value json.RawMessage
		if err != nil || decoder.Decode(&value) != nil {
			break
		}
		members = append(members, member{key.(string), value})
	}
	return members
}

func objectOf(members ...member) json.RawMessage {
	var parts []string
	for _, m := range members {
		parts = append(parts, string(quoted(m.key))+": "+string(m.value))
	}
	return json.RawMessage("{" + strings.Join(parts, ", ") + "}")
}

func quoted(text string) json.RawMessage {
	encoded, _ := json.Marshal(text) // Any string can be marshalled.
	return encoded
}

var null = json.RawMessage("null")

package codec

import (
	"strings"

	"github.com/facet/facet/internal/format/jsonc"
	"github.com/facet/facet/internal/format/naming"
)

// Keys are the names that an object may have.
type Keys []string

// Find returns the place of a key, in any letter case. Its error suggests the nearest.
func (k Keys) Find(what string, key jsonc.Value) (int, error) {
	name := key.Bytes()
	for i := range k {
		if k[i] == string(name) {
			return i, nil
		}
	}
	for i := range k {
		if strings.EqualFold(k[i], string(name)) {
			return i, nil
		}
	}
	return -1, key.Errorf("unknown %s %v%s", what, key, naming.Choices(string(name), k))
}

// Sort puts each of an object's values in the place of its key. The places of those that it lacks are left as they are.
func (k Keys) Sort(object jsonc.Value, into []jsonc.Value) error {
	if err := object.Expect(jsonc.Object); err != nil {
		return err
	}
	for key, value := range object.Members() {
		i, err := k.Find("key", key)
		if err != nil {
			return err
		}
		if !into[i].Missing() {
			return key.Errorf("the key %v is given twice", key)
		}
		into[i] = value
	}
	return nil
}

package input

import (
	"strings"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

func TestEveryKeyHasANameOfItsOwn(t *testing.T) {
	for key := range keyCount {
		expect.NotEqual(t, key.String(), "")
		expect.Equal(t, strings.IndexAny(key.String(), " *="), -1)
		expect.Equal(t, KeyNamed(strings.ToUpper(key.String())), key)
	}
	expect.Equal(t, KeyNamed("Any"), KeyNone)
}

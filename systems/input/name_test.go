package input

import (
	"strings"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

func TestEveryKeyHasANameOfItsOwn(t *testing.T) {
	for key := range keyCount {
		expect.Equal(t, key.String() != "" && !strings.ContainsAny(key.String(), " *="), true)
		expect.Equal(t, KeyNamed(strings.ToUpper(key.String())), key)
	}
	expect.Equal(t, KeyNamed("Any"), KeyNone)
}

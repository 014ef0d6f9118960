package nav

import (
	"math"
	"slices"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

func TestAGroundThatDoesNotFitItsSettingsIsRefused(t *testing.T) {
	const columns = 82
	l := newLab()
	for _, test := range []struct {
		forge func(*storedGround)
		want  string
	}{
		{func(s *storedGround) { s.Settings.CellSize = 0.1 }, "its settings make 161604"},
		{func(s *storedGround) { s.Walkable = nil }, "0 cells"},
		{func(s *storedGround) { s.Centre[0] = float32(math.NaN()) }, "within 1e9"},
		{func(s *storedGround) { s.Heights = slices.Repeat([]float32{3e38}, len(s.Heights)) }, "height"},
		{func(s *storedGround) { s.Walkable[5] = true }, "border"},
		{func(s *storedGround) { s.Walkable[5*columns] = true }, "border"},
		{func(s *storedGround) { s.Walkable[5*columns-1] = true }, "border"},
		{func(s *storedGround) { s.Walkable[len(s.Walkable)-5] = true }, "border"},
	} {
		stored, err := storeGround(l.baked(l.grid).ground)
		expect.NoError(t, err)
		test.forge(&stored)
		_, err = restoreGround(stored)
		expect.Error(t, err, "the bake of the Grid", test.want)
	}
}

func TestAnAgentThatIsNotWhereItsChecksumSaysStaysWhereItIs(t *testing.T) {
	l := newLab()
	outside := vec{500, 0, 500}
	e := l.send(outside, vec{})
	a := l.agents.Of(e)
	a.position = flat(outside)
	a.checksum = l.baked(l.grid).checksum
	expect.NoError(t, a.checkWalk())
	l.run(20)
	expect.Equal(t, l.at(e), outside)
}

package facade_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/facet/facet/facade"
	"github.com/facet/facet/internal/testutil/expect"
)

type ranked struct {
	facade.MonoBehaviour
	rank int
	ran  *[]int
}

func (r *ranked) ExecutionOrder() int { return r.rank }
func (r *ranked) Update()             { *r.ran = append(*r.ran, r.rank) }

func TestManyExecutionOrdersKeepTheirTurnsAsTheyComeAndGo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	s := facade.NewScene()
	var ran []int
	var alive []*ranked
	for range 20 {
		for range 50 {
			script := &ranked{rank: random.IntN(400) - 200, ran: &ran}
			s.NewGameObject("Ranked", script)
			alive = append(alive, script)
		}
		ran = nil
		s.Step(frame)

		var want []int
		for _, script := range alive {
			want = append(want, script.rank)
		}
		slices.Sort(want)
		expect.Equal(t, ran, want)

		for _, script := range alive[:len(alive)/2] {
			script.GetGameObject().Destroy()
		}
		alive = alive[len(alive)/2:]
		s.Step(frame)
	}
}

package ecs

import (
	"fmt"
	"slices"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"pgregory.net/rapid"
)

func TestEachReceiverSeesEachEventOnceInOrder(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		w := NewWorld()
		sender := NewSender[string](w)
		sent := 0
		var receivers []Receiver[string]
		var owed [][]string
		send := func() {
			sent++
			sender.Send(fmt.Sprint(sent))
			for i := range owed {
				owed[i] = append(owed[i], fmt.Sprint(sent))
			}
		}
		for range 60 {
			if len(receivers) == 0 || rapid.IntRange(0, 9).Draw(t, "join") == 0 {
				receivers = append(receivers, NewReceiver[string](w))
				owed = append(owed, nil)
			}
			for range rapid.IntRange(0, 12).Draw(t, "sends") {
				send()
			}
			i := rapid.IntRange(0, len(receivers)-1).Draw(t, "receiver")
			most := rapid.IntRange(0, 40).Draw(t, "most")
			expect.Equal(t, receivers[i].Len(), len(owed[i]))
			if most == 0 {
				receivers[i].Close()
				expect.Equal(t, slices.Collect(receivers[i].Read()), nil)
				receivers = slices.Delete(receivers, i, i+1)
				owed = slices.Delete(owed, i, i+1)
				continue
			}
			var got []string
			want := slices.Clone(owed[i][:min(most, len(owed[i]))])
			for event := range receivers[i].Read() {
				send()
				got = append(got, event)
				if len(got) == most {
					break
				}
			}
			expect.Equal(t, got, want)
			owed[i] = owed[i][len(got):]
		}
	})
}

func TestAForgottenReceiverHitsAStatedLimit(t *testing.T) {
	w := NewWorld()
	sender := NewSender[tag](w)
	forgotten := NewReceiver[tag](w)
	for range maxUnreadEvents {
		sender.Send(tag{})
	}
	expect.Panic(t, func() { sender.Send(tag{}) }, "ecs.tag", "16777216", "Close")
	expect.Equal(t, forgotten.Len(), maxUnreadEvents)
	forgotten.Close()
	sender.Send(tag{})
}

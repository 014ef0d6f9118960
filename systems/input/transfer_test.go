package input_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/testutil/seeded"
	"github.com/facet/facet/systems"
	"github.com/facet/facet/systems/input"
	"pgregory.net/rapid"
)

func send(t expect.T, from, to *systems.Engine) {
	var state bytes.Buffer
	expect.NoError(t, from.WriteState(&state))
	expect.NoError(t, to.ReadState(&state))
	expect.Equal(t, to.Hash(), from.Hash())
}

func TestInputThatIsSentGoesOnAlike(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		engines := []*systems.Engine{systems.NewEngine(), systems.NewEngine()}
		sender := input.Of(engines[0].World())
		receiver := input.Of(engines[1].World())
		sender.Bind("fire", input.KeyA)
		send(t, engines[0], engines[1])
		for range 20 {
			feed := drawFeed(t)
			feed(sender)
			feed(receiver)
			switch rapid.IntRange(0, 3).Draw(t, "then") {
			case 0:
				receiver.Bind("stray", input.KeyB)
				engines[1].Step(time.Second)
				send(t, engines[0], engines[1])
			case 1:
				engines[0].Step(13 * time.Millisecond)
				engines[1].Step(13 * time.Millisecond)
			}
			expect.Equal(t, engines[1].Hash(), engines[0].Hash())
			expect.Equal(t, receiver.AllBindings(), sender.AllBindings())
			expect.Equal(t, receiver.Action("fire").Value(), sender.Action("fire").Value())
		}
	})
}

func TestTheClipboardAndTheLabelsStayTheReceivers(t *testing.T) {
	from := systems.NewEngine()
	to := systems.NewEngine()
	input.Of(from.World()).SetClipboard("theirs")
	in := input.Of(to.World())
	in.SetClipboard("mine")
	in.SetLabel(input.KeyW, "Z")
	send(t, from, to)
	expect.Equal(t, []string{in.Clipboard(), in.Label(input.KeyW)}, []string{"mine", "Z"})
}

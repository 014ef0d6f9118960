package facade

import (
	"bytes"
	"reflect"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/internal/values/rows"
)

type numberListener struct{ MonoBehaviour }

func (*numberListener) Hear(int) {}

// An interface may hold a pointer to any known type, and that has the type's methods.
func TestATopicWhoseReceiverIsANilPointerIsRefused(t *testing.T) {
	options := []Option{WithScriptState(), WithScript[*numberListener]("Listener")}
	from := NewScene(options...)
	script := &numberListener{}
	from.NewGameObject("Ear", script)
	Subscribe(script, script.Hear)
	receiver := &from.events.topics[0].receiver
	*receiver = reflect.Zero(reflect.PointerTo(reflect.TypeOf(*receiver))).Interface().(rows.Receiver)

	var state bytes.Buffer
	expect.NoError(t, from.engine.WriteState(&state))
	expect.Error(t, NewScene(options...).engine.ReadState(&state), "damaged")
}

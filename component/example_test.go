package component_test

import (
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/facet/facet/component"
)

// Fuse counts in ticks of 20 ms, which scene files should not depend on.
type Fuse struct{ ticks int }

const tick = 20 * time.Millisecond

func (Fuse) Describe() component.Description {
	store := func(_ component.Context, f *Fuse) time.Duration { return time.Duration(f.ticks) * tick }
	restore := func(_ component.Context, left *time.Duration) (Fuse, error) { return Fuse{int(*left / tick)}, nil }
	return component.Description{Name: "Fuse", Default: Fuse{50}, Stored: component.StoredAs(store, restore)}
}

func (f *Fuse) Check() error {
	if f.ticks < 0 {
		return errors.New("the fuse is negative; give a time of 0 or more")
	}
	return nil
}

func ExampleTypeOf() {
	fuse := component.TypeOf(reflect.TypeFor[Fuse]())
	fmt.Println(fuse.Name(), *fuse.NewStored().(*time.Duration))
	fmt.Println(fuse.Check(&Fuse{-1}))
	// Output:
	// Fuse 1s
	// the fuse is negative; give a time of 0 or more
}

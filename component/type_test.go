package component

import (
	"errors"
	"reflect"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

type mood uint8

type sample struct {
	Count  int
	Mood   mood
	Items  []string
	hidden int `save:"-"`
	Stats  *[1]int
	spare  int
}

// sampleDescription is what sample's Describe returns. Tests that change it go past the cache of TypeOf.
var sampleDescription = Description{Name: "Sample", Default: sample{Items: []string{"rope"}, hidden: 1, Stats: &[1]int{7}}}

func (sample) Describe() Description { return sampleDescription }

type other struct{}

func (other) Describe() Description { return Description{Name: "Other", Default: sample{}} }

type wrongCheck struct{}

func (wrongCheck) Describe() Description { return Description{Name: "Wrong", Default: wrongCheck{}} }
func (wrongCheck) Check() bool           { return true }

type wrongDefault struct{ sample }

func (wrongDefault) Describe() Description { return Description{Name: "Wrong", Default: sample{}} }

// narrow is stored as a byte, which cannot hold all that it may come to, and is not restored if it is 13.
type narrow int

func (narrow) Describe() Description {
	store := func(_ Context, n *narrow) uint8 { return uint8(*n) }
	restore := func(_ Context, stored *uint8) (narrow, error) {
		if *stored == 13 {
			return 0, errors.New("it is unlucky")
		}
		return narrow(*stored), nil
	}
	return Description{Name: "Narrow", Default: narrow(0), Stored: StoredAs(store, restore)}
}

func (n *narrow) Check() error {
	if *n > 255 {
		return errors.New("it is too large")
	}
	return nil
}

func TestOnlyWhatWillLoadIsStoredForAFile(t *testing.T) {
	described := TypeOf(reflect.TypeFor[narrow]())
	stored, err := described.StoreChecked(emptyContext{}, new(narrow(200)))
	expect.NoError(t, err)
	expect.Equal(t, *stored.(*uint8), 200)
	_, err = described.StoreChecked(emptyContext{}, new(narrow(300)))
	expect.Error(t, err, "too large")
	_, err = described.StoreChecked(emptyContext{}, new(narrow(13)))
	expect.Error(t, err, "unlucky")
}

func TestAMalformedDescriptionIsRefusedWithTheFix(t *testing.T) {
	expect.Panic(t, func() { TypeOf(reflect.TypeFor[other]()) }, "component.other", "Default is a component.sample")
	expect.Panic(t, func() { TypeOf(reflect.TypeFor[wrongCheck]()) }, "Check() error")
	expect.Panic(t, func() { TypeOf(reflect.TypeFor[wrongDefault]()) }, "Default is a component.sample")

	good := sampleDescription
	defer func() { sampleDescription = good }()
	foreignForm := StoredAs(func(Context, *other) int { return 0 }, func(Context, *int) (other, error) { return other{}, nil })
	for want, edit := range map[string]func(*Description){
		`give one such as "sample"`: func(d *Description) { d.Name = "" },
		"give Describe a value":     func(d *Description) { d.Default = &sample{} },
		"that of a component.other": func(d *Description) { d.Stored = foreignForm },
		`"Cuont": component.sample`: func(d *Description) { d.Hints = []Hint{{Field: "Cuont"}} },
		`"hidden"`:                  func(d *Description) { d.Hints = []Hint{{Field: "hidden"}} },
		"math.Inf":                  func(d *Description) { d.Hints = []Hint{{Field: "Count", Min: 1}} },
		"integer type of its own":   func(d *Description) { d.Hints = []Hint{{Field: "Count", Enum: []string{"None"}}} },
		"empty or repeated":         func(d *Description) { d.Hints = []Hint{{Field: "Mood", Enum: []string{"Sad", "sad"}}} },
		"unexported field spare":    func(d *Description) { d.Default = sample{spare: 1} },
		`"Count.Low"`:               func(d *Description) { d.Hints = []Hint{{Field: "Count.Low"}} },
		"cannot have these Flags":   func(d *Description) { d.Hints = []Hint{{Field: "Count", Flags: []string{"Low"}}} },
		"cannot have Choices":       func(d *Description) { d.Hints = []Hint{{Field: "Count", Choices: []string{"One"}}} },
		"does not fit the field":    func(d *Description) { d.Hints = []Hint{{Field: "Count", Initial: "one"}} },
		"cannot be a Color":         func(d *Description) { d.Hints = []Hint{{Field: "Mood", Color: true}} },
	} {
		sampleDescription = good
		edit(&sampleDescription)
		_, err := newType(reflect.TypeFor[sample]())
		expect.Error(t, err, want)
	}
}

func TestEmbeddingDoesNotLendADescription(t *testing.T) {
	type byValue struct{ sample }
	type byPointer struct{ *sample }
	for _, value := range []any{byValue{}, byPointer{}, &sample{}, 7} {
		expect.Same(t, TypeOf(reflect.TypeOf(value)), nil)
	}
	expect.Equal(t, TypeOf(reflect.TypeFor[sample]()).Name(), "Sample")
}

func TestNewValuesShareNothingWithTheDefault(t *testing.T) {
	described := TypeOf(reflect.TypeFor[sample]())
	described.New().(*sample).Items[0] = "spent"
	described.New().(*sample).Stats[0] = 0
	described.NewStored().(*sample).Items[0] = "spent"
	expect.Equal(t, *described.New().(*sample), sample{Items: []string{"rope"}, hidden: 1, Stats: &[1]int{7}})
	expect.Equal(t, described.NewStored().(*sample).Items, []string{"rope"})
}

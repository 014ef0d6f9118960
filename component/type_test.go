package component

import (
	"reflect"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

type mood uint8

type sample struct {
	Count  int
	Mood   mood
	Items  []string
	hidden int
}

// sampleDescription is what sample's Describe returns. Tests that change it go past the cache of TypeOf.
var sampleDescription = Description{Name: "Sample", Default: sample{Items: []string{"rope"}, hidden: 1}}

func (sample) Describe() Description { return sampleDescription }

type other struct{}

func (other) Describe() Description { return Description{Name: "Other", Default: sample{}} }

func TestAMalformedDescriptionIsRefusedWithTheFix(t *testing.T) {
	expect.Panic(t, func() { TypeOf(reflect.TypeFor[other]()) }, "component.other", "Default is a component.sample")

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
	described.NewStored().(*sample).Items[0] = "spent"
	expect.Equal(t, *described.New().(*sample), sample{Items: []string{"rope"}, hidden: 1})
	expect.Equal(t, described.NewStored().(*sample).Items, []string{"rope"})
}

package component

// Described is a component type that has a description. Give Describe a value receiver, and have it always return the same.
//
// If the type also has a method Check() error, which says what is out of range and how to mend it,
// scene files and the facade's setters refuse a value that fails it.
type Described interface {
	Describe() Description
}

// Description is what the engine knows of a component type, beyond its Go type.
type Description struct {
	// Name is the component's key in scene files. No two types of one engine may have the same, in any letter case.
	Name string
	// Plugin, if set, names the plugin whose systems make the component work. An engine that lacks it refuses the component.
	Plugin string
	// Default is a value of the type itself. A scene file leaves out the fields that are as here,
	// so changing it changes what old files mean.
	Default Described
	// Stored is the component's form in scene files. Without one, its exported fields are stored as they are.
	Stored Form
	// Migrate, if set, is given a pointer to each component that is loaded, before Check. It brings into range the values
	// that older files may hold. A component that fails Check is saved if a migrated copy of it passes.
	Migrate func(component any)
	// Hints are for the fields of the stored form.
	Hints []Hint
}

// Hint tells an inspector how to show a field. It refuses no value: that is the job of Check.
type Hint struct {
	// Field is the field's name. It is empty for a stored form that is no struct.
	// Dots lead into structs, also those of a list: "Wheels.Radius". Such a field cannot have an Enum.
	Field string
	// Min and Max are the ends of a slider, unless both are 0. Either may be infinite.
	Min, Max float64
	// Unit follows the value, such as "m/s".
	Unit string
	// Color says that the field is three or four float32s, in sRGB.
	Color bool
	// Enum names the values of a field that has an integer type of its own, from 0 up.
	// Scene files then hold those names wherever they hold that type.
	Enum []string
	// Flags names the bits of an unsigned field, from the lowest up.
	Flags []string
	// Choices are the texts that a string field may hold.
	Choices []string
	// Initial is what an editor gives the field of a new component, or of a list's new element, in place of the default.
	Initial any
	// Fallback is what the field counts as while it is zero, and so what an editor shows then.
	Fallback any
	// Transient says that the field holds what is under way, which nobody sets by hand. An editor leaves it out.
	Transient bool
}

// HasRange reports whether Min and Max are set.
func (h Hint) HasRange() bool { return h.Min != 0 || h.Max != 0 }

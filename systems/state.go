package systems

import (
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/component"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/assetfile"
	"github.com/facet/facet/internal/values/deep"
	"github.com/facet/facet/internal/values/plan"
	"github.com/facet/facet/internal/values/rows"
	"github.com/facet/facet/internal/values/wire"
)

// WriteState writes all that a Snapshot holds, for ReadState in another engine of the same program, or in a later version of it.
// Call it between steps. What cannot be sent is an error that names the entity, the field and the way out, and then nothing is written.
func (e *Engine) WriteState(w io.Writer) error {
	if err := rows.Open(e.world).WriteState(w, rulesOf(e)); err != nil {
		return fmt.Errorf("systems: WriteState: %w", err)
	}
	return nil
}

// ReadState replaces the engine's state with one that WriteState has written, and the engine then goes on as that one did.
// It reads no byte past the state's end, and runs no observer or hook. Call it between steps.
//
// It trusts nothing that it reads, and on an error nothing is changed. To guard the game's own rules as well,
// give a component, a resource, an event or a script a method CheckState() error, which must look only at its own fields.
func (e *Engine) ReadState(r io.Reader) error {
	if err := rows.Open(e.world).ReadState(r, rulesOf(e)); err != nil {
		return fmt.Errorf("systems: ReadState: %w", err)
	}
	return nil
}

// WithType lets ReadState make a T: as a component, a resource or an event that the engine has yet to use, or as what an interface holds.
// States know it by its Go name, or by the first of the given names. All of them are read, so give a renamed type its former name too.
func WithType[T any](names ...string) Option { return nameType(reflect.TypeFor[T](), names) }

type namedType struct {
	of    reflect.Type
	names []string
}

// nameType is kept out of WithType, which is compiled in the caller's package.
//
//go:noinline
func nameType(t reflect.Type, names []string) Option {
	if t.Kind() == reflect.Interface || slices.Contains(names, "") {
		panic(fmt.Sprintf("systems: WithType[%v](%q): give a type that is no interface, and no name that is empty", t, names))
	}
	named := namedType{t, slices.Clone(names)}
	return func(c *config) { c.types = append(c.types, named) }
}

func rulesOf(e *Engine) *rows.Rules {
	assets := assetsOf(e)
	types := wire.NewTypes()
	for _, named := range *e.namedTypes {
		types.Add(named.of, named.names...)
	}
	for _, described := range e.plugins.components {
		types.Add(described.GoType())
	}
	usual := []any{(*asset.Mesh)(nil), (*asset.Model)(nil), (*asset.Material)(nil), (*asset.Texture)(nil), (*asset.Sound)(nil)}
	for _, pointer := range slices.Concat(usual, assets.NamedValues()) {
		types.AddHeld(reflect.TypeOf(pointer))
	}
	return &rows.Rules{
		Types:       types,
		Singletons:  []any{e},
		Default:     defaultOf,
		Checker:     checkerOf,
		IsNamed:     assets.Named,
		WriteAssets: assets.Write,
		OpenAssets:  func(text []byte) (rows.Assets, error) { return assets.Open(text) },
	}
}

func defaultOf(t reflect.Type) any {
	if described := component.TypeOf(t); described != nil {
		return described.New()
	}
	return nil
}

type (
	checker      interface{ Check() error }
	stateChecker interface{ CheckState() error }
)

// checkerOf returns what checks a pointer to a value of a type, or nil if nothing does.
func checkerOf(t reflect.Type) func(any) error {
	described := component.TypeOf(t)
	pointer := reflect.PointerTo(t)
	// A game's other types may mean something else by a method Check.
	hasCheck := pointer.Implements(reflect.TypeFor[checker]()) && (described != nil || plan.IsFacets(t))
	hasStateCheck := pointer.Implements(reflect.TypeFor[stateChecker]())
	if !hasCheck && !hasStateCheck {
		return nil
	}
	return func(value any) (err error) {
		if hasCheck {
			err = value.(checker).Check()
		}
		if err != nil && isMigrated(t, value) {
			err = nil
		}
		if err == nil && hasStateCheck {
			err = value.(stateChecker).CheckState()
		}
		return err
	}
}

// isMigrated reports whether a component that fails its check is one that a scene file may hold, and so one that does no harm.
func isMigrated(t reflect.Type, value any) bool {
	if component.TypeOf(t) == nil {
		return false
	}
	migrate := value.(component.Described).Describe().Migrate
	if migrate == nil {
		return false
	}
	copied := reflect.New(t)
	new(deep.Copier).Copy(plan.Of(t), copied.UnsafePointer(), reflect.ValueOf(value).UnsafePointer(), 1)
	migrate(copied.Interface())
	return copied.Interface().(checker).Check() == nil
}

// Difference is where two states first differ.
type Difference struct {
	// Entity is zero if the difference is in a resource, in events or in the order of things.
	Entity ecs.Entity
	// Object is the name of the entity's GameObject, if it has one.
	Object string
	// Type is that of the component, script, resource or event. It is empty if one of the states lacks the entity.
	Type string
	// Field leads from a value of the type to the part that differs, as in "Velocity[1]". It is empty for the whole value.
	Field string
	// A and B are what the two states have there.
	A, B string
}

func (d *Difference) String() string {
	var where []string
	if d.Object != "" {
		where = append(where, fmt.Sprintf("%q (%v)", d.Object, d.Entity))
	} else if d.Entity != 0 {
		where = append(where, d.Entity.String())
	}
	for _, part := range [...]string{d.Type, d.Field} {
		if part != "" {
			where = append(where, part)
		}
	}
	return fmt.Sprintf("%s: %s in the first state, and %s in the second", strings.Join(where, ", "), d.A, d.B)
}

// Diff reads two states that WriteState has written, and returns where they first differ, or nil. It needs no engine.
// The entity with the lowest index comes first, then resources and events, and last the order of tables and rows.
func Diff(a, b io.Reader) (*Difference, error) {
	found, err := rows.Diff(a, b, assetfile.Labels)
	if err != nil {
		return nil, fmt.Errorf("systems: Diff: %w", err)
	}
	if found == nil {
		return nil, nil
	}
	return &Difference{ecs.Entity(found.Entity), found.Object, found.Type, strings.TrimPrefix(found.Path, "."), found.A, found.B}, nil
}

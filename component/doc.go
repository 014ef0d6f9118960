// Package component describes a component type once: its name, its default, its check, its form in scene files,
// and hints for an inspector. Scene files, the facade's setters and the F3 overlay all work from that description.
//
// A type is described by two methods, of which the second is optional:
//
//	func (Health) Describe() component.Description {
//		return component.Description{Name: "Health", Plugin: "health", Default: Health{Points: 100}}
//	}
//
//	func (h *Health) Check() error { ... }
//
// A systems.Plugin lists the types that it brings to an engine. Facet's own components are described in the same way.
package component

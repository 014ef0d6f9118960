package facade

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/systems/physics"
)

// Contact is a touch between two colliders, as one side sees it.
type Contact struct {
	// Object has the collider on this side, and Other the one on the other.
	Object, Other *GameObject
	// Point is the middle of where they press on each other, and Normal points from Other to Object.
	Point, Normal mgl32.Vec3
	// Impulse is what pushed them apart in the last fixed step, in newton seconds. It is 0 unless one has a dynamic Rigidbody.
	Impulse float32
	// Trigger says that one of the colliders is a trigger.
	Trigger bool
}

// GetContacts returns what the object's Collider, or any collider of its Rigidbody, touched in the last fixed step.
func (o *GameObject) GetContacts() (contacts []Contact) {
	for _, c := range o.scene.physics.AppendContacts(nil, o.entity) {
		if contact := o.scene.contactOf(c); contact.Object != nil && contact.Other != nil {
			contacts = append(contacts, contact)
		}
	}
	return contacts
}

// GetContact returns the object's contact with another, and false if there is none.
// In a contact hook it gives the one that the hook is about, which for an Exit is as it last was.
func (o *GameObject) GetContact(other *GameObject) (Contact, bool) {
	if other == nil || other.scene != o.scene || o.gone() || other.gone() {
		return Contact{}, false
	}
	current := o.scene.contacts.current
	for _, c := range [2]physics.Contact{current, current.Flipped()} {
		if (c.A == o.entity || c.BodyA == o.entity) && (c.B == other.entity || c.BodyB == other.entity) {
			return o.scene.contactOf(c), true
		}
	}
	if c, found := o.scene.physics.ContactBetween(o.entity, other.entity); found {
		return o.scene.contactOf(c), true
	}
	return Contact{}, false
}

func (s *Scene) contactOf(c physics.Contact) Contact {
	return Contact{s.ObjectOf(c.A), s.ObjectOf(c.B), c.Point, mgl32.Vec3{}.Sub(c.Normal), c.Impulse, c.Trigger}
}

package scenefile

import (
	"cmp"
	"errors"
	"reflect"
	"slices"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/assetfile"
	"github.com/facet/facet/internal/format/jsonc"
	"github.com/facet/facet/systems/physics"
)

// This file has what the description of physics.Joints cannot know: whose they are, and which objects the file holds.

var jointsName = physics.Joints{}.Describe().Name

// checkJointEnds takes any component of an entity.
func checkJointEnds(component any, owner ecs.Entity) error {
	joints, _ := component.(physics.Joints)
	if slices.ContainsFunc(joints.List, func(j physics.Joint) bool { return j.Other == owner }) {
		return errors.New("a joint joins the object to itself; give it another object, or none for the world")
	}
	return nil
}

// savedJoints returns an entity's joints as the file is to hold them. One whose other side the file lacks lets go,
// because a reference to nothing would be read as the world.
func (s *saver) savedJoints(joints *physics.Joints, owner ecs.Entity) (*physics.Joints, error) {
	saved := physics.Joints{List: slices.Clone(joints.List)}
	for i := range saved.List {
		j := &saved.List[i]
		if to, _ := s.resolve(j.Other); j.Other != 0 && to.entry == nil {
			j.LetGo()
		}
	}
	return &saved, checkJointEnds(saved, owner)
}

// findJoint takes the first joint if the index is below 0.
func (l *loader) findJoint(d *draft, index int, t reflect.Type) reflect.Value {
	index = max(index, 0)
	var list jsonc.Value
	_, layers := l.findDescribed(d, jointsName)
	for _, from := range layers {
		list = cmp.Or(assetfile.Member(from.value, "List"), list)
	}
	if !l.types.Joint.AssignableTo(t) || index >= list.Len() {
		return reflect.Value{}
	}
	return reflect.ValueOf(l.into.Joint(d.object, index))
}

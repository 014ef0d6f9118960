package animation

import (
	"math"

	"github.com/facet/facet/component"
	"github.com/facet/facet/systems/transform"
)

// Describe implements component.Described.
func (Animator) Describe() component.Description {
	return component.Description{
		Name:    "Animator",
		Plugin:  "animation",
		Default: NewAnimator(nil),
		Stored:  component.StoredAs(storeAnimator, restoreAnimator),
		Hints: []component.Hint{
			{Field: "Speed", Max: math.Inf(1)},
			{Field: "Time", Unit: "s"},
			{Field: "Playing.Speed", Fallback: 1},
			{Field: "Playing.Fade", Max: math.Inf(1), Unit: "s"},
			{Field: "Fired", Transient: true},
			{Field: "Ended", Transient: true},
			{Field: "ByHand", Transient: true},
			{Field: "Lapped", Transient: true},
			{Field: "Weight", Transient: true},
			{Field: "Fading", Transient: true},
			{Field: "Layers", Transient: true},
			{Field: "Recovery", Transient: true},
		},
	}
}

func storeAnimator(_ component.Context, a *Animator) AnimatorRecord {
	if a.Model() == nil {
		return AnimatorRecord{Speed: a.Speed}
	}
	return a.Record()
}

func restoreAnimator(_ component.Context, stored *AnimatorRecord) (Animator, error) {
	return stored.Animator()
}

// storedStateNames are the names that scene files have for the usual states.
var storedStateNames = []string{"None", "Idle", "Walk", "Run", "Jump", "Attack", "Skill", "Hit", "Death"}

// Describe implements component.Described.
func (Machine) Describe() component.Description {
	return component.Description{
		Name:    "AnimationStateMachine",
		Plugin:  "animation",
		Default: Machine{},
		Stored:  component.StoredAs(storeMachine, restoreMachine),
		Hints: []component.Hint{
			{Field: "State", Enum: storedStateNames},
			{Field: "Entered", Enum: storedStateNames, Transient: true},
			{Field: "Started", Transient: true},
			{Field: "Announced", Transient: true},
			{Field: "PlayedThrough", Transient: true},
			{Field: "Displaced", Transient: true},
			{Field: "Resuming", Transient: true},
		},
	}
}

func storeMachine(_ component.Context, m *Machine) MachineRecord {
	if m.States() == nil {
		return MachineRecord{}
	}
	return m.Record()
}

func restoreMachine(_ component.Context, stored *MachineRecord) (Machine, error) {
	return stored.Machine()
}

// Describe implements component.Described.
func (Follower) Describe() component.Description {
	return component.Description{
		Name:    "Bone",
		Plugin:  "animation",
		Default: Follower{},
		Stored:  component.StoredAs(storeFollower, restoreFollower),
	}
}

// Describe implements component.Described.
func (FollowMode) Describe() component.Description {
	return component.Description{
		Name:    "BoneMode",
		Plugin:  "animation",
		Default: FollowWhole,
		Hints:   []component.Hint{{Enum: []string{"Whole", "Unscaled", "Lead"}}},
	}
}

// Describe implements component.Described.
func (BoneOffset) Describe() component.Description {
	return component.Description{Name: "BoneOffset", Plugin: "animation", Default: BoneOffset(transform.IdentityPose())}
}

// storeFollower gives no name for a bone that the parent's model lacks, which a load would take for a mistake.
func storeFollower(at component.Context, f *Follower) string {
	if _, err := restoreFollower(at, &f.Bone); err != nil {
		return ""
	}
	return f.Bone
}

func restoreFollower(at component.Context, bone *string) (Follower, error) {
	parent, animated := at.OfParent("Animator").(*Animator)
	if *bone != "" && animated && parent.Model() != nil {
		if _, err := parent.Model().FindBone(*bone); err != nil {
			return Follower{}, err
		}
	}
	return Follower{Bone: *bone}, nil
}

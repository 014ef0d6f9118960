// Package animation plays the clips of models.
//
//   - An Animator plays one Motion at a time on each of its layers, and fades from one to the next.
//   - A Machine picks the motions, by States that are given as data.
//   - A Follower keeps an entity on a bone of its parent. Through Bones, moving that entity moves the bone.
//   - A Poser works out where an Animator has a model's nodes and vertices.
//
// An Engine moves them on once a frame, between Update and LateUpdate. That only counts time:
// a pose is worked out when it is drawn or followed, so a server does not pay for poses.
package animation

// Package animation plays the clips of models.
//
//   - An Animator plays one Motion at a time on each of its layers, and fades from one to the next.
//   - A Machine picks the motions, by States that are given as data.
//   - A Follower keeps an entity on a bone of its parent. Through Bones, moving that entity moves the bone.
//   - A Poser computes where a model's nodes and vertices are in an Animator's pose.
//
// An Engine advances them once a frame, between Update and LateUpdate. That step only counts time.
// A pose is sampled when it is drawn or a bone is followed, so a server does not pay for poses.
package animation

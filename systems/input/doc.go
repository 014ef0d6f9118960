// Package input is the keyboard, the mouse, gamepads, typed text and named actions, as a resource of the world.
//
// A window feeds events in with Press, Release, MoveMouse, MoveStick and the like, and so can a test or a bot.
// They are visible from the next frame on. Each press is seen by exactly one Update and, unless time is stopped,
// by exactly one FixedUpdate. If presses come faster than steps, each step sees one and the rest wait.
package input

// Package scripts knows which hooks a script's type has, and keeps the lists that call the update hooks in each frame.
// When the other hooks are due is a matter of objects and contacts, which the facade decides.
package scripts

package facade

import (
	"io"

	"github.com/facet/facet/systems"
)

// Option configures a new Scene.
type Option func(*config)

type config struct {
	engine      []systems.Option
	panicLog    io.Writer
	scriptState bool
	internals   any // It is the *sceneInternals of the scene that is being made.
}

// WithEngineOptions passes options on to the scene's engine, such as systems.WithFixedStep or systems.WithPlugins.
func WithEngineOptions(options ...systems.Option) Option {
	return func(c *config) { c.engine = append(c.engine, options...) }
}

// WithPanicLog makes the scene write a hook's panic to log and go on, instead of passing it to the caller.
func WithPanicLog(log io.Writer) Option {
	if log == nil {
		panic("facade: WithPanicLog: the log is nil; pass a writer such as os.Stderr")
	}
	return func(c *config) { c.panicLog = log }
}

// WithScriptState makes scripts part of the engine's state, so that Hash, Snapshot, Restore and WriteState cover them:
// their fields, exported or not, their order, the hooks that they have had and are owed, their subscriptions and their timers.
// A field with the tag state:"local" is left alone. Without the option, a scene that has scripts cannot be rolled back or sent.
func WithScriptState() Option { return func(c *config) { c.scriptState = true } }

// Package codec writes Go values as JSON and reads them back exactly. It refuses by name what it cannot write,
// and leaves references, which only its user understands, to hooks.
package codec

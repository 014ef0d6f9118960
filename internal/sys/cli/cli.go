// Package cli gives the project's commands the same manners: help on stdout, one line for
// each problem on stderr, and exit status 2 for a wrong call and 1 for a failure.
package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"
)

// Command is a program with flags.
type Command struct {
	Flags   *flag.FlagSet
	Summary string
	// File, if set, takes the one other argument, which may come before the flags or after them.
	File *string
	// Check looks at the parsed flags. Its error is a wrong call.
	Check func() error
	Run   func() error
}

// WrongCall marks an error of Run as the caller's, such as a flag that does not fit the file.
func WrongCall(err error) error { return wrongCall{err} }

type wrongCall struct{ error }

// NewFlags returns a flag set that leaves all reporting to Main.
func NewFlags(name string) *flag.FlagSet {
	flags := flag.NewFlagSet(name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	return flags
}

// The exit statuses.
const (
	statusOK        = 0
	statusFailed    = 1
	statusWrongCall = 2
)

// Main runs the command and returns its exit status.
func (c Command) Main(args []string, stdout, stderr io.Writer) int {
	err := c.parse(args)
	if errors.Is(err, flag.ErrHelp) {
		c.printHelp(stdout)
		return statusOK
	}
	if err != nil {
		c.printError(stderr, err)
		return statusWrongCall
	}

	if err := c.Run(); err != nil {
		c.printError(stderr, err)
		if errors.As(err, new(wrongCall)) {
			return statusWrongCall
		}
		return statusFailed
	}
	return statusOK
}

func (c Command) printHelp(stdout io.Writer) {
	fmt.Fprintf(stdout, "%s\n\nUsage: %s [flags]%s\n\n", c.Summary, c.Flags.Name(), c.operand())
	c.Flags.SetOutput(stdout)
	c.Flags.PrintDefaults()
}

func (c Command) printError(stderr io.Writer, err error) {
	fmt.Fprintf(stderr, "%s: %v\n", c.Flags.Name(), err)
}

func (c Command) parse(args []string) error {
	err := c.Flags.Parse(args)
	if err == nil && c.File != nil {
		if c.Flags.NArg() == 0 {
			return errors.New("give a FILE; -h explains")
		}
		*c.File = c.Flags.Arg(0)
		err = c.Flags.Parse(c.Flags.Args()[1:])
	}
	if err == nil && c.Flags.NArg() > 0 {
		err = fmt.Errorf("unexpected argument %q", c.Flags.Arg(0))
	}
	if err != nil {
		var names []string
		c.Flags.VisitAll(func(f *flag.Flag) { names = append(names, "-"+f.Name) })
		return fmt.Errorf("%w; the flags are %s, and -h explains them", err, strings.Join(names, ", "))
	}
	return c.Check()
}

func (c Command) operand() string {
	if c.File != nil {
		return " FILE"
	}
	return ""
}

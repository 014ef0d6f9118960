// Package glsl finds the functions in a shader's text, so that one file can serve several stages.
package glsl

import (
	"bytes"
	"fmt"
	"regexp"
)

var (
	comment    = regexp.MustCompile(`//[^\n]*|(?s:/\*.*?\*/)`)
	directive  = regexp.MustCompile(`(?m)^[ \t]*#(?:\\\r?\n|[^\n])*`)
	identifier = regexp.MustCompile(`[A-Za-z_]\w*`)
	// signature matches what comes before a function's body, and gives its name.
	signature = regexp.MustCompile(`(\w+)\s*\([^()]*\)\s*$`)
)

// Source is GLSL whose functions have been found.
type Source struct {
	// text has spaces for its comments, and code for its directives too.
	text, code []byte
	functions  []function
}

type function struct {
	name       string
	start, end int
}

// Parse fails only if the braces do not match, as in a file that is half written. The rest is for the driver to judge.
func Parse(text []byte) (*Source, error) {
	s := &Source{text: blankMatches(text, comment)}
	s.code = blankMatches(s.text, directive)
	var start, body, depth int
	for at, character := range s.code {
		switch {
		case character == ';' && depth == 0:
			start = at + 1
		case character == '{':
			if depth == 0 {
				body = at
			}
			depth++
		case character == '}' && depth == 0:
			return nil, fmt.Errorf("line %d: the } has no {", s.lineOf(at))
		case character == '}':
			depth--
			if depth > 0 {
				continue
			}
			if name := signature.FindSubmatch(s.code[start:body]); name != nil {
				s.functions = append(s.functions, function{name: string(name[1]), start: start, end: at + 1})
			}
			start = at + 1
		}
	}
	if depth > 0 {
		return nil, fmt.Errorf("line %d: the { is never closed", s.lineOf(body))
	}
	return s, nil
}

func (s *Source) lineOf(offset int) int { return 1 + bytes.Count(s.text[:offset], []byte("\n")) }

// Text returns all but the comments.
func (s *Source) Text() string { return string(s.text) }

// For returns the text without the functions that an entry point does not lead to, since those may use what
// its stage lacks, such as discard. Lines keep their numbers. It is empty if there is no such function.
func (s *Source) For(entry string) string {
	used := map[string]bool{}
	s.use(entry, used)
	if !used[entry] {
		return ""
	}
	for _, macro := range directive.FindAll(s.text, -1) {
		s.useAll(macro, used)
	}
	text := bytes.Clone(s.text)
	for _, f := range s.functions {
		if used[f.name] {
			continue
		}
		// A directive stays, since it may be half of a pair.
		for at := f.start; at < f.end; at++ {
			if s.code[at] > ' ' {
				text[at] = ' '
			}
		}
	}
	return string(text)
}

// use notes the functions of a name, and those that they mention.
func (s *Source) use(name string, used map[string]bool) {
	if used[name] {
		return
	}
	for _, f := range s.functions {
		if f.name == name {
			used[name] = true
			s.useAll(s.code[f.start:f.end], used)
		}
	}
}

func (s *Source) useAll(code []byte, used map[string]bool) {
	for _, name := range identifier.FindAll(code, -1) {
		s.use(string(name), used)
	}
}

// blankMatches returns a copy with spaces for what a pattern matches, except for the ends of lines.
func blankMatches(text []byte, pattern *regexp.Regexp) []byte {
	text = bytes.Clone(text)
	for _, match := range pattern.FindAll(text, -1) {
		for i := range match {
			if match[i] != '\n' {
				match[i] = ' '
			}
		}
	}
	return text
}

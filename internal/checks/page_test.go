package checks

import (
	"fmt"
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

// page is a Markdown file, split into its text and its Go code.
type page struct {
	name   string
	prose  []line
	blocks [][]line
}

// line has no indentation.
type line struct {
	number int
	text   string
}

var codeSpan = regexp.MustCompile("`[^`]*`")

func (p page) problem(at line, format string, arguments ...any) string {
	return fmt.Sprintf("%s:%d: %s", p.name, at.number, fmt.Sprintf(format, arguments...))
}

func linesOf(data []byte) (lines []line) {
	for text := range strings.Lines(string(data)) {
		lines = append(lines, line{len(lines) + 1, strings.TrimSpace(text)})
	}
	return lines
}

func readPage(files fs.FS, name string) (page, error) {
	data, err := fs.ReadFile(files, name)
	p := page{name: name}
	var fence *line
	var block []line
	for _, l := range linesOf(data) {
		switch {
		case fence == nil && strings.HasPrefix(l.text, "```"):
			fence = &l
			block = nil
		case fence == nil:
			p.prose = append(p.prose, l)
		case l.text != "```":
			block = append(block, l)
		default:
			if language := strings.ToLower(strings.Trim(fence.text, "` ")); (language == "go" || language == "golang") && len(block) > 0 {
				p.blocks = append(p.blocks, block)
			}
			fence = nil
		}
	}
	if fence != nil {
		return p, fmt.Errorf("%s:%d: close this code block", name, fence.number)
	}
	return p, err
}

// manual returns the README and the pages under docs.
func manual(t *testing.T, files fs.FS) (pages []page) {
	t.Helper()
	names, err := fs.Glob(files, "docs/*.md")
	expect.NoError(t, err)
	for _, name := range append(names, "README.md") {
		p, err := readPage(files, name)
		expect.NoError(t, err)
		pages = append(pages, p)
	}
	return pages
}

func report(t *testing.T, problems []string) {
	t.Helper()
	for _, problem := range problems {
		t.Error(problem)
	}
}

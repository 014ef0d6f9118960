package checks

import (
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/facet/facet/internal/testutil/expect"
)

func TestManualLinksLeadSomewhere(t *testing.T) {
	report(t, brokenLinks(t, project))
}

func TestBrokenLinksAreReportedWithTheirPlace(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"[a](b.md#whats-in-go-126) [b](b.md#twice-1) [c](#top) [d](../README.md) [e](../docs/)", ""},
		{"[a](https://example.com/gone.md) and `Read[T](w)`", ""},
		{"[a](b.md) ![b](gone.png)", "docs/a.md:2: there is no docs/gone.png"},
		{"[`a`](../../b.md)", "there is no ../b.md"},
		{`<img src="gone.png">`, "there is no docs/gone.png"},
		{"[a]: gone.md", "there is no docs/gone.md"},
		{"[a](b.md#comment)", "docs/a.md:2: docs/b.md has no heading #comment; link to one of"},
		{"[a](#twice)", "docs/a.md has no heading #twice"},
	} {
		t.Run(c.text, func(t *testing.T) {
			problems := strings.Join(brokenLinks(t, fstest.MapFS{
				"README.md": {},
				"docs/a.md": {Data: []byte("# Top\n" + c.text)},
				"docs/b.md": {Data: []byte("# What's in `Go` 1.26?\n## Twice\n## Twice\n```sh\n# comment\n```\n")},
			}), "\n")
			expect.Equal(t, problems == "", c.want == "")
			expect.Mentions(t, problems, c.want)
		})
	}
}

var (
	link        = regexp.MustCompile(`(?:\]\(|^\[[^\]]+\]: +|\b(?:src|href)=")([^\s)"]+)`)
	heading     = regexp.MustCompile(`^#{1,6} +(.+)`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

func brokenLinks(t *testing.T, files fs.FS) (problems []string) {
	for _, p := range manual(t, files) {
		for _, l := range p.prose {
			for _, match := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(l.text, ""), -1) {
				if err := follow(files, p.name, match[1]); err != nil {
					problems = append(problems, p.problem(l, "%v", err))
				}
			}
		}
	}
	return problems
}

// follow leaves out addresses on the network.
func follow(files fs.FS, from, target string) error {
	to, err := url.Parse(target)
	if err != nil || to.IsAbs() {
		return err
	}
	name := from
	if to.Path != "" {
		name = path.Join(path.Dir(from), to.Path)
	}
	if _, err := fs.Stat(files, name); err != nil {
		return fmt.Errorf("there is no %s; mend the link to %s", name, target)
	}
	if to.Fragment == "" || path.Ext(name) != ".md" {
		return nil
	}
	p, err := readPage(files, name)
	if anchors := p.anchors(); err == nil && !slices.Contains(anchors, to.Fragment) {
		return fmt.Errorf("%s has no heading #%s; link to one of %v", name, to.Fragment, anchors)
	}
	return err
}

// anchors names the headings as GitHub does.
func (p page) anchors() (anchors []string) {
	seen := map[string]int{}
	for _, l := range p.prose {
		if match := heading.FindStringSubmatch(l.text); match != nil {
			anchor := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-")
			seen[anchor]++
			if seen[anchor] > 1 {
				anchor = fmt.Sprintf("%s-%d", anchor, seen[anchor]-1)
			}
			anchors = append(anchors, anchor)
		}
	}
	return anchors
}

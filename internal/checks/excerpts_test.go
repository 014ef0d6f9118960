package checks

import (
	"go/build"
	"io"
	"io/fs"
	"path"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/facet/facet/internal/testutil/expect"
)

func TestManualShowsOnlyCompiledCode(t *testing.T) {
	report(t, driftedBlocks(t, project))
}

func TestDriftIsReportedWithItsPlace(t *testing.T) {
	const code = "package p\n\nfunc f() {\n\ta()\n\tb()\n\tc()\n}\n"
	for name, c := range map[string]struct{ file, code, block, want string }{
		"an excerpt":      {"p/example_test.go", code, "a()\r\n    b()", ""},
		"a program":       {"examples/p/main.go", code, "b()\nc()", ""},
		"one that draws":  {"examples/p/main.go", "//go:build cgo\n\n" + code, "b()", ""},
		"a line left out": {"p/example_test.go", code, "a()\nc()", `README.md:5: this Go block differs from p/example_test.go:5, which has "b()"`},
		"part of a line":  {"p/example_test.go", code, "f() {", "README.md:4: no example has this Go block"},
		"past the end":    {"p/example_test.go", code, "}\nd()", "README.md:5: this Go block differs"},
		"not an example":  {"p/p.go", code, "a()", "no example has"},
		"test data":       {"examples/p/testdata/main.go", code, "a()", "no example has"},
		"never compiled":  {"examples/p/main.go", "//go:build ignore\n\n" + code, "a()", "no example has"},
	} {
		t.Run(name, func(t *testing.T) {
			problems := strings.Join(driftedBlocks(t, fstest.MapFS{
				"README.md": {Data: []byte("# Title\n\n```go\n" + c.block + "\n```\n\n```sh\nmake\n```\n")},
				c.file:      {Data: []byte(c.code)},
			}), "\n")
			expect.Equal(t, problems == "", c.want == "")
			expect.Mentions(t, problems, c.want)
		})
	}
}

type source struct {
	name  string
	lines []line
}

func driftedBlocks(t *testing.T, files fs.FS) (problems []string) {
	examples := compiledExamples(t, files)
	for _, p := range manual(t, files) {
		for _, block := range p.blocks {
			switch file, next, matched := longestMatch(block, examples); matched {
			case len(block):
			case 0:
				problems = append(problems, p.problem(block[0],
					"no example has this Go block; put it in an Example in an example*_test.go file, or in a program under examples/"))
			default:
				problems = append(problems, p.problem(block[matched],
					"this Go block differs from %s:%d, which has %q; copy the example's lines into the page, and leave none out", file, next.number, next.text))
			}
		}
	}
	return problems
}

// longestMatch finds the most of a block's first lines in a row, and returns the file's line after them.
func longestMatch(block []line, examples []source) (file string, next line, matched int) {
	for _, example := range examples {
		for start := range example.lines {
			rest := example.lines[start:]
			n := 0
			for n < len(block) && n < len(rest) && rest[n].text == block[n].text {
				n++
			}
			if n > matched {
				file = example.name
				next = line{number: start + n + 1}
				matched = n
				if n < len(rest) {
					next = rest[n]
				}
			}
		}
	}
	return file, next, matched
}

func compiledExamples(t *testing.T, files fs.FS) (examples []source) {
	for _, name := range goFiles(t, files) {
		if isExample, _ := path.Match("example*_test.go", path.Base(name)); isExample || strings.HasPrefix(name, "examples/") {
			data, err := fs.ReadFile(files, name)
			expect.NoError(t, err)
			examples = append(examples, source{name, linesOf(data)})
		}
	}
	return examples
}

// goFiles lists what CI compiles, which is on Linux and with cgo.
func goFiles(t *testing.T, files fs.FS) (names []string) {
	ci := build.Default
	ci.GOOS = "linux"
	ci.CgoEnabled = true
	ci.JoinPath = path.Join
	ci.OpenFile = func(name string) (io.ReadCloser, error) { return files.Open(name) }
	expect.NoError(t, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if entry.IsDir() && (entry.Name() == "testdata" || strings.ContainsAny(entry.Name()[:1], "._")) {
			return fs.SkipDir
		}
		if path.Ext(name) != ".go" {
			return nil
		}
		compiled, err := ci.MatchFile(path.Dir(name), entry.Name())
		if compiled {
			names = append(names, name)
		}
		return err
	}))
	return names
}

package checks

import (
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/facet/facet/internal/testutil/expect"
)

// publicPackage is what the manual needs to know of a package that others may import.
type publicPackage struct {
	documentedIn []string
	examples     int
	declared     map[string]bool
}

func TestPublicPackagesHaveADocFileAndAnExample(t *testing.T) {
	for folder, p := range publicPackages(t) {
		if !slices.Equal(p.documentedIn, []string{"doc.go"}) {
			t.Errorf("%s: the package comment is in %v; keep it in doc.go", folder, p.documentedIn)
		}
		if p.examples == 0 && slices.ContainsFunc(slices.Collect(maps.Keys(p.declared)), token.IsExported) {
			t.Errorf("%s: there is no Example; write one in example_test.go", folder)
		}
	}
}

var qualifiedName = regexp.MustCompile(`[^\w."]([a-z]+)\.([A-Z]\w*)`)

func TestManualNamesWhatIsExported(t *testing.T) {
	declared := map[string]map[string]bool{}
	for folder, p := range publicPackages(t) {
		if !strings.HasPrefix(folder, "benchmarks/") { // one of those is named physics too
			declared[path.Base(folder)] = p.declared
		}
	}
	for _, p := range manual(t, project) {
		for _, l := range p.prose {
			for _, match := range qualifiedName.FindAllStringSubmatch(strings.Join(codeSpan.FindAllString(l.text, -1), ""), -1) {
				if names, ours := declared[match[1]]; ours && !names[match[2]] {
					t.Error(p.problem(l, "package %s has no %s; mend the name or, if it is a system's, put it in double quotes", match[1], match[2]))
				}
			}
		}
	}
}

// publicPackages has them by folder.
func publicPackages(t *testing.T) map[string]*publicPackage {
	packages := map[string]*publicPackage{}
	private := regexp.MustCompile(`^cmd/|^examples/|(^|/)internal/`)
	for _, name := range goFiles(t, project) {
		if private.MatchString(name) {
			continue
		}
		source, err := fs.ReadFile(project, name)
		expect.NoError(t, err)
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ParseComments|parser.SkipObjectResolution)
		expect.NoError(t, err)
		folder := path.Dir(name)
		if packages[folder] == nil {
			packages[folder] = &publicPackage{declared: map[string]bool{}}
		}
		packages[folder].add(path.Base(name), file)
	}
	expect.Equal(t, packages["facade"].declared["NewScene"], true)
	return packages
}

func (p *publicPackage) add(name string, file *ast.File) {
	if strings.HasSuffix(name, "_test.go") {
		p.examples += len(doc.Examples(file))
		return
	}
	if file.Doc != nil {
		p.documentedIn = append(p.documentedIn, name)
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.FuncDecl:
			if n.Recv == nil {
				p.declared[n.Name.Name] = true
			}
			return false
		case *ast.TypeSpec:
			p.declared[n.Name.Name] = true
		case *ast.ValueSpec:
			for _, name := range n.Names {
				p.declared[name.Name] = true
			}
		}
		return true
	})
}

package asset

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strconv"
	"strings"

	"github.com/facet/facet/asset/internal/document"
	"github.com/facet/facet/asset/internal/glsl"
	"github.com/facet/facet/internal/assetfile/loaded"
)

const maxShaderBytes = 256 << 10

var (
	diskShaders cache[Shader]

	reachPragma = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*pragma[ \t]+reach\b(.*)$`)
)

// LoadShader loads a GLSL file that defines any of changeVertex, changeSurface and changePixel. A line such as
// "#pragma reach 0.2" sets its Reach. It is cached as a model is, and so shared: to change it, change a copy.
func LoadShader(path string) (*Shader, error) {
	return loadFromDisk(&diskShaders, path, func(absolute string) (*Shader, error) {
		return readShader(disk{}, absolute, path)
	})
}

// Shader loads a GLSL file, as LoadShader does.
func (l *Library) Shader(name string) (*Shader, error) {
	return loadFromLibrary(&cachesOf(l).shaders, name, func(clean string) (*Shader, error) {
		return readShader(l.files, clean, name)
	})
}

// Path returns the name that LoadShader or a Library loaded it by. It is empty for any other shader, and for a copy.
func (s *Shader) Path() string {
	if file := loaded.ShaderFileOf(s); file != nil {
		return file.Path
	}
	return ""
}

func readShader(files fs.FS, name, path string) (*Shader, error) {
	if info, err := fs.Stat(files, name); err == nil && info.Size() > maxShaderBytes {
		return nil, fmt.Errorf("its %d bytes pass the limit of %d for a shader", info.Size(), maxShaderBytes)
	}
	data, err := document.ReadFile(files, name, new(document.Budget))
	if err != nil {
		return nil, err
	}
	source, err := glsl.Parse(bytes.TrimPrefix(data, []byte("\uFEFF")))
	if err != nil {
		return nil, err
	}
	shader := &Shader{
		Name:    path,
		Vertex:  source.For("changeVertex"),
		Surface: source.For("changeSurface"),
		Screen:  source.For("changePixel"),
	}
	if *shader == (Shader{Name: path}) {
		return nil, errors.New("it defines none of changeVertex, changeSurface and changePixel")
	}
	if pragma := reachPragma.FindStringSubmatch(source.Text()); pragma != nil {
		given := strings.TrimSpace(pragma[1])
		reach, err := strconv.ParseFloat(given, 32)
		if err != nil || reach < 0 || !finite(float32(reach)) {
			return nil, fmt.Errorf("its reach is %.40q; give metres, as in #pragma reach 0.2", given)
		}
		shader.Reach = float32(reach)
	}
	loaded.AddShader(shader, path)
	return shader, nil
}

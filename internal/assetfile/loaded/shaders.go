package loaded

import (
	"runtime"
	"sync"
	"sync/atomic"
	"weak"
)

// ShaderFile is what is known of a shader from a file. It is kept beside the shader, which is a plain value that programs copy.
type ShaderFile struct {
	Path string
	// Previous is the *asset.Shader that this one has replaced, or nil. It is drawn if this one does not compile.
	Previous any
	// Problem is set by a renderer that could not compile it.
	Problem atomic.Pointer[error]
}

var shaderFiles sync.Map // It leads from a weak pointer to a *ShaderFile.

// AddShader notes the path of an *asset.Shader, for as long as that lives.
func AddShader[Shader any](shader *Shader, path string) {
	key := weak.Make(shader)
	shaderFiles.Store(key, &ShaderFile{Path: path})
	runtime.AddCleanup(shader, func(gone weak.Pointer[Shader]) { shaderFiles.Delete(gone) }, key)
}

// ShaderFileOf returns nil for a shader that is from no file.
func ShaderFileOf[Shader any](shader *Shader) *ShaderFile {
	found, _ := shaderFiles.Load(weak.Make(shader))
	file, _ := found.(*ShaderFile)
	return file
}

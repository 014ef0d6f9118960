package facade

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
	"github.com/facet/facet/render"
)

// ScreenPass runs a shader over each pixel that a camera has drawn, with its colour and its depth.
// On a camera's object it is for that camera. On any other it is for every camera that shows the object's layer and is no overlay.
type ScreenPass struct {
	proxy
	held render.ScreenPass
}

func init() { registerBuiltin((*ScreenPass).heldValue) }

func (p *ScreenPass) heldValue() *render.ScreenPass { return &p.held }

// NewScreenPass returns a pass that runs a shader's Screen code.
func NewScreenPass(shader *asset.Shader) *ScreenPass {
	p := &ScreenPass{}
	p.SetShader(shader)
	return p
}

// GetScreenPass returns the object's ScreenPass, or nil.
func (o *GameObject) GetScreenPass() *ScreenPass { return getBuiltin[*ScreenPass](o, TypeScreenPass) }

// GetType returns TypeScreenPass.
func (*ScreenPass) GetType() ComponentType { return TypeScreenPass }

// GetShader returns the shader, which may be nil.
func (p *ScreenPass) GetShader() *asset.Shader { return read(p, "ScreenPass.GetShader").Shader }

// SetShader sets the shader. Nil turns the pass off.
func (p *ScreenPass) SetShader(shader *asset.Shader) {
	change(p, "ScreenPass.SetShader", func(row *render.ScreenPass) { row.Shader = shader })
}

// GetParams returns what the code reads as params.
func (p *ScreenPass) GetParams() [4]mgl32.Vec4 { return read(p, "ScreenPass.GetParams").Params }

// SetParams sets what the code reads as params.
func (p *ScreenPass) SetParams(params [4]mgl32.Vec4) {
	change(p, "ScreenPass.SetParams", func(row *render.ScreenPass) { row.Params = params })
}

// GetTexture returns what the code reads as colorMap, which may be nil.
func (p *ScreenPass) GetTexture() *asset.Texture { return read(p, "ScreenPass.GetTexture").Texture }

// SetTexture sets what the code reads as colorMap. Nil is white.
func (p *ScreenPass) SetTexture(texture *asset.Texture) {
	write(p, "ScreenPass.SetTexture").Texture = texture
}

// GetOrder returns the pass's place among the others.
func (p *ScreenPass) GetOrder() int { return read(p, "ScreenPass.GetOrder").Order }

// SetOrder has the pass run after those of a lower order.
func (p *ScreenPass) SetOrder(order int) { write(p, "ScreenPass.SetOrder").Order = order }

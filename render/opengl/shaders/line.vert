layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec3 inColor;

flat out vec3 color;

void main() {
	color = srgbToLinear(inColor);
	gl_Position = viewProjection * vec4(inPosition, 1.0);
}

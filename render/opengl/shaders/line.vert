layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec4 inColor; // with the transparency last

flat out vec3 color;
out float opacity;

void main() {
	color = srgbToLinear(inColor.rgb);
	opacity = clamp(1.0 - inColor.a, 0.0, 1.0);
	// A line that lies on a surface would flicker. Moving it towards the eye changes only its depth.
	vec3 position = orthographic > 0.0 ? inPosition : mix(inPosition, eye, 0.002);
	gl_Position = viewProjection * vec4(position, 1.0);
}

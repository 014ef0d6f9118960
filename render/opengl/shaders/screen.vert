out vec2 screenCorner; // from -1 to 1 across the viewport

// One triangle covers the viewport, at the far plane.
void main() {
	screenCorner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
	gl_Position = vec4(screenCorner, 1.0, 1.0);
}

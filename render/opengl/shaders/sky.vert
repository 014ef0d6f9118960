out vec3 viewRay;

// One triangle covers the view, at the far plane.
void main() {
	vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
	viewRay = eyeForward + corner.x * eyeRight + corner.y * eyeUp;
	gl_Position = vec4(corner, 1.0, 1.0);
}

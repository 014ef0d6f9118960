flat in vec3 color;
in float opacity;

out vec4 pixel;

void main() {
	pixel = vec4(color, 1.0) * opacity;
}

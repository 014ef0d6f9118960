in vec3 way;

out vec4 pixel;

void main() {
	vec3 unit = direction(way), color = skyColor(unit);
	if (directionalCount > 0) {
		float off = 1.0 - dot(unit, -directionalWays[0].xyz);
		float sun = 4.0 * (1.0 - smoothstep(1.5e-4, 2.5e-4, off)) + 0.3 / (1.0 + 300.0 * off);
		color += directionalColors[0].rgb * sun * smoothstep(-0.02, 0.0, unit.y);
	}
	pixel = vec4(color, 1.0);
}

in vec2 screenCorner;

out vec4 pixel;

void main() {
	vec3 direction = safeNormalize(eyeForward + screenCorner.x * eyeRight + screenCorner.y * eyeUp);
#ifdef PANORAMA
	vec3 color = skyTransform * panoramaAt(toSkySpace(direction), length(dFdy(direction)));
#else
	vec3 color = skyColor(direction);

	// The first directional light shows as a disc with a halo, above the horizon only.
	if (directionalCount > 0) {
		float offSun = 1.0 - dot(direction, -directionalDirections[0].xyz);
		float disc = 4.0 * (1.0 - smoothstep(1.5e-4, 2.5e-4, offSun));
		float halo = 0.3 / (1.0 + 300.0 * offSun);
		color += directionalColors[0].rgb * (disc + halo) * smoothstep(-0.02, 0.0, direction.y);
	}
#endif
	pixel = vec4(min(color, brightest), 1.0);
}

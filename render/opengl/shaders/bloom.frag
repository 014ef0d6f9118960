uniform sampler2D sourceImage;
uniform float exposure;

in vec2 screenCorner;

out vec4 pixel;

// One very bright pixel would flicker as a blob, so the light that glows has a limit.
const float brightestGlow = 200.0;

// tap reads the source some of its texels away.
vec3 tap(vec2 offset) {
	vec3 color = textureLod(sourceImage, screenCorner * 0.5 + 0.5 + offset / vec2(textureSize(sourceImage, 0)), 0.0).rgb;
#ifdef BRIGHT_PARTS
	color = finiteLight(color) * exposure;
	float peak = max(max(color.r, color.g), max(color.b, 1.0));
	color *= min(peak - 1.0, brightestGlow) / peak;
#endif
	return color;
}

// Both filters are tents, with each tap between four texels where it can be.
void main() {
#ifdef UPSAMPLE
	float reach = 0.5;
#else
	float reach = 1.0;
#endif
	vec3 corners = tap(vec2(-reach, -reach)) + tap(vec2(reach, -reach)) + tap(vec2(-reach, reach)) + tap(vec2(reach, reach));
	vec3 sides = tap(vec2(-2.0 * reach, 0.0)) + tap(vec2(2.0 * reach, 0.0)) + tap(vec2(0.0, -2.0 * reach)) + tap(vec2(0.0, 2.0 * reach));
	pixel = vec4((2.0 * corners + sides + 4.0 * tap(vec2(0.0))) / 16.0, 1.0);
}

uniform sampler2D sourceImage;
uniform float exposure;

in vec2 screenCorner;

out vec4 pixel;

#ifdef BRIGHT_PARTS
// One very bright pixel would flicker as a blob, so the light that glows has a limit.
const float brightestGlow = 200.0;

// Each texel is read by itself, so that a small lamp glows the same wherever it is, and a NaN is lost alone.
void main() {
	pixel = vec4(0.0);
	for (int i = 0; i < 4; i++) {
		ivec2 at = min(2 * ivec2(gl_FragCoord.xy) + ivec2(i & 1, i >> 1), textureSize(sourceImage, 0) - 1);
		vec3 light = finiteLight(texelFetch(sourceImage, at, 0).rgb) * exposure;
		float peak = max(max(light.r, light.g), max(light.b, 1.0));
		pixel.rgb += light * min(peak - 1.0, brightestGlow) / (4.0 * peak);
	}
}
#else
#ifdef UPSAMPLE
const float reach = 0.5;
#else
const float reach = 1.0;
#endif

vec3 tap(float x, float y) {
	return textureLod(sourceImage, screenCorner * 0.5 + 0.5 + reach * vec2(x, y) / vec2(textureSize(sourceImage, 0)), 0.0).rgb;
}

// The filter is a tent.
void main() {
	vec3 corners = tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0);
	vec3 sides = tap(-2.0, 0.0) + tap(2.0, 0.0) + tap(0.0, -2.0) + tap(0.0, 2.0);
	pixel = vec4((2.0 * corners + sides + 4.0 * tap(0.0, 0.0)) / 16.0, 1.0);
}
#endif

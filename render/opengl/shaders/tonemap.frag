#ifdef MULTISAMPLED
uniform sampler2DMS sourceImage;
#else
uniform sampler2D sourceImage;
#endif
uniform sampler2D secondImage; // the bloom
uniform float exposure;
uniform float bloomShare;
uniform int toneMapping; // a render.ToneMapping
uniform int samples;

in vec2 screenCorner;

out vec4 pixel;

// neutral follows the specification of Khronos PBR Neutral.
vec3 neutral(vec3 light) {
	const float fresnel = 0.04;
	const float knee = 0.8 - fresnel;
	const float desaturation = 0.15;
	float darkest = min(min(light.r, light.g), min(light.b, 2.0 * fresnel));
	light -= darkest - darkest * darkest / (4.0 * fresnel);

	float peak = max(max(light.r, light.g), max(light.b, knee));
	float compressed = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
	float saturation = 1.0 / (desaturation * (peak - compressed) + 1.0);
	return compressed * mix(vec3(1.0), light / peak, saturation);
}

// filmic is Stephen Hill's fit of the ACES curves. The light is first divided by 0.6, as in three.js, so that mid grey stays near mid grey.
vec3 filmic(vec3 light) {
	const mat3 toCurveSpace = mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
	const mat3 fromCurveSpace = mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
	vec3 x = toCurveSpace * light / 0.6;
	return fromCurveSpace * ((x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.4329510) + 0.238081));
}

// Each sample is mapped before they are averaged. Otherwise one bright sample would whiten its pixel, and edges would be jagged.
void main() {
	vec3 glow = bloomShare * textureLod(secondImage, screenCorner * 0.5 + 0.5, 0.0).rgb;
	vec3 sum = vec3(0.0);
	for (int i = 0; i < samples; i++) {
		vec3 light = finiteLight(texelFetch(sourceImage, ivec2(gl_FragCoord.xy), i).rgb) * exposure + glow;
		sum += clamp(toneMapping == 1 ? neutral(light) : toneMapping == 2 ? filmic(light) : light, 0.0, 1.0);
	}
	pixel = vec4(sum / float(samples), 1.0);
}

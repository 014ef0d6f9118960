// Light is scaled so that an intensity of 1 shows a matt surface that faces it in its own colour.
// So the diffuse term is not divided by pi, and neither is the specular one.

// LightingInput is what each light needs to know of a surface.
struct LightingInput {
	vec3 position;
	vec3 normal;
	vec3 geometricNormal; // No normal map has bent it, as shadows need.
	vec3 toEye;
	vec3 diffuse;
	vec3 f0;   // the reflectance head on
	float f90; // the reflectance at a grazing angle
	float alphaSquared; // GGX's alpha is the square of the roughness
	float NdotV;
};

float pow5(float x) {
	return x * x * x * x * x;
}

// directLight returns the BRDF times the cosine. It is Lambert diffuse, and a specular term
// with the GGX distribution, Smith's height-correlated visibility and Schlick's Fresnel approximation.
vec3 directLight(LightingInput s, vec3 toLight) {
	float NdotL = max(dot(s.normal, toLight), 0.0);
#ifdef MATT
	return s.diffuse * NdotL;
#else
	vec3 halfway = safeNormalize(toLight + s.toEye);
	float NdotH = max(dot(s.normal, halfway), 0.0);
	float VdotH = clamp(dot(halfway, s.toEye), 0.0, 1.0);

	// The distribution is alphaSquared / (d * d), and the visibility is 1 / (2 * v).
	float d = mix(1.0, s.alphaSquared, NdotH * NdotH);
	float v = NdotL * sqrt(mix(s.NdotV * s.NdotV, 1.0, s.alphaSquared)) + s.NdotV * sqrt(mix(NdotL * NdotL, 1.0, s.alphaSquared));
	float specular = s.alphaSquared / max(2.0 * d * d * v, 1e-12);

	vec3 fresnel = mix(s.f0, vec3(s.f90), pow5(1.0 - VdotH));
	return NdotL * mix(s.diffuse, vec3(specular), fresnel);
#endif
}

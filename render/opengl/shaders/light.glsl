// Light is scaled so that an intensity of 1 shows a matt surface that faces it in its own colour.
// So the diffuse term is not divided by pi, and neither is the specular one.

uniform sampler2DArrayShadow shadowMap;

float eyeDistance(vec3 position) {
	return orthographic > 0.0 ? dot(position - eye, eyeForward) : length(position - eye);
}

// shadowFactor returns how much of the first directional light reaches a point, from the finest cascade that covers it.
float shadowFactor(vec3 position, vec3 normal) {
	// A normal offset, in texels, keeps the surface from shading itself. It grows as the light gets flatter.
	float NdotL = dot(normal, -directionalDirections[0].xyz);
	float sine = sqrt(max(1.0 - NdotL * NdotL, 0.0));
	vec3 normalOffset = normal * (0.6 + (0.3 + 0.45 * SHADOW_TAPS) * sine);

	vec3 shadowCoord = vec3(-1.0);
	int cascade = -1;
	for (int i = CASCADES - 1; i >= 0; i--) {
		vec3 clip = (shadowMatrices[i] * vec4(position + normalOffset * cascadeTexelSizes[i], 1.0)).xyz;
		if (max(max(abs(clip.x), abs(clip.y)), abs(clip.z)) < 1.0 - 5.0 * shadowTexelSize) {
			shadowCoord = clip * 0.5 + 0.5;
			cascade = i;
		}
	}

	// This is percentage-closer filtering. Each tap blends four texels, so a small map with wide texels makes do with one tap.
	float lit = 0.0;
	for (int i = 0; i < SHADOW_TAPS * SHADOW_TAPS; i++) {
		vec2 offset = vec2(i % SHADOW_TAPS, i / SHADOW_TAPS) - 0.5 * float(SHADOW_TAPS - 1);
		lit += texture(shadowMap, vec4(shadowCoord.xy + offset * shadowTexelSize, cascade, shadowCoord.z - 0.5 * shadowTexelSize));
	}

	float fade = smoothstep(0.85, 1.0, eyeDistance(position) / shadowDistance);
	return mix(lit / float(SHADOW_TAPS * SHADOW_TAPS), 1.0, cascade < 0 ? 1.0 : fade);
}

// LightingInput is what each light needs to know of a surface.
struct LightingInput {
	vec3 normal;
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

// skyIrradiance is the sky as a hemisphere light.
vec3 skyIrradiance(vec3 direction) {
	return mix(skyGround, mix(skyHorizon, skyZenith, 0.5), 0.5 + 0.5 * direction.y);
}

// ambientLight returns what a surface reflects of the ambient light and the sky.
vec3 ambientLight(LightingInput s, float roughness) {
	vec3 diffuse = s.diffuse * (ambient + skyLight * skyIrradiance(s.normal));
#ifdef MATT
	return diffuse;
#else
	vec3 reflection = reflect(-s.toEye, s.normal);
	vec3 specular = ambient + skyLight * mix(skyColor(reflection), skyIrradiance(reflection), roughness);
	vec3 fresnel = mix(s.f0, max(s.f0, s.f90 * (1.0 - roughness)), pow5(1.0 - s.NdotV));
	return mix(diffuse, specular, fresnel);
#endif
}

// shade returns a surface's colour under all the lights. The geometric normal, which no normal map has bent, is for shadows.
vec3 shade(Surface surface, vec3 geometricNormal) {
	float roughness = clamp(surface.roughness, 0.06, 1.0);
	float metallic = clamp(surface.metallic, 0.0, 1.0);
	// A non-metal's specular reflection fades out over the last tenth of its gloss, so that a gloss of 0 is truly matt.
	float specularFade = min(10.0 * (1.0 - roughness), 1.0);

	LightingInput s;
	s.normal = safeNormalize(surface.normal);
	s.toEye = orthographic > 0.0 ? -eyeForward : safeNormalize(eye - surface.position);
	s.diffuse = surface.color * (1.0 - metallic);
	s.f0 = mix(vec3(0.04 * specularFade), surface.color, metallic);
	s.f90 = max(specularFade, metallic);
	s.alphaSquared = roughness * roughness * roughness * roughness;
	s.NdotV = clamp(dot(s.normal, s.toEye), 1e-3, 1.0);

	vec3 sum = surface.emissive + surface.occlusion * ambientLight(s, roughness);

	// The first light is outside the loop, which a software driver runs slowly. It is black if there is none.
	vec3 first = directionalColors[0].rgb * directLight(s, -directionalDirections[0].xyz);
#if CASCADES > 0
	first *= shadowFactor(surface.position, geometricNormal);
#endif
	sum += first;
	for (int i = 1; i < directionalCount; i++) {
		sum += directionalColors[i].rgb * directLight(s, -directionalDirections[i].xyz);
	}

	for (int i = 0; i < localCount; i++) {
		vec3 toLight = localPositions[i].xyz - surface.position;
		float distanceSquared = dot(toLight, toLight);
		float rangeShareSquared = distanceSquared * localPositions[i].w;
		if (rangeShareSquared < 1.0) {
			toLight = safeNormalize(toLight);
			float cone = clamp(dot(-toLight, localDirections[i].xyz) * localColors[i].w + localDirections[i].w, 0.0, 1.0);
			float window = 1.0 - rangeShareSquared * rangeShareSquared; // it takes the light to 0 at its range
			float attenuation = cone * cone * window * window / max(distanceSquared, 1e-4);
			sum += localColors[i].rgb * directLight(s, toLight) * attenuation;
		}
	}
	return sum;
}

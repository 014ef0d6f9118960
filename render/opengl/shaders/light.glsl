// Light is scaled so that an intensity of 1 shows a matt surface that faces it in its own colour.

uniform sampler2DArrayShadow shadowMap;

float eyeDistance(vec3 position) {
	return orthographic > 0.0 ? dot(position - eye, eyeForward) : length(position - eye);
}

// sunlight returns how much of the first directional light reaches a point, from the finest shadow map that has it.
float sunlight(vec3 position, vec3 normal) {
	float texel = shadowTexel, facing = dot(normal, -directionalWays[0].xyz);
	// Stepping off the surface, the more the flatter the light, keeps it from shading itself.
	vec3 away = normal * (0.6 + (0.3 + 0.45 * SHADOW_TAPS) * sqrt(max(1.0 - facing * facing, 0.0))), at = vec3(-1.0);
	int map = -1;
	for (int i = CASCADES - 1; i >= 0; i--) {
		vec3 here = (shadowMatrices[i] * vec4(position + away * shadowTexels[i], 1.0)).xyz;
		if (max(max(abs(here.x), abs(here.y)), abs(here.z)) < 1.0 - 5.0 * texel) {
			at = here * 0.5 + 0.5;
			map = i;
		}
	}
	float fade = smoothstep(0.85, 1.0, eyeDistance(position) / shadowDistance), lit = 0.0;
	// Each tap is itself a blend of four texels. A small map has wide ones, and makes do with one tap.
	for (int i = 0; i < SHADOW_TAPS * SHADOW_TAPS; i++) {
		vec2 offset = vec2(i % SHADOW_TAPS, i / SHADOW_TAPS) - 0.5 * float(SHADOW_TAPS - 1);
		lit += texture(shadowMap, vec4(at.xy + offset * texel, map, at.z - 0.5 * texel));
	}
	return mix(lit / float(SHADOW_TAPS * SHADOW_TAPS), 1.0, map < 0 ? 1.0 : fade);
}

// Sheen is what the lights need of a surface.
struct Sheen {
	vec3 normal, toEye, diffuse, headOn;
	float grazing, spread, eyeFacing;
};

float fifth(float x) {
	return x * x * x * x * x;
}

// reflected is the GGX distribution with Smith's correlated shadowing and Schlick's Fresnel term, over Lambert.
vec3 reflected(Sheen s, vec3 toLight) {
	float facing = max(dot(s.normal, toLight), 0.0);
#ifdef MATT
	return s.diffuse * facing;
#else
	vec3 halfway = direction(toLight + s.toEye);
	float aligned = max(dot(s.normal, halfway), 0.0), peak = mix(1.0, s.spread, aligned * aligned);
	float seen = facing * sqrt(mix(s.eyeFacing * s.eyeFacing, 1.0, s.spread)) + s.eyeFacing * sqrt(mix(facing * facing, 1.0, s.spread));
	vec3 mirrored = mix(s.headOn, vec3(s.grazing), fifth(1.0 - clamp(dot(halfway, s.toEye), 0.0, 1.0)));
	return facing * mix(s.diffuse, vec3(s.spread / max(2.0 * peak * peak * seen, 1e-12)), mirrored);
#endif
}

vec3 skyGlow(vec3 way) {
	return mix(skyGround, mix(skyHorizon, skyZenith, 0.5), 0.5 + 0.5 * way.y);
}

vec3 surroundings(Sheen s, float roughness) {
	vec3 scattered = s.diffuse * (ambient + skyLight * skyGlow(s.normal));
#ifdef MATT
	return scattered;
#else
	vec3 way = reflect(-s.toEye, s.normal);
	vec3 mirrored = mix(s.headOn, max(s.headOn, s.grazing * (1.0 - roughness)), fifth(1.0 - s.eyeFacing));
	return mix(scattered, ambient + skyLight * mix(skyColor(way), skyGlow(way), roughness), mirrored);
#endif
}

vec3 shade(Surface surface, vec3 smoothNormal) {
	float roughness = clamp(surface.roughness, 0.06, 1.0), metallic = clamp(surface.metallic, 0.0, 1.0);
	// The last of a non-metal's sheen goes with the last of its gloss, so that matt means matt.
	float sheen = min(10.0 * (1.0 - roughness), 1.0);
	Sheen s;
	s.normal = direction(surface.normal);
	s.toEye = orthographic > 0.0 ? -eyeForward : direction(eye - surface.position);
	s.diffuse = surface.color * (1.0 - metallic);
	s.headOn = mix(vec3(0.04 * sheen), surface.color, metallic);
	s.grazing = max(sheen, metallic);
	s.spread = roughness * roughness * roughness * roughness;
	s.eyeFacing = clamp(dot(s.normal, s.toEye), 1e-3, 1.0);

	vec3 sum = surface.emissive + surface.occlusion * surroundings(s, roughness);
	// The first light is outside the loop, which a software driver runs slowly. It is black if there is none.
	vec3 first = directionalColors[0].rgb * reflected(s, -directionalWays[0].xyz);
#if CASCADES > 0
	first *= sunlight(surface.position, smoothNormal);
#endif
	sum += first;
	for (int i = 1; i < directionalCount; i++) {
		sum += directionalColors[i].rgb * reflected(s, -directionalWays[i].xyz);
	}
	for (int i = 0; i < localCount; i++) {
		vec3 toLight = localPlaces[i].xyz - surface.position;
		float square = dot(toLight, toLight), share = square * localPlaces[i].w;
		if (share < 1.0) {
			toLight = direction(toLight);
			float cone = clamp(dot(-toLight, localWays[i].xyz) * localColors[i].w + localWays[i].w, 0.0, 1.0), left = 1.0 - share * share;
			sum += localColors[i].rgb * reflected(s, toLight) * (cone * cone * left * left / max(square, 1e-4));
		}
	}
	return sum;
}

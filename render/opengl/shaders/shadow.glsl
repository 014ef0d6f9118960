uniform sampler2DArrayShadow shadowMap;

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

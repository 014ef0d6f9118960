// shade returns a surface's colour under all the lights. It also gives the part of that which ambient occlusion can take away.
vec3 shade(Surface surface, vec3 geometricNormal, out vec3 occludable) {
	float roughness = clamp(surface.roughness, 0.06, 1.0);
	float metallic = clamp(surface.metallic, 0.0, 1.0);
#ifdef FACET_IMAGE_LIGHT
	float specularFade = 1.0; // as glTF has it, and as the neutral tone mapping allows for
#else
	// A non-metal's specular reflection fades out over the last tenth of its gloss, so that a gloss of 0 is truly matt.
	float specularFade = min(10.0 * (1.0 - roughness), 1.0);
#endif

	LightingInput s;
	s.position = surface.position;
	s.geometricNormal = geometricNormal;
	s.normal = safeNormalize(surface.normal);
	s.toEye = orthographic > 0.0 ? -eyeForward : safeNormalize(eye - surface.position);
	s.diffuse = surface.color * (1.0 - metallic);
	s.f0 = mix(vec3(0.04 * specularFade), surface.color, metallic);
	s.f90 = max(specularFade, metallic);
	s.alphaSquared = roughness * roughness * roughness * roughness;
	s.NdotV = clamp(dot(s.normal, s.toEye), 1e-3, 1.0);

	vec3 indirect = surface.occlusion * ambientLight(s, surface.color, metallic, roughness);

	// The first light is outside the loop, which a software driver runs slowly. It is black if there is none.
	vec3 direct = directionalColors[0].rgb * directLight(s, -directionalDirections[0].xyz);
#if CASCADES > 0
	direct *= shadowFactor(surface.position, geometricNormal);
#endif
	for (int i = 1; i < directionalCount; i++) {
		direct += directionalColors[i].rgb * directLight(s, -directionalDirections[i].xyz);
	}
	direct += localLights(s);

	// Some direct light is occluded too, in place of the light that would bounce around a room.
	occludable = indirect + 0.35 * direct;
	return surface.emissive + indirect + direct;
}

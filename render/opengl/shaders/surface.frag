#define materialColor material[0]
#define materialEmissive material[1].rgb
#define alphaCutoff material[1].a
#define materialMetallic material[2].x
#define materialRoughness material[2].y
#define normalStrength material[2].z
#define occlusionStrength material[2].w

in vec3 worldPosition, worldNormal, localPosition;
in vec4 worldTangent, uvs, vertexColor;
flat in vec4 tint;
flat in vec3 emissiveTint;
flat in int ditherOffset;

uniform sampler2D coverageMap;
uniform vec4 outlineStyle; // its colour and its width

out vec4 pixel;

// mapUV returns the fragment's texture coordinates for one of the five maps.
// Each map has the two rows of a transform, and the first row's w picks the UV set.
vec2 mapUV(int map) {
	vec4 rowU = material[3 + 2 * map];
	vec4 rowV = material[4 + 2 * map];
	vec3 uv = vec3(rowU.w == 0.0 ? uvs.xy : uvs.zw, 1.0);
	return vec2(dot(rowU.xyz, uv), dot(rowV.xyz, uv));
}

// surfaceNormal returns the shading normal, on the side that is seen. A mesh without normals is shaded flat.
vec3 surfaceNormal() {
	float side = gl_FrontFacing ? 1.0 : -1.0;
	vec3 positionDx = dFdx(worldPosition);
	vec3 positionDy = dFdy(worldPosition);
#ifdef NORMALS
	vec3 normal = safeNormalize(worldNormal);
#else
	vec3 normal = side * safeNormalize(cross(safeNormalize(positionDx), safeNormalize(positionDy)));
#endif
#ifdef NORMAL_MAP
	vec2 uv = mapUV(3);
#ifdef TANGENTS
	vec3 tangent = safeNormalize(worldTangent.xyz - normal * dot(normal, worldTangent.xyz));
	vec3 bitangent = cross(normal, tangent) * worldTangent.w;
#else
	// The tangent frame comes from screen-space derivatives. U rises along the tangent, and V falls along the bitangent.
	vec2 uvDx = dFdx(uv);
	vec2 uvDy = dFdy(uv);
	float winding = sign(uvDx.x * uvDy.y - uvDy.x * uvDx.y);
	vec3 tangent = winding * (positionDx * uvDy.y - positionDy * uvDx.y);
	vec3 bitangent = winding * (positionDx * uvDy.x - positionDy * uvDx.x);
	tangent = safeNormalize(tangent - normal * dot(normal, tangent));
	bitangent = safeNormalize(bitangent - normal * dot(normal, bitangent));
#endif
	vec3 bump = texture(normalMap, uv).xyz * 2.0 - 1.0;
	normal = safeNormalize(normalStrength * (bump.x * tangent + bump.y * bitangent) + bump.z * normal);
#endif
	return side * normal;
}

Surface readSurface() {
	vec4 base = materialColor * vertexColor;
#ifdef COLOR_MAP
	base *= texture(colorMap, mapUV(0));
#endif
	Surface s;
	s.position = worldPosition;
	s.normal = surfaceNormal();
	s.local = localPosition;
	s.uv = uvs.xy;
	s.color = base.rgb * tint.rgb;
	s.emissive = materialEmissive;
	s.alpha = base.a;
	s.metallic = materialMetallic;
	s.roughness = materialRoughness;
	s.occlusion = 1.0;
#ifdef EMISSIVE_MAP
	s.emissive *= texture(emissiveMap, mapUV(1)).rgb;
#endif
#ifdef METALLIC_ROUGHNESS_MAP
	vec3 texel = texture(metallicRoughnessMap, mapUV(2)).rgb;
	s.roughness *= texel.g;
	s.metallic *= texel.b;
#endif
#ifdef OCCLUSION_MAP
	s.occlusion = mix(1.0, texture(occlusionMap, mapUV(4)).r, occlusionStrength);
#endif
	s.emissive += emissiveTint;
	return s;
}

// readCoverage returns the share of the pixel that the colour map covers, and how far that counts, from 0 near by to 1 in the distance.
vec2 readCoverage() {
#ifdef FACET_COVERAGE
	vec2 uv = mapUV(0);
	float share = texture(coverageMap, uv).r * step(alphaCutoff, materialColor.a * vertexColor.a);
	return vec2(share, clamp(textureQueryLod(colorMap, uv).y, 0.0, 1.0));
#else
	return vec2(0.0);
#endif
}

// cutOut discards what is below the cutoff. Where the colour map is drawn smaller than it is, the share of a pixel that
// it covers is kept instead: as that many of its samples, and dithered for the rest.
void cutOut(float alpha, float mapAlpha, vec2 mapCoverage) {
	float covered = step(alphaCutoff, alpha);
#ifdef FACET_COVERAGE
	// The map says nothing of an alpha that a game's shader has changed.
	covered = mix(covered, mapCoverage.x, alpha == mapAlpha ? mapCoverage.y : 0.0);

	// The pattern differs between instances and triangles, so that cut-outs behind each other add up.
	int layer = 7 * ditherOffset + gl_PrimitiveID;
	float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)) + 0.618034 * float(layer & 1023));
#ifdef FACET_OUTLINE
	dither = 0.9;
#endif
	int samples = max(gl_NumSamples, 1);
	int kept = min(int(covered * float(samples) + 0.998 * dither + 0.001), samples);
	int mask = ((1 << kept) - 1) << (layer % samples);
	gl_SampleMask[0] = mask | (mask >> samples);
	covered = float(kept);
#endif
	if (covered == 0.0) discard;
}

void main() {
	Surface s = readSurface();
	float mapAlpha = s.alpha;
	vec2 mapCoverage = readCoverage(); // It needs derivatives, which are undefined once a game's code has discarded a neighbour.
#ifdef OWN_SURFACE
	changeSurface(s);
#endif
#ifdef MASK
	cutOut(s.alpha, mapAlpha, mapCoverage);
#endif

#if defined(FACET_OUTLINE)
	pixel = outlineStyle;
#elif defined(FACET_DEPTH)
#ifdef BLEND
	if (s.alpha < FACET_SOLID) discard;
#endif
#ifdef FACET_UNFADED_ONLY
	if (tint.a < 1.0) discard;
#endif
#elif !defined(CASTING)
	vec3 occludable = vec3(0.0);
#if defined(UNLIT)
	vec3 color = s.color + s.emissive;
#elif defined(NORMALS)
	vec3 color = shade(s, safeNormalize(worldNormal) * (gl_FrontFacing ? 1.0 : -1.0), occludable);
#else
	vec3 color = shade(s, s.normal, occludable);
#endif
	float fog = clamp((eyeDistance(worldPosition) - fogStart) * fogPerMetre, 0.0, 1.0);
	float opacity = tint.a;
#if defined(BLEND) || defined(ADD)
	opacity *= clamp(s.alpha, 0.0, 1.0);
#endif
	// The output has premultiplied alpha, so an alpha of 0 adds the colour to what is behind.
#ifdef ADD
	pixel = vec4(clamp(color * opacity * (1.0 - fog), 0.0, brightest), 0.0);
#else
	pixel = vec4(mix(clamp(color, 0.0, brightest), fogColor, fog) * opacity, opacity);
#endif
#ifdef FACET_OCCLUDED
	pixel.a = clamp(dot(occludable, vec3(1.0 - fog)) / max(dot(pixel.rgb, vec3(1.0)), 1e-6), 0.0, 1.0);
#endif
#endif
}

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
#ifdef OWN_SURFACE
	changeSurface(s);
#endif
	return s;
}

void main() {
	Surface s = readSurface();
#ifdef MASK
	if (s.alpha < alphaCutoff) discard;
#endif
#ifndef CASTING
#if defined(UNLIT)
	vec3 color = s.color + s.emissive;
#elif defined(NORMALS)
	vec3 color = shade(s, safeNormalize(worldNormal) * (gl_FrontFacing ? 1.0 : -1.0));
#else
	vec3 color = shade(s, s.normal);
#endif
	float fog = clamp((eyeDistance(worldPosition) - fogStart) * fogPerMetre, 0.0, 1.0);
	float opacity = tint.a;
#if defined(BLEND) || defined(ADD)
	opacity *= clamp(s.alpha, 0.0, 1.0);
#endif
	// The output has premultiplied alpha, so an alpha of 0 adds the colour to what is behind.
#ifdef ADD
	pixel = vec4(color * opacity * (1.0 - fog), 0.0);
#else
	pixel = vec4(mix(clamp(color, 0.0, 1.0), fogColor, fog) * opacity, opacity);
#endif
#endif
}

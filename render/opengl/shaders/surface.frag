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

// placeOn returns where the fragment lies on one of the five maps.
vec2 placeOn(int map) {
	vec4 across = material[3 + 2 * map], down = material[4 + 2 * map];
	vec3 uv = vec3(across.w == 0.0 ? uvs.xy : uvs.zw, 1.0);
	return vec2(dot(across.xyz, uv), dot(down.xyz, uv));
}

vec3 surfaceNormal() {
	float side = gl_FrontFacing ? 1.0 : -1.0;
	vec3 alongX = dFdx(worldPosition), alongY = dFdy(worldPosition);
#ifdef NORMALS
	vec3 normal = direction(worldNormal);
#else
	vec3 normal = side * direction(cross(direction(alongX), direction(alongY)));
#endif
#ifdef NORMAL_MAP
	vec2 uv = placeOn(3);
#ifdef TANGENTS
	vec3 right = direction(worldTangent.xyz - normal * dot(normal, worldTangent.xyz));
	vec3 up = cross(normal, right) * worldTangent.w;
#else
	// The way that U rises, and that V falls, from how they and the position change between pixels.
	vec2 uvX = dFdx(uv), uvY = dFdy(uv);
	float turn = sign(uvX.x * uvY.y - uvY.x * uvX.y);
	vec3 right = turn * (alongX * uvY.y - alongY * uvX.y), up = turn * (alongX * uvY.x - alongY * uvX.x);
	right = direction(right - normal * dot(normal, right));
	up = direction(up - normal * dot(normal, up));
#endif
	vec3 bump = texture(normalMap, uv).xyz * 2.0 - 1.0;
	normal = direction(normalStrength * (bump.x * right + bump.y * up) + bump.z * normal);
#endif
	return side * normal;
}

Surface readSurface() {
	vec4 base = materialColor * vertexColor;
#ifdef COLOR_MAP
	base *= texture(colorMap, placeOn(0));
#endif
	Surface s = Surface(worldPosition, surfaceNormal(), localPosition, uvs.xy, base.rgb * tint.rgb, materialEmissive, base.a, materialMetallic, materialRoughness, 1.0);
#ifdef EMISSIVE_MAP
	s.emissive *= texture(emissiveMap, placeOn(1)).rgb;
#endif
#ifdef METALLIC_ROUGHNESS_MAP
	vec3 both = texture(metallicRoughnessMap, placeOn(2)).rgb;
	s.roughness *= both.g;
	s.metallic *= both.b;
#endif
#ifdef OCCLUSION_MAP
	s.occlusion = mix(1.0, texture(occlusionMap, placeOn(4)).r, occlusionStrength);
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
#ifdef UNLIT
	vec3 color = s.color + s.emissive;
#else
#ifdef NORMALS
	vec3 color = shade(s, direction(worldNormal) * (gl_FrontFacing ? 1.0 : -1.0));
#else
	vec3 color = shade(s, s.normal);
#endif
#endif
	float opacity = tint.a, fog = clamp((eyeDistance(worldPosition) - fogStart) * fogPerMetre, 0.0, 1.0);
#if defined(BLEND) || defined(ADD)
	opacity *= clamp(s.alpha, 0.0, 1.0);
#endif
#ifdef ADD
	pixel = vec4(color * opacity * (1.0 - fog), 0.0);
#else
	pixel = vec4(mix(clamp(color, 0.0, 1.0), fogColor, fog) * opacity, opacity);
#endif
#endif
}

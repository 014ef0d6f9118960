// localLight returns what a surface reflects of one point or spot light that has it in range. The vectors are as in the View block.
vec3 localLight(LightingInput s, vec4 position, vec4 color, vec4 direction) {
	vec3 toLight = position.xyz - s.position;
	float distanceSquared = dot(toLight, toLight);
	float rangeShareSquared = distanceSquared * position.w;
	toLight = safeNormalize(toLight);
	float cone = clamp(dot(-toLight, direction.xyz) * color.w + direction.w, 0.0, 1.0);
	float window = 1.0 - rangeShareSquared * rangeShareSquared; // it takes the light to 0 at its range
	return color.rgb * directLight(s, toLight) * (cone * cone * window * window / max(distanceSquared, 1e-4));
}

#ifndef FACET_CLUSTERED
vec3 localLights(LightingInput s) {
	vec3 sum = vec3(0.0);
	for (int i = 0; i < localCount; i++) {
		vec3 toLight = localPositions[i].xyz - s.position;
		if (dot(toLight, toLight) * localPositions[i].w < 1.0) {
			sum += localLight(s, localPositions[i], localColors[i], localDirections[i]);
		}
	}
	return sum;
}
#else
// Each light is four texels: its position, its colour, its direction and its shadow. The masks are those of a render.Clusters.
uniform samplerBuffer clusterLights;
uniform usamplerBuffer clusterMasks;
uniform sampler2DArrayShadow localShadowMaps;

// localShadowFactor returns how much of a light reaches a surface.
// The shadow has the number of maps, the first layer, the first matrix's texel, and the width of a map's texel at a metre.
float localShadowFactor(LightingInput s, vec3 lightPosition, vec4 shadow) {
	vec3 ray = s.position - lightPosition;
	float texel = shadow.w * length(ray);
	ray = safeNormalize(ray);

	// The point is lifted off its surface, the more the flatter the light, so that the surface does not shade itself.
	float cosine = dot(s.geometricNormal, ray);
	vec3 point = s.position + texel * (s.geometricNormal * (0.5 + 1.5 * sqrt(max(1.0 - cosine * cosine, 0.0))) - 0.5 * ray);

	int face = 0;
	if (shadow.x > 1.0) {
		vec3 away = point - lightPosition;
		vec3 size = abs(away);
		int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
		face = 2 * axis + int(away[axis] < 0.0);
	}
	int at = int(shadow.z) + 4 * face;
	mat4 matrix = mat4(texelFetch(clusterLights, at), texelFetch(clusterLights, at + 1), texelFetch(clusterLights, at + 2), texelFetch(clusterLights, at + 3));
	vec4 clip = matrix * vec4(point, 1.0);
	vec3 coord = clip.xyz / max(clip.w, 1e-6) * 0.5 + 0.5;

	float halfTexel = 0.5 / float(textureSize(localShadowMaps, 0).x);
	float lit = 0.0;
	for (int i = 0; i < 4; i++) {
		vec2 offset = vec2(2 * (i & 1) - 1, (i & 2) - 1) * halfTexel;
		// The gradients are given, since neighbouring pixels may be at other lights.
		lit += textureGrad(localShadowMaps, vec4(coord.xy + offset, shadow.y + float(face), coord.z), vec2(0.0), vec2(0.0));
	}
	return lit / 4.0;
}

// clusterOf returns the first texels of the masks of a point's column, row and slice.
ivec3 clusterOf(vec3 position) {
	vec4 clip = viewProjection * vec4(position, 1.0);
	vec2 tile = (clip.xy / max(clip.w, 1e-6) * 0.5 + 0.5) * float(FACET_CLUSTER_SIDE);
	float slice = log2(max(dot(position - eye, eyeForward), 1e-6)) * sliceScale + sliceOffset;
	ivec3 cell = ivec3(clamp(vec3(tile, slice), 0.0, float(FACET_CLUSTER_SIDE - 1)));
	return (cell + ivec3(0, 1, 2) * FACET_CLUSTER_SIDE) * maskTexels;
}

vec3 localLights(LightingInput s) {
	vec3 sum = vec3(0.0);
	ivec3 cell = clusterOf(s.position);
	for (int i = 0; i < maskTexels; i++) {
		uvec4 words = texelFetch(clusterMasks, cell.x + i) & texelFetch(clusterMasks, cell.y + i) & texelFetch(clusterMasks, cell.z + i);
		for (int word = 0; word < 4; word++) {
			for (uint bits = words[word]; bits != 0u; bits &= bits - 1u) {
				int at = 4 * (128 * i + 32 * word + findLSB(bits));
				vec4 position = texelFetch(clusterLights, at);
				vec3 toLight = position.xyz - s.position;
				if (dot(toLight, toLight) * position.w >= 1.0) continue;

				vec3 light = localLight(s, position, texelFetch(clusterLights, at + 1), texelFetch(clusterLights, at + 2));
#ifdef FACET_LOCAL_SHADOWS
				vec4 shadow = texelFetch(clusterLights, at + 3);
				if (shadow.x > 0.0 && light != vec3(0.0)) light *= localShadowFactor(s, position.xyz, shadow);
#endif
				sum += light;
			}
		}
	}
	return sum;
}
#endif

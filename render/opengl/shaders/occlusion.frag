// The pictures at half the size have the occlusion in red, and the depth in green.
uniform sampler2D sourceImage;
uniform float strength;

out vec4 pixel;

const float radius = 0.8; // in metres
const int sampleCount = 12;

// slopeAt returns the step to the neighbour whose depth is nearer, which is more likely on the same surface.
vec3 slopeAt(ivec2 at, ivec2 axis, vec3 center) {
	vec3 forward = viewPositionAt(at + axis) - center;
	vec3 backward = center - viewPositionAt(at - axis);
	bool useBackward = forward == vec3(0.0) || backward != vec3(0.0) && abs(backward.z) < abs(forward.z);
	return useBackward ? backward : forward;
}

// estimate looks along a spiral for surfaces that rise above this one. The spiral is turned in a pattern of 4 by 4, which the blur evens out.
float estimate(ivec2 cell, vec3 center) {
	ivec2 at = 2 * cell;
	vec3 normal = safeNormalize(cross(safeNormalize(slopeAt(at, ivec2(0, 1), center)), safeNormalize(slopeAt(at, ivec2(1, 0), center))));
	float viewHeight = orthographic > 0.0 ? orthographic : 2.0 * center.z * length(eyeUp);
	float reach = min(radius / viewHeight, 0.2) * viewRect.w;
	int pattern = (cell.x & 3) + 4 * (cell.y & 3);

	float sum = 0.0;
	for (int i = 0; i < sampleCount; i++) {
		float along = (float(i) + float((pattern * 7) & 15) / 16.0 + 0.25) / float(sampleCount);
		float turn = 2.399963 * float(i) + 0.3926991 * float(pattern);
		vec3 to = viewPositionAt(at + ivec2(round(reach * along * sqrt(along) * vec2(cos(turn), sin(turn))))) - center;
		float distanceSquared = dot(to, to);
		float rise = dot(to, normal) * inversesqrt(distanceSquared + 1e-8);
		sum += max(rise - 0.15, 0.0) * clamp(2.0 - distanceSquared / (radius * radius), 0.0, 1.0);
	}
	// Far away the spiral is too few pixels wide to trust.
	return min(3.5 * sum / float(sampleCount), 0.9) * smoothstep(1.0, 4.0, reach);
}

// tap returns an occlusion times a weight, and the weight, which falls as its depth differs from another.
vec2 tap(ivec2 cell, float depth, float weight) {
	cell = clamp(cell, ivec2(viewRect.xy) / 2, (ivec2(viewRect.xy + viewRect.zw) - 1) / 2);
	vec2 texel = texelFetch(sourceImage, cell, 0).rg;
	weight *= max(1.0 - abs(texel.g - depth) / (0.06 * depth), 1e-4);
	return vec2(texel.r * weight, weight);
}

void main() {
	ivec2 at = ivec2(gl_FragCoord.xy);
	vec2 sum = vec2(0.0);
#if defined(ESTIMATE)
	vec3 center = viewPositionAt(2 * at);
	pixel = vec4(strength * finiteLight(vec3(estimate(at, center))).r, min(center.z, FACET_BRIGHTEST), 0.0, 0.0);
#elif defined(BLUR)
	float depth = texelFetch(sourceImage, at, 0).g;
	for (int i = 0; i < 16; i++) {
		sum += tap(at + ivec2(i & 3, i >> 2) - 1, depth, 1.0);
	}
	pixel = vec4(sum.x / sum.y, depth, 0.0, 0.0);
#elif defined(UPSAMPLE)
	float stored = texelFetch(depthImage, at, 0).r;
	float depth = min(linearDepth(stored), FACET_BRIGHTEST);
	// The blur has moved each cell by a pixel, so the four around this pixel start one before it.
	for (int i = 0; i < 4; i++) {
		sum += tap((at - 1 + ivec2(i & 1, i >> 1)) / 2, depth, 1.0);
	}
	pixel = vec4(stored < 1.0 ? sum.x / sum.y : 0.0);
#else
	pixel = vec4(0.0);
#endif
}

// Every shader begins with this file. The block matches viewBlock in view.go, and its colours are linear.
layout(std140) uniform View {
	mat4 viewProjection;
	mat4 shadowMatrices[MAX_CASCADES];
	vec4 cascadeTexelSizes; // in metres
	vec3 eye;
	float orthographic; // above 0 if the view has no perspective
	vec3 eyeForward;
	float time;
	vec3 eyeRight; // this and eyeUp reach from the middle of the view to its edge, a metre ahead
	float shadowDistance;
	vec3 eyeUp;
	float fogStart;
	vec3 fogColor;
	float fogPerMetre;
	vec3 ambient;
	float skyLight;
	vec3 skyZenith;
	int directionalCount;
	vec3 skyHorizon;
	int localCount;
	vec3 skyGround;
	float shadowTexelSize; // as a share of the map
	vec4 viewRect;     // the left, bottom, width and height of the viewport, in the target's pixels
	mat3 skyTransform; // from a texel of the sky's textures to its colour
	vec2 skyTurn;      // the cosine and the sine of the sky's rotation
	vec2 clipPlanes;
	float sliceScale;
	float sliceOffset;
	int maskTexels;    // the length of a cluster's mask
	float brightest;   // the most light that the target holds
	vec4 directionalDirections[MAX_DIRECTIONAL];
	vec4 directionalColors[MAX_DIRECTIONAL];
	vec4 localPositions[MAX_LOCAL];  // w is one over the square of the range
	vec4 localColors[MAX_LOCAL];     // w is the scale of a spot light's angular attenuation
	vec4 localDirections[MAX_LOCAL]; // w is the offset of that attenuation
};

// safeNormalize is normalize, but gives zero for zero.
vec3 safeNormalize(vec3 v) {
	return v * inversesqrt(max(dot(v, v), 1e-30));
}

vec3 srgbToLinear(vec3 c) {
	c = max(c, 0.0);
	return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
}

// finiteLight turns NaN into black, and infinity into the brightest light. It tests bits, since a compiler may assume that there is no NaN.
vec3 finiteLight(vec3 c) {
	bvec3 notANumber = greaterThan(floatBitsToUint(c) & 0x7FFFFFFFu, uvec3(0x7F800000u));
	return clamp(mix(c, vec3(0.0), notANumber), 0.0, FACET_BRIGHTEST);
}

float eyeDistance(vec3 position) {
	return orthographic > 0.0 ? dot(position - eye, eyeForward) : length(position - eye);
}

// skyWeights returns how much of the zenith, the horizon and the ground the sky has in a direction.
vec3 skyWeights(vec3 direction) {
	float low = 1.0 - max(direction.y, 0.0);
	float horizon = low * low * low * low;
	float ground = smoothstep(0.0, 0.25, -direction.y);
	return vec3(vec2(1.0 - horizon, horizon) * (1.0 - ground), ground);
}

// skyColor is the sky's gradient, without the sun.
vec3 skyColor(vec3 direction) {
	return mat3(skyZenith, skyHorizon, skyGround) * skyWeights(direction);
}

// toSkySpace undoes the sky's rotation.
vec3 toSkySpace(vec3 d) {
	return vec3(skyTurn.x * d.x - skyTurn.y * d.z, d.y, skyTurn.y * d.x + skyTurn.x * d.z);
}

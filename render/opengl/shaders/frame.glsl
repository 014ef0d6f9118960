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

// skyColor is the sky's gradient, without the sun.
vec3 skyColor(vec3 direction) {
	float low = 1.0 - max(direction.y, 0.0);
	vec3 above = mix(skyZenith, skyHorizon, low * low * low * low);
	return mix(above, skyGround, smoothstep(0.0, 0.25, -direction.y));
}

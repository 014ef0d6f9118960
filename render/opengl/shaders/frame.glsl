// What every shader knows of the view. It matches viewBlock in view.go. Colours are linear.
layout(std140) uniform View {
	mat4 viewProjection;
	mat4 shadowMatrices[MAX_CASCADES];
	vec4 shadowTexels;
	vec3 eye;
	float orthographic;
	vec3 eyeForward;
	float time;
	vec3 eyeRight; // each as long as the view is wide or high at a metre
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
	float shadowTexel; // as a share of the map
	vec4 directionalWays[MAX_DIRECTIONAL];
	vec4 directionalColors[MAX_DIRECTIONAL];
	vec4 localPlaces[MAX_LOCAL]; // with one over the square of the range
	vec4 localColors[MAX_LOCAL]; // with the slope of a spot's edge
	vec4 localWays[MAX_LOCAL];   // with the offset of a spot's edge
};

// direction is normalize, but gives zero for zero.
vec3 direction(vec3 v) {
	return v * inversesqrt(max(dot(v, v), 1e-30));
}

vec3 toLinear(vec3 c) {
	c = max(c, 0.0);
	return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
}

vec3 skyColor(vec3 way) {
	float low = 1.0 - max(way.y, 0.0);
	return mix(mix(skyZenith, skyHorizon, low * low * low * low), skyGround, smoothstep(0.0, 0.25, -way.y));
}

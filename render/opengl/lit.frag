#version 410 core

const int maxLights = 4; // render.MaxLights

in vec3 worldPosition;
in vec3 worldNormal;
flat in vec4 baseColor;

uniform vec3 eye;
uniform vec3 ambient;
uniform int lightCount;
uniform vec3 lightDirections[maxLights];
uniform vec3 lightColors[maxLights];
uniform float gloss;
uniform vec3 emissive;

out vec4 color;

vec3 toSRGB(vec3 c) {
	c = clamp(c, 0.0, 1.0);
	return mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
}

// direction is normalize, but gives zero for zero.
vec3 direction(vec3 v) {
	return v * inversesqrt(max(dot(v, v), 1e-30));
}

void main() {
	vec3 normal = direction(worldNormal);
	vec3 toEye = direction(eye - worldPosition);
	vec3 light = emissive + ambient * baseColor.rgb;
	for (int i = 0; i < lightCount; i++) {
		float facing = max(dot(normal, -lightDirections[i]), 0.0);
		float alignment = max(dot(normal, direction(toEye - lightDirections[i])), 1e-4);
		float highlight = gloss * gloss * pow(alignment, exp2(2.0 + 6.0 * gloss));
		light += lightColors[i] * facing * (baseColor.rgb + highlight);
	}
	color = vec4(toSRGB(light), baseColor.a);
}

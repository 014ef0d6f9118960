#version 410 core

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in mat4x3 model;
layout(location = 6) in vec4 tint;

uniform mat4 viewProjection;
uniform vec3 materialColor;

out vec3 worldPosition;
out vec3 worldNormal;
flat out vec4 baseColor;

vec3 toLinear(vec3 c) {
	c = max(c, 0.0);
	return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
}

void main() {
	worldPosition = model * vec4(position, 1.0);
	// The cofactors keep normals square to the surface under any scale, and need no inverse.
	mat3 cofactors = mat3(cross(model[1], model[2]), cross(model[2], model[0]), cross(model[0], model[1]));
	worldNormal = cofactors * normal * (dot(model[0], cofactors[0]) < 0.0 ? -1.0 : 1.0);
	baseColor = vec4(materialColor * toLinear(tint.rgb), tint.a);
	gl_Position = viewProjection * vec4(worldPosition, 1.0);
}

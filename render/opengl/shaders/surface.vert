layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec3 inNormal;
layout(location = 2) in vec4 inTangent;
layout(location = 3) in vec2 inUV0;
layout(location = 4) in vec2 inUV1;
layout(location = 5) in vec4 inColor;
layout(location = 6) in uvec4 inJoints0;
layout(location = 7) in vec4 inWeights0;
layout(location = 8) in uvec4 inJoints1;
layout(location = 9) in vec4 inWeights1;
// An instance. Its matrix has twelve numbers, column by column, as a joint has.
layout(location = 10) in mat3x4 inMatrix;
layout(location = 13) in vec4 inTint;
layout(location = 14) in ivec2 inFirsts;

uniform samplerBuffer joints, morphWeights, morphShapes;
uniform int vertexCount;

out vec3 worldPosition, worldNormal, localPosition;
out vec4 worldTangent, uvs, vertexColor;
flat out vec4 tint;

mat4x3 unpacked(mat3x4 m) {
	return mat4x3(m[0].xyz, vec3(m[0].w, m[1].xy), vec3(m[1].zw, m[2].x), m[2].yzw);
}

mat3x4 weighed(uvec4 which, vec4 weights) {
	mat3x4 sum = mat3x4(0.0);
	for (int i = 0; i < 4; i++) {
		int at = 3 * (inFirsts.x + int(which[i]));
		sum += weights[i] * mat3x4(texelFetch(joints, at), texelFetch(joints, at + 1), texelFetch(joints, at + 2));
	}
	return sum;
}

void main() {
	vec3 position = inPosition, normal = inNormal;
#ifdef MORPHED
	for (int i = 0; i < MAX_MORPHS; i++) {
		vec2 morph = texelFetch(morphWeights, inFirsts.y + i).xy;
		if (morph.y == 0.0) break;
		int at = 2 * (int(morph.x) * vertexCount + gl_VertexID);
		position += morph.y * texelFetch(morphShapes, at).xyz;
		normal += morph.y * texelFetch(morphShapes, at + 1).xyz;
	}
#endif
	mat4x3 model = unpacked(inMatrix);
#ifdef FACING
	vec3 right = direction(eyeRight), up = direction(eyeUp);
#ifdef UPRIGHT
	up = vec3(0.0, 1.0, 0.0);
	right = direction(vec3(right.x, 0.0, right.z));
#endif
	model = mat4x3(right * model[0].x, up * model[1].y, cross(right, up), model[3]);
#endif
#ifdef SKINNED
	mat3x4 skin = weighed(inJoints0, inWeights0);
#ifdef EIGHT_JOINTS
	skin += weighed(inJoints1, inWeights1);
#endif
	model = model * mat4(unpacked(skin));
#endif
	// The cofactors keep normals square to the surface under any scale, and need no inverse.
	vec3 longest = max(abs(model[0]), max(abs(model[1]), abs(model[2])));
	mat3 axes = mat3(model) / max(max(longest.x, longest.y), max(longest.z, 1e-30));
	mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
	float hand = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;

	Vertex v = Vertex(model * vec4(position, 1.0), direction(cofactors * normal) * hand, position, inUV0, vec4(1.0));
#ifdef COLORS
	v.color = inColor;
#endif
#ifdef OWN_VERTEX
	changeVertex(v);
#endif
	worldPosition = v.position;
	worldNormal = v.normal;
	localPosition = v.local;
	worldTangent = vec4(direction(axes * inTangent.xyz), inTangent.w * hand);
	uvs = vec4(v.uv, inUV1);
	vertexColor = v.color;
	tint = vec4(toLinear(inTint.rgb), min(inTint.a, 1.0));
	gl_Position = viewProjection * vec4(v.position, 1.0);
}

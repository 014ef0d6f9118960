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
// These four are a render.Instance. Its matrix is packed into three vectors, column by column, as a joint's is.
layout(location = 10) in mat3x4 inMatrix;
layout(location = 13) in vec4 inTint;
layout(location = 14) in ivec2 inPoseOffsets;
layout(location = 15) in uint inEmissive;

uniform samplerBuffer joints, morphWeights, morphTargets;
uniform int vertexCount;

out vec3 worldPosition, worldNormal, localPosition;
out vec4 worldTangent, uvs, vertexColor;
flat out vec4 tint;
flat out vec3 emissiveTint;
flat out int ditherOffset;

mat4x3 unpackMatrix(mat3x4 m) {
	return mat4x3(m[0].xyz, vec3(m[0].w, m[1].xy), vec3(m[1].zw, m[2].x), m[2].yzw);
}

// blendJoints returns the weighted sum of four joints' matrices, still packed.
mat3x4 blendJoints(uvec4 jointIndices, vec4 weights) {
	mat3x4 sum = mat3x4(0.0);
	for (int i = 0; i < 4; i++) {
		int at = 3 * (inPoseOffsets.x + int(jointIndices[i]));
		sum += weights[i] * mat3x4(texelFetch(joints, at), texelFetch(joints, at + 1), texelFetch(joints, at + 2));
	}
	return sum;
}

void main() {
	vec3 position = inPosition;
	vec3 normal = inNormal;
#ifdef MORPHED
	for (int i = 0; i < MAX_MORPHS; i++) {
		vec2 morph = texelFetch(morphWeights, inPoseOffsets.y + i).xy; // its number and its weight
		if (morph.y == 0.0) break;
		int at = 2 * (int(morph.x) * vertexCount + gl_VertexID);
		position += morph.y * texelFetch(morphTargets, at).xyz;
		normal += morph.y * texelFetch(morphTargets, at + 1).xyz;
	}
#endif
	mat4x3 model = unpackMatrix(inMatrix);
#ifdef FACING
	vec3 right = safeNormalize(eyeRight);
	vec3 up = safeNormalize(eyeUp);
#ifdef UPRIGHT
	up = vec3(0.0, 1.0, 0.0);
	right = safeNormalize(vec3(right.x, 0.0, right.z));
#endif
	model = mat4x3(right * model[0].x, up * model[1].y, cross(right, up), model[3]);
#endif
#ifdef SKINNED
	mat3x4 skin = blendJoints(inJoints0, inWeights0);
#ifdef EIGHT_JOINTS
	skin += blendJoints(inJoints1, inWeights1);
#endif
	model = model * mat4(unpackMatrix(skin));
#endif

	// The cofactor matrix keeps normals square to the surface under any scale, and needs no inverse.
	// The axes are scaled to about 1 first, so that their products neither overflow nor vanish.
	vec3 longest = max(abs(model[0]), max(abs(model[1]), abs(model[2])));
	mat3 axes = mat3(model) / max(max(longest.x, longest.y), max(longest.z, 1e-30));
	mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
	float handedness = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;

	Vertex v;
	v.position = model * vec4(position, 1.0);
	v.normal = safeNormalize(cofactors * normal) * handedness;
	v.local = position;
	v.uv = inUV0;
	v.color = vec4(1.0);
#ifdef COLORS
	v.color = inColor;
#endif
#ifdef OWN_VERTEX
	changeVertex(v);
#endif
	worldPosition = v.position;
	worldNormal = v.normal;
	localPosition = v.local;
	worldTangent = vec4(safeNormalize(axes * inTangent.xyz), inTangent.w * handedness);
	uvs = vec4(v.uv, inUV1);
	vertexColor = v.color;
	tint = vec4(srgbToLinear(inTint.rgb), min(inTint.a, 1.0));
	emissiveTint = srgbToLinear(vec3(uvec3(inEmissive, inEmissive >> 10, inEmissive >> 20) & 1023u) / 255.0);
	ditherOffset = gl_InstanceID;
	gl_Position = viewProjection * vec4(v.position, 1.0);
}

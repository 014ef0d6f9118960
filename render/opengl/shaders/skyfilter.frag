// This draws one face of one level of a sky's cube.
uniform int face;
uniform int samples;
uniform float roughness;
uniform samplerCube skyCube;

in vec2 screenCorner;

out vec4 pixel;

// faceDirection follows the table of cube map faces in OpenGL's specification.
vec3 faceDirection() {
	float s = screenCorner.x;
	float t = screenCorner.y;
	vec3 directions[6] = vec3[](vec3(1, -t, -s), vec3(-1, -t, s), vec3(s, 1, t), vec3(s, -1, -t), vec3(s, -t, 1), vec3(-s, -t, -1));
	return normalize(directions[face]);
}

// roughen averages the sky over the GGX lobe of a surface that is seen head on.
// Each sample reads a mipmap about as wide as its share of the lobe, so that a small sun is never missed.
vec3 roughen(vec3 normal) {
	const float pi = 3.14159265;
	float side = float(textureSize(skyCube, 0).x);
	float texelSolidAngle = 4.0 * pi / (6.0 * side * side);
	float alphaSquared = pow(roughness, 4.0);
	vec3 tangent = normalize(cross(abs(normal.y) < 0.999 ? vec3(0, 1, 0) : vec3(1, 0, 0), normal));
	vec3 bitangent = cross(normal, tangent);

	// Past this share of the halfway vectors, the light would come from below the surface.
	float usable = 1.0 / (1.0 + alphaSquared);
	vec4 sum = vec4(0.0);
	for (int i = 0; i < samples; i++) {
		float share = usable * (float(i) + 0.5) / float(samples);
		float cosHalfSquared = (1.0 - share) / (1.0 + (alphaSquared - 1.0) * share);
		float cosLight = 2.0 * cosHalfSquared - 1.0;
		float turn = 2.0 * pi * fract(0.618034 * float(i));
		vec3 toLight = cosLight * normal + sqrt(max(1.0 - cosLight * cosLight, 0.0)) * (cos(turn) * tangent + sin(turn) * bitangent);

		float d = mix(1.0, alphaSquared, cosHalfSquared);
		float solidAngle = usable * 4.0 * pi * d * d / (alphaSquared * float(samples));
		float level = 0.5 * log2(solidAngle / texelSolidAngle) + 0.75;
		sum += cosLight * vec4(textureLod(skyCube, toLight, level).rgb, 1.0);
	}
	return sum.rgb / sum.a;
}

void main() {
	vec3 direction = faceDirection();
#if defined(GRADIENT)
	vec3 color = skyWeights(direction);
#elif defined(PANORAMA)
	vec3 color = panoramaAt(direction, length(dFdy(direction)));
#else
	vec3 color = roughness > 0.0 ? roughen(direction) : textureLod(skyCube, direction, 0.0).rgb;
#endif
	pixel = vec4(color, 1.0);
}

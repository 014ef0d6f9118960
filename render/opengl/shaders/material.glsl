// Both stages of the surface shader begin with this file. The first array matches materialBlock in material.go.
uniform vec4 material[13];
uniform vec4 params[4];

uniform sampler2D colorMap, emissiveMap, metallicRoughnessMap, normalMap, occlusionMap;

struct Vertex {
	vec3 position, normal, local;
	vec2 uv;
	vec4 color;
};

struct Surface {
	vec3 position, normal, local;
	vec2 uv;
	vec3 color, emissive;
	float alpha, metallic, roughness, occlusion;
};

// What both stages know of the material. It matches materialBlock in material.go.
uniform vec4 material[13];
uniform vec4 params[4];

#define materialColor material[0]
#define materialEmissive material[1].rgb
#define alphaCutoff material[1].a
#define materialMetallic material[2].x
#define materialRoughness material[2].y
#define normalStrength material[2].z
#define occlusionStrength material[2].w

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

#ifdef FACET_IMAGE_LIGHT
uniform samplerCube skyCube;
uniform sampler2D reflectanceTable;

// skyRadiance is the ambient light and the sky, as a metal of some roughness reflects them. A roughness of 1 gives what a matt surface gets.
vec3 skyRadiance(vec3 direction, float roughness) {
	return ambient + skyLight * (skyTransform * textureLod(skyCube, toSkySpace(direction), roughness * float(FACET_SKY_LEVELS - 1)).rgb);
}

// reflectImageLight is the split sum. Light that bounces between microfacets more than once comes back spread evenly, by the model of
// Fdez-Aguera (2019), and the diffuse colour gets all the rest. So a white surface neither loses nor gains any.
vec3 reflectImageLight(vec3 diffuse, vec3 f0, vec2 table, vec3 radiance, vec3 irradiance) {
	vec3 once = f0 * table.x + table.y;
	float lost = 1.0 - table.x - table.y;
	vec3 meanFresnel = f0 + (1.0 - f0) / 21.0;
	vec3 again = once * lost * meanFresnel / (1.0 - lost * meanFresnel);
	return once * radiance + (again + diffuse * (1.0 - once - again)) * irradiance;
}

// ambientLight returns what a surface reflects of the ambient light and the sky.
vec3 ambientLight(LightingInput s, vec3 color, float metallic, float roughness) {
	vec3 irradiance = skyRadiance(s.normal, 1.0);
	// A rough surface's reflection leans towards its normal.
	vec3 reflection = mix(reflect(-s.toEye, s.normal), s.normal, s.alphaSquared);
	vec3 radiance = skyRadiance(reflection, roughness);
	vec2 table = textureLod(reflectanceTable, vec2(s.NdotV, roughness), 0.0).rg;
	vec3 paint = reflectImageLight(color, vec3(0.04), table, radiance, irradiance);
	vec3 metal = reflectImageLight(vec3(0.0), min(color, 1.0), table, radiance, irradiance);
	return mix(paint, metal, metallic);
}
#else
// skyIrradiance is the sky as a hemisphere light.
vec3 skyIrradiance(vec3 direction) {
	return mix(skyGround, mix(skyHorizon, skyZenith, 0.5), 0.5 + 0.5 * direction.y);
}

// ambientLight returns what a surface reflects of the ambient light and the sky.
vec3 ambientLight(LightingInput s, vec3 color, float metallic, float roughness) {
	vec3 diffuse = s.diffuse * (ambient + skyLight * skyIrradiance(s.normal));
#ifdef MATT
	return diffuse;
#else
	vec3 reflection = reflect(-s.toEye, s.normal);
	vec3 specular = ambient + skyLight * mix(skyColor(reflection), skyIrradiance(reflection), roughness);
	vec3 fresnel = mix(s.f0, max(s.f0, s.f90 * (1.0 - roughness)), pow5(1.0 - s.NdotV));
	return mix(diffuse, specular, fresnel);
#endif
}
#endif

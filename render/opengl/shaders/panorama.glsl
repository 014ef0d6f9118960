uniform sampler2D panoramaMap;

// panoramaAt returns the panorama's light in a direction, for a pixel that is some radians wide.
vec3 panoramaAt(vec3 direction, float pixelAngle) {
	const float pi = 3.14159265;
	vec2 uv = vec2(atan(direction.z, direction.x + 1e-20) / (2.0 * pi) + 0.5, acos(clamp(direction.y, -1.0, 1.0)) / pi);
	// The level is given, since the coordinates jump at the seam.
	return textureLod(panoramaMap, uv, log2(pixelAngle * float(textureSize(panoramaMap, 0).y) / pi)).rgb;
}

// This is for the passes that read a copy of the view's depths.
uniform sampler2D depthImage;

// linearDepth turns a stored depth into metres along the view's direction.
float linearDepth(float stored) {
	if (orthographic > 0.0) return mix(clipPlanes.x, clipPlanes.y, stored);
	// The limit is for a far plane that is as good as endless, whose square would overflow.
	return 1.0 / max(mix(1.0 / clipPlanes.x, 1.0 / clipPlanes.y, stored), 1e-9);
}

// viewPositionAt returns how far right of the eye, above it and ahead of it the surface at a pixel of the target is.
vec3 viewPositionAt(ivec2 at) {
	at = clamp(at, ivec2(viewRect.xy), ivec2(viewRect.xy + viewRect.zw) - 1);
	float depth = linearDepth(texelFetch(depthImage, at, 0).r);
	vec2 corner = (vec2(at) + 0.5 - viewRect.xy) / viewRect.zw * 2.0 - 1.0;
	float halfHeight = orthographic > 0.0 ? orthographic / 2.0 : depth * length(eyeUp);
	return vec3(corner * vec2(length(eyeRight) / length(eyeUp), 1.0) * halfHeight, depth);
}

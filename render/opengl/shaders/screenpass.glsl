// A game's screen pass comes after this file.
uniform vec4 params[4];
uniform sampler2D colorMap;
uniform sampler2D sourceImage;

struct Pixel {
	vec2 uv;
	vec3 color, position;
	float depth;
	bool background;
};

vec2 viewSize() {
	return viewRect.zw;
}

// toImageUV takes a place in the view, from its top left, to one in the whole target, and keeps it inside the view.
vec2 toImageUV(vec2 uv) {
	vec2 at = clamp(vec2(uv.x, 1.0 - uv.y) * viewRect.zw, vec2(0.5), viewRect.zw - 0.5);
	return (viewRect.xy + at) / vec2(textureSize(sourceImage, 0));
}

vec3 colorAt(vec2 uv) {
	return textureLod(sourceImage, toImageUV(uv), 0.0).rgb;
}

float depthAt(vec2 uv) {
	return linearDepth(textureLod(depthImage, toImageUV(uv), 0.0).r);
}

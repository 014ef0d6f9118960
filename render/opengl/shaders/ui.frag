flat in vec4 color;

out vec4 pixel;

#ifdef PLAIN
void main() {
	pixel = color;
}
#else
uniform sampler2D glyphs, colorMap;

flat in vec4 borderColor;
flat in vec4 boxShape;
flat in float fill;
in vec2 coord;

void main() {
	if (fill == FACET_FILL_GLYPH) {
		pixel = color * textureLod(glyphs, coord / vec2(textureSize(glyphs, 0)), 0.0).r;
		return;
	}
	vec4 inside = color;
#ifdef TEXTURED
	if (fill == FACET_FILL_TEXTURE) { // the same for a whole triangle, so the derivatives hold
		vec4 texel = texture(colorMap, 0.5 + 0.5 * coord / boxShape.xy);
		inside *= vec4(texel.rgb * texel.a, texel.a);
	}
#endif

	// The depth is the signed distance to the edge of a rounded box, in pixels, and positive inside it.
	float radius = boxShape.z;
	float border = boxShape.w;
	vec2 beyond = abs(coord) - boxShape.xy + radius;
	float depth = radius - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);

	float outerCoverage = clamp(depth + 0.5, 0.0, 1.0);
	float innerCoverage = clamp(depth - border + 0.5, 0.0, 1.0);
	vec4 borderOverFill = borderColor + inside * (1.0 - borderColor.a);
	pixel = inside * innerCoverage + borderOverFill * (outerCoverage - innerCoverage);
}
#endif

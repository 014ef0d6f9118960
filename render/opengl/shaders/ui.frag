flat in vec4 color;

out vec4 pixel;

#ifdef PLAIN
void main() {
	pixel = color;
}
#else
uniform sampler2D glyphs, image;

flat in vec4 borderColor;
flat in vec4 form;
flat in float fill;
in vec2 place;

void main() {
	if (fill == FILL_GLYPH) {
		pixel = color * textureLod(glyphs, place / vec2(textureSize(glyphs, 0)), 0.0).r;
		return;
	}
	vec4 inside = color;
#ifdef TEXTURED
	if (fill == FILL_TEXTURE) { // the same for a whole triangle, so the derivatives hold
		vec4 texel = texture(image, 0.5 + 0.5 * place / form.xy);
		inside *= vec4(texel.rgb * texel.a, texel.a);
	}
#endif
	vec2 beyond = abs(place) - form.xy + form.z;
	float depth = form.z - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);
	float covered = clamp(depth + 0.5, 0.0, 1.0), within = clamp(depth - form.w + 0.5, 0.0, 1.0);
	pixel = inside * within + (borderColor + inside * (1.0 - borderColor.a)) * (covered - within);
}
#endif

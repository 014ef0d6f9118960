uniform sampler2D sourceImage; // the mask, with an outline's colour and width
uniform sampler2D secondImage; // how far along its row each pixel's best part of the mask is
uniform int reach;

out vec4 pixel;

ivec2 inView(ivec2 at) {
	return clamp(at, ivec2(viewRect.xy), ivec2(viewRect.xy + viewRect.zw) - 1);
}

vec4 maskAt(ivec2 at) {
	return texelFetch(sourceImage, inView(at), 0);
}

// isInside also counts cracks of one pixel. The mask has those where one part of an object crosses another,
// since the depth that it is tested against may be that of a sample on the nearer part.
bool isInside(ivec2 at) {
	bool inside = maskAt(at).a > 0.0;
	for (int i = 0; i < 4; i++) {
		ivec2 across = i < 3 ? ivec2(1, i - 1) : ivec2(0, 1);
		inside = inside || min(maskAt(at + across).a, maskAt(at - across).a) > 0.0;
	}
	return inside;
}

// In both searches the best part of the mask is the one whose outline reaches furthest past this pixel.
void main() {
	ivec2 at = ivec2(gl_FragCoord.xy);
	float best = -1.0;
	pixel = vec4(0.0);
#ifdef ROWS
	for (int x = -reach; x <= reach; x++) {
		float width = maskAt(at + ivec2(x, 0)).a;
		float margin = width - abs(float(x));
		if (width > 0.0 && margin > best) {
			best = margin;
			pixel = vec4(x);
		}
	}
#else
	for (int y = -reach; y <= reach; y++) {
		ivec2 offset = ivec2(texelFetch(secondImage, inView(at + ivec2(0, y)), 0).r, y);
		vec4 style = maskAt(at + offset);
		float margin = style.a - length(vec2(offset));
		if (style.a > 0.0 && margin > best) {
			best = margin;
			pixel = vec4(style.rgb, 1.0) * min(margin + 1.0, 1.0);
		}
	}
	if (pixel.a == 0.0 || isInside(at)) discard;
#endif
}

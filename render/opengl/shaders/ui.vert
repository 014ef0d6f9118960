// Each quad is five texels, laid out as a render.Quad. It is drawn as six vertices and not as an instance,
// since a software driver pays dearly for each instance.
uniform samplerBuffer quads;
uniform vec2 pictureSize;

flat out vec4 color;
#ifndef PLAIN
flat out vec4 borderColor;
flat out vec4 boxShape; // half the size, the radius and the border
flat out float fill;
out vec2 coord; // from the box's centre, or in the glyph sheet
#endif

void main() {
	int quad = gl_VertexID / 6 * 5;
	int corner = gl_VertexID % 6;
	// The two masks have a bit for each of the six vertices: whether it is on the right, and whether at the bottom.
	vec2 share = vec2((0x1A >> corner) & 1, (0x34 >> corner) & 1);
	vec4 area = texelFetch(quads, quad);
	vec2 pixel = mix(area.xy, area.zw, share);
	gl_Position = vec4((2.0 * pixel / pictureSize - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
	color = texelFetch(quads, quad + 2);
#ifndef PLAIN
	vec4 shape = texelFetch(quads, quad + 1);
	vec4 style = texelFetch(quads, quad + 4);
	borderColor = texelFetch(quads, quad + 3);
	boxShape = vec4((shape.zw - shape.xy) / 2.0, style.xy);
	fill = style.z;
	coord = fill == FACET_FILL_GLYPH ? mix(shape.xy, shape.zw, share) : pixel - (shape.xy + shape.zw) / 2.0;
#endif
}

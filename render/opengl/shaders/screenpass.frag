in vec2 screenCorner;

out vec4 pixel;

void main() {
	ivec2 at = ivec2(gl_FragCoord.xy);
	vec3 seen = viewPositionAt(at);

	Pixel p;
	p.uv = vec2(0.5, -0.5) * screenCorner + 0.5;
	p.color = texelFetch(sourceImage, at, 0).rgb;
	p.position = eye + mat3(normalize(eyeRight), normalize(eyeUp), eyeForward) * seen;
	p.depth = seen.z;
	p.background = texelFetch(depthImage, at, 0).r == 1.0;
	changePixel(p);
	pixel = vec4(min(finiteLight(p.color), brightest), 1.0);
}

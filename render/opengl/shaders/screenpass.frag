in vec2 screenCorner;

out vec4 pixel;

void main() {
	ivec2 at = ivec2(gl_FragCoord.xy);
	float stored = texelFetch(depthImage, at, 0).r;

	Pixel p;
	p.uv = vec2(0.5, -0.5) * screenCorner + 0.5;
	p.color = texelFetch(sourceImage, at, 0).rgb;
	p.depth = linearDepth(stored);
	// With perspective, eyeRight and eyeUp reach the view's edges at a depth of one metre.
	float spread = orthographic > 0.0 ? orthographic / 2.0 * inversesqrt(dot(eyeUp, eyeUp)) : p.depth;
	p.position = eye + (eyeRight * screenCorner.x + eyeUp * screenCorner.y) * spread + eyeForward * p.depth;
	p.background = stored == 1.0;
	changePixel(p);
	pixel = vec4(min(finiteLight(p.color), brightest), 1.0);
}

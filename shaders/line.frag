in float z;
in float dash;
in vec4 paint;
in vec2 across_by_w;

out vec4 fragment;

void main() {
    if (fract(dash + 0.25) > 0.5) discard;
    vec2 across = across_by_w * gl_FragCoord.w;
    fragment = vec4(paint.rgb, paint.a * clamp(across.y - abs(across.x), 0.0, 1.0));
    gl_FragDepth = depth_of(z);
}

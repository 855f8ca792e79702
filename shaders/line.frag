in float z;
in float dash;
in vec4 paint;
noperspective in vec2 across;

out vec4 fragment;

void main() {
    if (fract(dash + 0.25) > 0.5) discard;
    fragment = vec4(paint.rgb, paint.a * clamp(across.y - abs(across.x), 0.0, 1.0));
    gl_FragDepth = depth_of(z);
}

// One triangle that covers the viewport.

void main() {
    gl_Position = vec4(quad_corner(gl_VertexID) * 2.0 + 1.0, 0, 1);
}

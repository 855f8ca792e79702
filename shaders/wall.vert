// One face of the box.

uniform vec3 corner;
uniform vec3 side_a;
uniform vec3 side_b;

void main() {
    vec3 point = corner + float(gl_VertexID & 1) * side_a + float(gl_VertexID >> 1) * side_b;
    gl_Position = to_clip(to_view(point));
}

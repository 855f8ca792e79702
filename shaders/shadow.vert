// One instance for each sphere: a square on the floor beneath it, trimmed to the floor's edges.

layout(location = 0) in vec4 blot;  // Its middle along the floor's sides, its radius and darkness.

uniform vec3 floor_center;
uniform vec3 side_a;  // Of unit length.
uniform vec3 side_b;
uniform vec2 half_sides;

out vec2 place;  // In radii from the middle.
flat out float darkness;

void main() {
    vec2 corner = clamp(blot.xy + blot.z * quad_corner(gl_VertexID), -half_sides, half_sides);
    place = (corner - blot.xy) / blot.z;
    darkness = blot.w;
    gl_Position = to_clip(to_view(floor_center + corner.x * side_a + corner.y * side_b));
}

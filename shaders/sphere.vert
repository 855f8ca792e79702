// A square for each sphere that just covers its outline: an instanced quad, or a point.

layout(location = 0) in vec4 ball;  // Centre and radius.
layout(location = 1) in vec4 color;
layout(location = 2) in vec4 turn;  // A quaternion: x, y, z, w.

flat out Ball described;
#ifdef MARKED
flat out vec3 mark_a;  // Two of the sphere's own axes, in view axes.
flat out vec3 mark_b;

vec3 own_axis(vec3 axis) {
    return rotation * (axis + 2.0 * cross(turn.xyz, cross(turn.xyz, axis) + turn.w * axis));
}
#endif

void main() {
    vec3 center = to_view(ball.xyz);
    float radius = drawn_radius(ball.w, center);
    described = describe_ball(center, radius, color.rgb);
#ifdef MARKED
    mark_a = own_axis(vec3(1, 0, 0));
    mark_b = own_axis(vec3(0, 1, 0));
#endif
    // The margin outweighs the rasteriser's rounding of corners.
    float reach = radius + 0.57 * pixel_at(center);
#ifdef POINTS
    float stretch = perspective ? length(center) / (-center.z - reach) : 1.0;
    gl_PointSize = 2.0 * stretch * reach / pixel_at(center);
    // A point would be dropped whole if its middle were out of view.
    vec2 room = viewport / 2.0 - 0.25;
    gl_Position = vec4(clamp(on_screen(center), -room, room) * 2.0 / viewport, 0, 1);
#else
    vec3 corner = billboard(center, reach, quad_corner(gl_VertexID));
    gl_Position = billboard_to_clip(center, radius, corner);
#endif
}

// One instance for each bar of the force chains: a rectangle around a line with round ends.

layout(location = 0) in vec4 start;  // With half the width.
layout(location = 1) in vec3 end;
layout(location = 2) in vec4 color;

flat out vec4 ends;    // On the screen.
flat out float radius; // In pixels.
flat out vec4 paint;

void main() {
    vec3 from = in_front(to_view(start.xyz), to_view(end));
    vec3 to = in_front(to_view(end), from);
    vec3 center = (from + to) / 2.0;
    ends = vec4(on_screen(from), on_screen(to));
    // A bar that is thinner than a pixel gets fainter instead.
    float wanted = start.w / pixel_at(center);
    radius = max(wanted, 0.5);
    float opacity = color.a * clamp(wanted / radius, 0.5, 1.0);
    paint = vec4(mix(color.rgb, backdrop, 0.6 * haze_at(center.z)), opacity);

    vec2 course = ends.zw - ends.xy;
    course = length(course) > 1e-3 ? normalize(course) : vec2(1, 0);
    vec2 corner = quad_corner(gl_VertexID);
    gl_Position = shifted(corner.x < 0.0 ? from : to,
                          (radius + 1.0) * (corner.x * course + corner.y * vec2(-course.y, course.x)));
}

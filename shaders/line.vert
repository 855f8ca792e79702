// One instance for each line: a ribbon of constant width on the screen.

layout(location = 0) in vec4 start;  // With the width, in strokes.
layout(location = 1) in vec4 end;    // With the number of dashes, or 0.
layout(location = 2) in vec4 color;
layout(location = 3) in vec3 normal;  // Of the surface that it is lit as, or 0.

uniform float stroke;  // In pixels.

out float z;
out float dash;
out vec4 paint;
out vec2 across_by_w;  // Pixels from the middle, and to the edge.

void main() {
    vec3 first = to_view(start.xyz);
    vec3 last = to_view(end.xyz);
    vec3 from = in_front(first, last);
    vec3 to = in_front(last, from);
    vec2 corner = quad_corner(gl_VertexID);
    vec3 seen = corner.x < 0.0 ? from : to;
    vec2 course = on_screen(to) - on_screen(from);
    course /= max(length(course), 1e-20);

    vec2 across = vec2(corner.y, 1) * (start.w * stroke / 2.0 + 0.5);
    dash = end.w * distance(seen, first) / max(distance(last, first), 1e-20);
    // A line that lies on a surface must win against it.
    z = seen.z + 2.0 * pixel_at(seen);
    paint = normal == vec3(0)
                ? vec4(color.rgb, color.a * mix(1.0, 0.35, farness_of(z)))
                : vec4(lit_face(color.rgb * color.rgb, rotation * normalize(normal), z), color.a);
    gl_Position = shifted(seen, vec2(-course.y, course.x) * across.x);
    // GLSL ES has no `noperspective`; this and the fragment's factor do the same.
    across_by_w = across * gl_Position.w;
}

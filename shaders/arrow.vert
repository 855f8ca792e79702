// One instance for each sphere: a ribbon from its surface that holds an arrow.

layout(location = 0) in vec4 ball;
layout(location = 1) in vec3 arrow;

uniform float stroke;  // In pixels.

out vec3 place_by_w;  // Pixels back from the tip and from the middle, and z.
flat out vec3 build;  // Half the shaft's width, and the head's length and half width.

void main() {
    vec3 center = to_view(ball.xyz);
    vec3 tail = center + rotation * normalize(arrow) * ball.w;
    vec3 tip = tail + rotation * arrow;
    vec2 course = on_screen(tip) - on_screen(tail);
    float span = length(course);
    course /= max(span, 1e-20);

    float shaft = clamp(0.08 * ball.w / pixel_at(center), 0.45 * stroke, 1.3 * stroke);
    float head = min(3.0 * stroke + 4.0 * shaft, 0.7 * span);
    build = vec3(min(shaft, 0.2 * head), head, 0.42 * head);

    const float margin = 2.0;
    vec2 corner = quad_corner(gl_VertexID);
    bool at_tip = corner.x > 0.0;
    vec3 seen = at_tip ? tip : tail;
    vec3 place = vec3(at_tip ? -margin : span, corner.y * (build.z + margin), seen.z + pixel_at(seen));
    gl_Position = shifted(seen, course * (at_tip ? margin : 0.0) + vec2(-course.y, course.x) * place.y);
    place_by_w = place * gl_Position.w;  // As in line.vert.
    if (min(remoteness(tail), remoteness(tip)) < 0.01) gl_Position = vec4(0, 0, 2, 1);
}

// A corner of a hull's face, or of the square that covers a ball.

layout(location = 0) in vec4 place;  // With a ball's radius, or 0.
layout(location = 1) in vec3 normal;  // For a ball, which corner this is.
layout(location = 2) in vec4 color;  // With its precedence.

out float face_z;
flat out vec4 shape;  // A face's normal and 0, or a ball's centre and radius, in view axes.
flat out Ball described;
flat out float precedence;

void main() {
    vec3 seen = to_view(place.xyz);
    float radius = drawn_radius(place.w, seen);
    face_z = seen.z;
    described = describe_ball(seen, radius, color.rgb);
    precedence = color.a;
    if (place.w == 0.0) {
        shape = vec4(rotation * normal, 0);
        gl_Position = to_clip(seen);
        return;
    }
    shape = vec4(seen, radius);
    vec3 corner = billboard(seen, radius + 0.5 * pixel_at(seen), normal.xy);
    gl_Position = billboard_to_clip(seen, radius, corner);
}

// A square that faces the eye, for a ring around a ball or a sign at a point.

uniform vec3 center;  // In view axes.
uniform float radius;
uniform float stroke;  // In pixels.

out vec2 place;  // Pixels from the middle.
flat out float outline;  // Pixels from the middle to the ball's outline.

void main() {
    vec2 corner = quad_corner(gl_VertexID);
    vec3 reach = billboard(center, drawn_radius(radius, center), corner);
    outline = length(reach) / sqrt(2.0) / pixel_at(center);
    float growth = 1.0 + (9.0 * stroke + 2.0) / outline;
    place = corner * outline * growth;
    gl_Position = billboard_to_clip(center, radius, reach * growth);
}

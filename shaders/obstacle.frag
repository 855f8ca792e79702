in float face_z;
flat in vec4 shape;
flat in Ball described;
flat in float precedence;

uniform float opacity;
uniform vec3 cut_normal;  // In view axes, toward the hidden side; 0 without a cut.
uniform float cut_offset;

out vec4 fragment;

void write(vec3 color, float z, float coverage, vec2 outward) {
    fragment = vec4(color, opacity < 1.0 ? opacity * coverage : pack_rim(coverage, outward));
    gl_FragDepth = depth_of(z + precedence * pixel_at(vec3(0, 0, z)));
}

void main() {
    vec4 paint = described.paint;
    if (shape.w == 0.0) {
        write(lit_face(paint.rgb, shape.xyz, face_z), face_z, 1.0, vec2(0));
        return;
    }
    BallHit hit = cast_at_ball(described, gl_FragCoord.xy);
    if (hit.coverage <= 0.0) discard;
    vec3 entry = shape.xyz + hit.point * shape.w;
    float beyond = dot(cut_normal, entry) - cut_offset;
    if (beyond <= 0.0) {
        write(lit_ball(paint, hit), entry.z, hit.coverage, outward_of(hit));
        return;
    }
    // The ray enters where the ball is cut away, and may leave through the flat of the cut.
    float descent = -dot(cut_normal, hit.ray);
    if (beyond >= descent * hit.chord * shape.w) discard;
    vec3 flat_point = entry + hit.ray * (beyond / descent);
    float room = (shape.w - distance(flat_point, shape.xyz)) / pixel_at(flat_point);
    vec3 color = lit_face(paint.rgb, cut_normal, flat_point.z);
    write(color, flat_point.z, clamp(room + 0.5, 0.0, 1.0), outward_of(hit));
}

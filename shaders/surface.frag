in vec3 point;

uniform vec3 room_low;  // Nothing is drawn outside this box.
uniform vec3 room_high;
uniform vec3 color;
uniform float opacity;
uniform bool is_glass;
uniform float precedence;

uniform vec3 origin;     // The obstacle's centre.
uniform int curvature;   // 0 for flat triangles, 1 for a cylinder or a cone, and 2 for a sphere.
uniform vec3 axis;       // Of a cone,
uniform float taper;     // and how much narrower it gets for each unit along that.
uniform vec3 spoke_a;    // Two directions across the spin, which turn with it; or 0.
uniform vec3 spoke_b;
uniform vec3 belt;       // Stripes for each unit of length; or 0.
uniform float belt_phase;

out vec4 fragment;

// From 0 to 1, with smooth borders where the wave crosses 0.
float stripes(float wave) {
    return clamp(0.5 + wave / max(fwidth(wave), 1e-6), 0.0, 1.0);
}

void main() {
    // A file's winding cannot be trusted. This normal faces the eye, whatever it is.
    vec3 normal = cross(normalize(dFdx(point)), normalize(dFdy(point)));
    normal /= max(length(normal), 1e-20);
    vec3 arm = point - origin;

    float striped = 0.0;
    if (spoke_a != vec3(0))
        striped = stripes(sin(6.0 * atan(dot(arm, spoke_b), dot(arm, spoke_a) + 1e-20)));
    if (belt != vec3(0)) {
        // A face across the belt would flash as a whole.
        float along = step(abs(dot(normal, normalize(belt))), 0.99);
        striped = max(striped, along * stripes(sin(6.2831853 * (dot(arm, belt) - belt_phase))));
    }
    if (any(lessThan(point, room_low)) || any(greaterThan(point, room_high))) discard;

    bool is_end = curvature == 1 && abs(dot(normal, axis)) > 0.999;
    if (curvature > 0 && !is_end) {
        vec3 outward = curvature == 1 ? normalize(arm - axis * dot(arm, axis)) + taper * axis : arm;
        normal = normalize(outward) * (dot(outward, normal) < 0.0 ? -1.0 : 1.0);
    }
    vec3 seen = to_view(point);
    normal = rotation * normal;
    float alpha = opacity;
    if (is_glass) {
        // Like glass, it shows most where it is seen edge on.
        float slant = 1.0 - abs(dot(normal, sight_to(seen)));
        alpha = 1.0 - pow(1.0 - alpha, 0.5 + 2.0 * slant * slant + 0.9 * striped);
    }
    vec3 paint = color * color * (is_glass ? 1.0 : 1.0 - 0.55 * striped);
    fragment = vec4(lit_face(paint, normal, seen.z), opacity < 1.0 ? alpha : pack_rim(1.0, vec2(0)));
    gl_FragDepth = depth_of(seen.z + precedence * pixel_at(seen));
}

// Casts the pixel's ray at the sphere. render/occlusion_culler.cpp relies on which pixels this writes.

flat in Ball described;
#ifdef MARKED
flat in vec3 mark_a;
flat in vec3 mark_b;
#endif

out vec4 fragment;

void main() {
    BallHit hit = cast_at_ball(described, gl_FragCoord.xy);
    if (hit.coverage <= 0.0) discard;

    vec4 paint = described.paint;
#ifdef MARKED
    // Quarters, as on a beach ball, show a turn about any axis.
    vec2 sides = vec2(dot(hit.point, mark_a), dot(hit.point, mark_b));
    sides = clamp(sides * described.outline.y * 3.0, -1.0, 1.0);
    paint.rgb *= 1.0 - 0.55 * (0.5 + 0.5 * sides.x * sides.y);
#endif
    fragment = vec4(lit_ball(paint, hit), pack_rim(hit.coverage, outward_of(hit)));
    gl_FragDepth = described.depth.x + described.depth.y * hit.point.z;
}

flat in vec4 ends;
flat in float radius;
flat in vec4 paint;

out vec4 fragment;

void main() {
    vec2 course = ends.zw - ends.xy;
    vec2 place = gl_FragCoord.xy - middle - ends.xy;
    float along = clamp(dot(place, course) / max(dot(course, course), 1e-6), 0.0, 1.0);
    float miss = distance(place, along * course);
    // A darker edge makes a wide bar look round, and parts it from those behind.
    float slant = min(miss / max(radius, 2.0), 1.0);
    fragment = vec4(paint.rgb * (1.0 - 0.4 * slant * slant * slant),
                    paint.a * clamp(radius + 0.5 - miss, 0.0, 1.0));
}

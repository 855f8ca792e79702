in vec3 place_by_w;
flat in vec3 build;

uniform vec3 ink;

out vec4 fragment;

void main() {
    vec3 place = place_by_w * gl_FragCoord.w;
    // Pixels inside the shaft, inside the head, and inside either.
    float aside = abs(place.y);
    float shaft = min(build.x - aside, place.x - 0.6 * build.y);
    float head = min(dot(vec2(place.x, -aside), normalize(build.zy)), build.y - place.x);
    float inside = max(shaft, head);

    // A border in the backdrop's colour parts the arrow from any sphere behind it.
    float coverage = clamp(inside + 0.5, 0.0, 1.0);
    float alpha = max(coverage, 0.5 * clamp(inside + 1.5, 0.0, 1.0));
    if (alpha <= 0.0) discard;
    vec3 color = mix(backdrop, ink, coverage / alpha);
    fragment = vec4(color, alpha * mix(1.0, 0.45, farness_of(place.z)));
    gl_FragDepth = depth_of(place.z);
}

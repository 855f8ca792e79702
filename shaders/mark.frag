in vec2 place;
flat in float outline;

uniform bool is_ring;  // Or else the quartered disc that stands for a centre of mass.
uniform vec3 ink;
uniform float stroke;

out vec4 fragment;

float coverage(float inside) {
    return clamp(inside + 0.5, 0.0, 1.0);
}

void main() {
    float reach = length(place);
    if (is_ring) {
        float inside = stroke - abs(reach - max(outline + 2.2 * stroke, 4.5 * stroke));
        fragment = vec4(mix(backdrop, ink, coverage(inside)), coverage(inside + stroke));
        return;
    }
    vec2 sides = clamp(2.0 * place, -1.0, 1.0);
    float inside = 7.0 * stroke - reach;
    float inked = max(0.5 + 0.5 * sides.x * sides.y, coverage(stroke - inside));
    fragment = vec4(mix(backdrop, ink, inked * coverage(inside)), coverage(inside + stroke));
}

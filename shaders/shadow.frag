in vec2 place;
flat in float darkness;

out vec4 fragment;

void main() {
    fragment = vec4(0.0, 0.0, 0.02, darkness * (1.0 - smoothstep(0.1, 1.0, dot(place, place))));
}

// Blurs the depths of all but the backdrop, first along rows and then along columns. The first
// pass gives the sums of weighted depths and of weights, and the second their ratio.

uniform sampler2D source;
uniform vec2 texel;  // Of the target, as a share of its size.
uniform vec2 reach;  // Likewise.
uniform int taps;    // On each side of the middle.

out vec2 fragment;

void main() {
    vec2 sums = vec2(0);
    for (int tap = -taps; tap <= taps; ++tap) {
        float along = float(tap) / (float(taps) + 0.5);
        vec2 found = texture(source, gl_FragCoord.xy * texel + along * reach).rg;
#ifdef ROWS
        found = found.r < 1.0 ? vec2(found.r, 1) : vec2(0);
#endif
        sums += found * (1.0 - along * along) * (1.0 - along * along);
    }
#ifdef ROWS
    fragment = sums;
#else
    fragment = vec2(sums.y > 0.0 ? sums.x / sums.y : 1.0, 0);
#endif
}

// Blurs the depths of all but the backdrop, first along rows and then along columns. The first
// pass gives the sums of weighted depths and of weights, and the second their ratio.

uniform sampler2D source;
uniform vec2 size;   // Of the source. All lengths are in its texels.
uniform vec2 texel;  // Of the target.
uniform vec2 stride; // From one tap to the next.
uniform int taps;    // On each side of the middle.

out vec2 fragment;

void main() {
    vec2 sums = vec2(0);
    vec2 place = gl_FragCoord.xy * texel;
    float share = 1.0 / float(taps);
    for (int tap = -taps; tap < taps; ++tap) {
        float strides = float(tap) + 0.5;
        float along = strides * share;
        // Filtering would cost a software rasteriser four texels for each.
        ivec2 at = ivec2(clamp(place + strides * stride, vec2(0), size - 1.0));
        vec2 found = texelFetch(source, at, 0).rg;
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

// Blends each pixel on a sphere's rim with what lies just beyond it, and shades crevices.

uniform sampler2D image;
uniform vec2 size;
#ifdef OCCLUDED
uniform sampler2D depths;
uniform sampler2D surround;  // The mean depth around each pixel.
uniform float crevice;       // How much deeper than that a pixel lies when it is half shaded.
#endif

out vec4 fragment;

// Returns the colour and the coverage at a place, and moves the place one pixel outward.
vec4 step_outward(inout vec2 place) {
    vec4 texel = texelFetch(image, ivec2(place), 0);
    vec2 outward;
    unpack_rim(texel.a, texel.a, outward);
    place = clamp(place + outward, vec2(0.5), size - 0.5);
    return texel;
}

#ifdef OCCLUDED
float light_at(vec2 place, float mean) {
    float depth = texelFetch(depths, ivec2(place), 0).r;
    float sunk = depth < 1.0 ? max(depth - mean, 0.0) : 0.0;
    return 1.0 - 0.7 * sunk / (sunk + crevice);
}
#endif

void main() {
    vec2 place = gl_FragCoord.xy;
    vec4 own = step_outward(place);
#ifdef OCCLUDED
    float mean = texture(surround, gl_FragCoord.xy / size).r;
    own.rgb *= light_at(gl_FragCoord.xy, mean);
    float light_behind = light_at(place, mean);
#else
    const float light_behind = 1.0;
#endif
    // In a crowd, what lies beyond is often another rim.
    vec4 beyond = step_outward(place);
    vec3 behind = mix(texelFetch(image, ivec2(place), 0).rgb, beyond.rgb, beyond.a);
    fragment = vec4(mix(behind * light_behind, own.rgb, own.a), 1);
}

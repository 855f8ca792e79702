// How spheres and obstacles are lit. Colours go in linear, and come out ready for the screen.

uniform vec3 backdrop;
uniform float haze;  // How far the back of the box fades toward the backdrop, so that depth reads.
uniform float fade;  // How far all balls do, to show what lies within them.

const vec3 key_light = normalize(vec3(-0.45, 0.65, 0.62));
const vec3 highlight_axis = normalize(key_light + vec3(0, 0, 1));

vec3 diffuse(vec3 normal) {
    float key = max(dot(normal, key_light), 0.0);
    vec3 ambient = mix(vec3(0.07, 0.07, 0.09), vec3(0.24, 0.27, 0.33), 0.5 + 0.5 * normal.y);
    return ambient + 0.85 * key * vec3(1.0, 0.96, 0.9);
}

float haze_at(float z) {
    return haze * smoothstep(0.3, 1.0, farness_of(z));
}

// A highlight would flash over the whole of a flat face, so it has none.
vec3 lit_face(vec3 color, vec3 normal, float z) {
    return sqrt(mix(color * diffuse(normal), backdrop * backdrop, haze_at(z)));
}

// All that a fragment needs to know of a ball. None of it varies across the ball's square, so it
// makes no difference to the pixels how that square is drawn.
struct Ball {
    vec3 offset;   // A pixel's ray passes at xy + z * pixel from the centre, in radii.
    vec2 outline;  // A pixel's coverage is x - y * miss², where the ray misses the centre by `miss`.
    vec2 depth;    // Of the centre, and more for each radius toward the eye.
    vec4 paint;    // Linear colour, and haze.
};

Ball describe_ball(vec3 center, float radius, vec3 color) {
    float pixels = radius / pixel_at(center);
    float reach = 1.0 + 0.5 / pixels;
    return Ball(vec3(-center.xy, pixel * remoteness(center)) / radius,
                vec2(reach * reach, 1) * pixels / 2.0,
                vec2(depth_of(center.z), -radius / (depth_range.y - depth_range.x)),
                vec4(color * color, mix(haze_at(center.z), 1.0, fade)));
}

struct BallHit {
    vec3 ray;       // With a z of -1.
    vec3 point;     // From the centre, in radii. On the rim, it is the ray's closest.
    float chord;    // How many of `ray` lie between there and where it leaves.
    float slant;    // From 0 where the surface faces the eye to 1 at the outline, and more beyond.
    float coverage; // Of the pixel; 0 or less for a miss.
};

// Working in radii from the centre keeps a ball round at any zoom. A software rasteriser spends most
// of its time here, which is why there is only one division and one root.
BallHit cast_at_ball(Ball ball, vec2 fragment_place) {
    vec2 place = fragment_place - middle;
    vec3 ray = vec3(place * spread, -1);
    vec2 offset = ball.offset.xy + ball.offset.z * place;
    float inverse_square = 1.0 / dot(ray, ray);
    vec3 closest = vec3(offset, 0) - ray * (dot(offset, ray.xy) * inverse_square);
    float slant = dot(closest, closest);
    float half_chord = sqrt(max(1.0 - slant, 0.0) * inverse_square);
    return BallHit(ray, closest - ray * half_chord, 2.0 * half_chord, slant,
                   min(ball.outline.x - ball.outline.y * slant, 1.0));
}

// Beyond the outline, a step of Newton's method brings it near enough to unit length.
vec3 normal_of(BallHit hit) {
    return hit.point * clamp(1.5 - 0.5 * hit.slant, 0.58, 1.0);
}

// The neighbouring pixel that lies farthest from the centre.
vec2 outward_of(BallHit hit) {
    return round(clamp(1.3 * hit.point.xy, -1.0, 1.0));
}

vec3 lit_ball(vec4 paint, BallHit hit) {
    vec3 normal = normal_of(hit);
    float gloss = clamp(dot(normal, highlight_axis), 0.0, 1.0);
    gloss = gloss / (60.0 - 59.0 * gloss);  // Schlick's stand-in for a power.
    // A darker rim parts spheres of one colour where they overlap.
    float slant = min(hit.slant, 1.0);
    float rim = 1.0 - 0.35 * slant * slant * slant;
    vec3 color = rim * paint.rgb * diffuse(normal) + 0.4 * gloss * gloss;
    return sqrt(mix(color, backdrop * backdrop, paint.w));
}

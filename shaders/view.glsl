// Shared by all shaders. Lengths are in box sides, measured from the box's centre.

uniform mat3 rotation;     // From world axes to view axes.
uniform vec3 box_center;   // In view axes, from the eye.
uniform vec2 focal;        // From view axes to clip coordinates.
uniform float eye_distance;
uniform bool perspective;
uniform vec2 depth_range;  // The nearest and farthest distances along the view.
uniform vec2 haze_range;   // The same for the box alone.
uniform vec2 viewport;     // In pixels.
uniform vec2 middle;       // Of the viewport, in the framebuffer.
uniform float spread;      // How much a pixel grows with each unit of depth.
uniform float pixel;       // The length of a pixel at the eye's distance.

// How much larger things are at the target than at this point.
float remoteness(vec3 seen) {
    return perspective ? -seen.z / eye_distance : 1.0;
}

// Fragments write their own depth, so z here serves only to cut off what is behind the eye.
vec4 to_clip(vec3 seen) {
    float w = remoteness(seen);
    return vec4(seen.xy * focal, w - 2e-3, w);
}

// From 0 at the front of the scene to 1 at its back, linear in the distance.
float depth_of(float z) {
    return (-z - depth_range.x) / (depth_range.y - depth_range.x);
}

// From 0 at the front of the box to 1 at its back.
float farness_of(float z) {
    return clamp((-z - haze_range.x) / (haze_range.y - haze_range.x), 0.0, 1.0);
}

vec3 to_view(vec3 point) {
    return rotation * point + box_center;
}

vec3 sight_to(vec3 seen) {
    return perspective ? normalize(seen) : vec3(0, 0, -1);
}

float pixel_at(vec3 seen) {
    return pixel * max(remoteness(seen), 1e-6);
}

// A sphere too small to see is still drawn as a dot. render/draw_context.hpp has the same number.
float drawn_radius(float radius, vec3 center) {
    return max(radius, 0.7 * pixel_at(center));
}

// The corners of a quad, in the order of a strip.
vec2 quad_corner(int vertex) {
    return vec2(vertex & 1, vertex >> 1) * 2.0 - 1.0;
}

// From a ball's centre to a corner of the square that faces the eye and just covers the ball.
vec3 billboard(vec3 center, float radius, vec2 corner) {
    vec3 toward = sight_to(center);
    float tangent_share = perspective ? 1.0 - radius * radius / dot(center, center) : 1.0;
    vec3 right = normalize(vec3(-toward.z, 0, toward.x + 1e-9));
    return radius * inversesqrt(max(tangent_share, 1e-4)) *
           (corner.x * right + corner.y * cross(right, toward));
}

// Where a corner of a ball's square goes. A ball that holds the eye is not drawn.
vec4 billboard_to_clip(vec3 center, float radius, vec3 offset) {
    bool holds_eye = perspective && dot(center, center) <= radius * radius;
    return holds_eye ? vec4(0, 0, 2, 1) : to_clip(center + offset);
}

// Moves an end of a line along it until it is in front of the eye, if any of the line is.
vec3 in_front(vec3 end, vec3 other) {
    float lack = 0.01 - remoteness(end);
    float gain = remoteness(other) - remoteness(end);
    return lack <= 0.0 ? end : lack < gain ? mix(end, other, lack / gain) : other;
}

// In pixels from the middle of the viewport.
vec2 on_screen(vec3 seen) {
    return seen.xy / pixel_at(seen);
}

// A point in clip coordinates, moved across the screen.
vec4 shifted(vec3 seen, vec2 pixels) {
    vec4 clip = to_clip(seen);
    return clip + vec4(pixels * 2.0 / viewport * clip.w, 0, 0);
}

// A pixel on a sphere's rim keeps, in its alpha, how much of it is covered and which neighbour lies
// outward. smooth.frag blends the two, which costs far less than multisampling.
const float coverage_steps = 27.0;

float pack_rim(float coverage, vec2 outward) {
    float neighbour = (outward.x + 1.0) + 3.0 * (outward.y + 1.0);
    return (neighbour * (coverage_steps + 1.0) + round(coverage * coverage_steps)) / 255.0;
}

void unpack_rim(float alpha, out float coverage, out vec2 outward) {
    float code = min(round(alpha * 255.0), 251.0);
    float neighbour = floor((code + 0.5) / (coverage_steps + 1.0));
    coverage = (code - neighbour * (coverage_steps + 1.0)) / coverage_steps;
    float row = floor((neighbour + 0.5) / 3.0);
    outward = vec2(neighbour - 3.0 * row, row) - 1.0;
}

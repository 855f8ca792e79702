// Triangles that fill an outline on the screen.

layout(location = 0) in vec2 corner;  // In clip coordinates.

void main() {
    gl_Position = vec4(corner, 0, 1);
}

// A corner of a mesh, which stays on the GPU in its own frame and is posed here.

layout(location = 0) in vec3 corner;

uniform mat3 pose;
uniform vec3 shift;

out vec3 point;

void main() {
    point = pose * corner + shift;
    gl_Position = to_clip(to_view(point));
}

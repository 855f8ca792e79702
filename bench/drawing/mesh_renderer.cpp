#include "mesh_renderer.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <utility>

namespace carom::bench {
namespace {

constexpr const char* vertex_shader = R"(#version 330 core
layout(location = 0) in vec3 corner;
layout(location = 1) in vec4 ball;
uniform mat4 to_clip;
out float light;
void main() {
    light = 0.6 + 0.4 * corner.y;
    gl_Position = to_clip * vec4(ball.xyz + ball.w * corner, 1);
})";

constexpr const char* fragment_shader = R"(#version 330 core
in float light;
out vec4 fragment;
void main() { fragment = vec4(light * vec3(0.9, 0.5, 0.3), 1); })";

struct Mesh {
    std::vector<glm::vec3> corners;
    std::vector<glm::uvec3> triangles;

    unsigned corner_between(unsigned a, unsigned b) {
        const glm::vec3 middle = normalize(corners[a] + corners[b]);
        const auto place = std::ranges::find(corners, middle) - corners.begin();
        if (place == std::ssize(corners)) corners.push_back(middle);
        return place;
    }

    void quarter_triangles() {
        for (const glm::uvec3 t : std::exchange(triangles, {})) {
            const glm::uvec3 m{corner_between(t.x, t.y), corner_between(t.y, t.z),
                               corner_between(t.z, t.x)};
            triangles.insert(triangles.end(),
                             {{t.x, m.x, m.z}, {t.y, m.y, m.x}, {t.z, m.z, m.y}, m});
        }
    }
};

Mesh icosphere() {
    Mesh mesh;
    for (int i = 0; i < 12; ++i) {
        glm::vec3 corner{0};
        corner[i / 4] = i % 2 == 0 ? 1 : -1;
        corner[(i / 4 + 1) % 3] = (i % 4 < 2 ? 1.0F : -1.0F) * std::numbers::phi_v<float>;
        mesh.corners.push_back(normalize(corner));
    }
    // A face is any three corners that neighbour each other, taken anticlockwise.
    const auto& c = mesh.corners;
    for (unsigned i = 0; i < 12 * 12 * 12; ++i) {
        const glm::uvec3 t{i / 144, i / 12 % 12, i % 12};
        const float least =
            std::min({dot(c[t.x], c[t.y]), dot(c[t.y], c[t.z]), dot(c[t.z], c[t.x])});
        if (t.x < std::min(t.y, t.z) && least > 0.4F && dot(cross(c[t.x], c[t.y]), c[t.z]) > 0.1F)
            mesh.triangles.push_back(t);
    }
    mesh.quarter_triangles();
    mesh.quarter_triangles();
    return mesh;
}

template <class Item>
void fill(GLenum use, const GlBuffer& buffer, const std::vector<Item>& items) {
    glBindBuffer(use, buffer.name());
    glBufferData(use, static_cast<GLsizeiptr>(items.size() * sizeof(Item)), items.data(),
                 GL_STREAM_DRAW);
}

}  // namespace

MeshRenderer::MeshRenderer(glm::ivec2 size) : program_(glCreateProgram()) {
    for (const auto& [stage, source] : {std::pair{GL_VERTEX_SHADER, vertex_shader},
                                        std::pair{GL_FRAGMENT_SHADER, fragment_shader}}) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program_, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program_);
    colors_.resize(size);
    depths_.resize(size);

    const Mesh mesh = icosphere();
    index_count_ = static_cast<GLsizei>(3 * mesh.triangles.size());
    glBindVertexArray(layout_.name());
    fill(GL_ELEMENT_ARRAY_BUFFER, triangles_, mesh.triangles);
    fill(GL_ARRAY_BUFFER, corners_, mesh.corners);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
    glBindBuffer(GL_ARRAY_BUFFER, balls_.name());
    glVertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
    glVertexAttribDivisor(1, 1);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
}

MeshRenderer::~MeshRenderer() {
    glDeleteProgram(program_);
}

void MeshRenderer::draw(const Snapshot& snapshot, const Lens& lens) {
    std::vector<glm::vec4> balls;
    balls.reserve(snapshot.spheres.size());
    for (const Particle& sphere : snapshot.spheres)
        balls.emplace_back(sphere.position - lens.target, sphere.radius);
    fill(GL_ARRAY_BUFFER, balls_, balls);

    const Vec2 half = Vec2(colors_.size()) * lens.pixel_length(colors_.size()) / 20.0;
    const glm::mat4 to_clip =
        glm::frustum(-half.x, half.x, -half.y, half.y, lens.distance / 10, lens.distance * 2) *
        translate(glm::dmat4{1}, Vec3{0, 0, -lens.distance}) * glm::dmat4(lens.rotation);
    target_.bind();
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glUseProgram(program_);
    glUniformMatrix4fv(glGetUniformLocation(program_, "to_clip"), 1, GL_FALSE, value_ptr(to_clip));
    glBindVertexArray(layout_.name());
    glDrawElementsInstanced(GL_TRIANGLES, index_count_, GL_UNSIGNED_INT, nullptr,
                            static_cast<GLsizei>(balls.size()));
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
}

}  // namespace carom::bench

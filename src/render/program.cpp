#include "render/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <glm/gtc/type_ptr.hpp>

#include "carom/error.hpp"
#include "render/driver.hpp"

namespace carom {
namespace {

std::string_view shader_source(std::string_view file) {
    return std::ranges::find(shader_files(), file, &EmbeddedFile::name)->content;
}

/// Returns what the compiler had to say.
std::string attach(GLuint program, GLenum stage, const std::string& file,
                   std::string_view variant) {
    const std::string source =
        fmt::format("{}{}{}\n{}\n#line 1\n{}", shader_header(), variant, shader_source("view.glsl"),
                    shader_source("light.glsl"), shader_source(file));
    const char* text = source.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    std::array<char, 1024> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return log.data();
}

}  // namespace

Program::Program(std::string_view vertex, std::string_view fragment, Macros macros)
    : name_(glCreateProgram()) {
    std::string variant;
    for (const char* macro : macros) variant += fmt::format("#define {}\n", macro);
    std::string log = attach(name_, GL_VERTEX_SHADER, fmt::format("{}.vert", vertex), variant);
    log += attach(name_, GL_FRAGMENT_SHADER, fmt::format("{}.frag", fragment), variant);
    glLinkProgram(name_);
    GLint linked = GL_FALSE;
    glGetProgramiv(name_, GL_LINK_STATUS, &linked);
    if (linked == GL_TRUE) return;
    glDeleteProgram(name_);
    throw Error(
        fmt::format("the graphics driver rejected the {} shaders ({}); update it, or set "
                    "LIBGL_ALWAYS_SOFTWARE=1",
                    fragment, log));
}

Program::~Program() {
    glDeleteProgram(name_);
}

void Program::use() const {
    glUseProgram(name_);
}

void Program::set(const char* uniform, bool value) const {
    set(uniform, value ? 1 : 0);
}

void Program::set(const char* uniform, int value) const {
    glUniform1i(glGetUniformLocation(name_, uniform), value);
}

void Program::set(const char* uniform, double value) const {
    glUniform1f(glGetUniformLocation(name_, uniform), static_cast<float>(value));
}

void Program::set(const char* uniform, Vec2 value) const {
    glUniform2fv(glGetUniformLocation(name_, uniform), 1, value_ptr(glm::vec2(value)));
}

void Program::set(const char* uniform, Vec3 value) const {
    glUniform3fv(glGetUniformLocation(name_, uniform), 1, value_ptr(glm::vec3(value)));
}

void Program::set(const char* uniform, const Mat3& value) const {
    glUniformMatrix3fv(glGetUniformLocation(name_, uniform), 1, GL_FALSE,
                       value_ptr(glm::mat3(value)));
}

}  // namespace carom

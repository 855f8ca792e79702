#pragma once

#include <glad/gl.h>

#include <initializer_list>
#include <string_view>

#include "base/embedded_file.hpp"
#include "carom/vector.hpp"

namespace carom {

[[nodiscard]] std::span<const EmbeddedFile> shader_files();

/// A vertex and a fragment shader from shaders/, each with view.glsl and light.glsl in front.
class Program {
public:
    using Macros = std::initializer_list<const char*>;

    Program(std::string_view vertex, std::string_view fragment, Macros macros = {});
    explicit Program(std::string_view name) : Program(name, name) {}
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program();

    void use() const;

    // These need the program to be in use.
    void set(const char* uniform, bool value) const;
    void set(const char* uniform, int value) const;
    void set(const char* uniform, double value) const;
    void set(const char* uniform, Vec2 value) const;
    void set(const char* uniform, Vec3 value) const;
    void set(const char* uniform, const Mat3& value) const;

private:
    GLuint name_;
};

}  // namespace carom

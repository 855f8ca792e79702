#include "render/driver.hpp"

#include <fmt/format.h>
#include <glad/gl.h>

#include <array>
#include <cstdlib>

#include "base/renderer_names.hpp"
#include "carom/error.hpp"

namespace carom {
namespace {

void GLAD_API_PTR hear(GLenum /*source*/, GLenum type, GLuint /*id*/, GLenum severity,
                       GLsizei /*length*/, const GLchar* message, const void* /*context*/) {
    if (severity == GL_DEBUG_SEVERITY_NOTIFICATION || type == GL_DEBUG_TYPE_PERFORMANCE) return;
    // An exception could not pass through the driver.
    fmt::print(stderr, "OpenGL complains: {}\n", message);
    std::abort();
}

}  // namespace

bool is_software_rasteriser() {
    const auto* text = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    return text && names_a_software_renderer(text);
}

const char* shader_header() {
    return "#version 330 core\n";
}

GLint layout_for_pairs() {
    return GL_RG32F;
}

float widest_point() {
    std::array<float, 2> widths{};
    glGetFloatv(GL_POINT_SIZE_RANGE, widths.data());
    return widths[1];
}

void let_shaders_size_points(bool allowed) {
    (allowed ? glEnable : glDisable)(GL_PROGRAM_POINT_SIZE);
}

void finish_drawing() {
    glFinish();
}

void heed_driver_if_asked() {
    if (!std::getenv("CAROM_GL_DEBUG")) return;
    if (GLAD_GL_KHR_debug == 0)
        throw Error("CAROM_GL_DEBUG is set, but the graphics driver lacks KHR_debug; unset it");
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_TRUE);
    glDebugMessageCallback(hear, nullptr);
}

}  // namespace carom

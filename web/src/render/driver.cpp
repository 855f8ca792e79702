#include "render/driver.hpp"

#include <emscripten/html5_webgl.h>

#include <array>

#include "../host.hpp"
#include "base/renderer_names.hpp"

namespace carom {
namespace {

bool has_extension(const char* name) {
    return emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(), name);
}

}  // namespace

bool is_software_rasteriser() {
    constexpr GLenum unmasked_renderer = 0x9246;
    const GLenum key = has_extension("WEBGL_debug_renderer_info") ? unmasked_renderer : GL_RENDERER;
    const auto* name = reinterpret_cast<const char*>(glGetString(key));
    return name && names_a_software_renderer(name);
}

const char* shader_header() {
    return "#version 300 es\n"
           "precision highp float;\n"
           "precision highp int;\n"
           "precision highp sampler2D;\n";
}

GLint layout_for_pairs() {
    // Many phones cannot filter whole floats.
    if (has_extension("EXT_color_buffer_float"))
        return has_extension("OES_texture_float_linear") ? GL_RG32F : GL_RG16F;
    return has_extension("EXT_color_buffer_half_float") ? GL_RG16F : 0;
}

float widest_point() {
    std::array<float, 2> widths{};
    glGetFloatv(GL_ALIASED_POINT_SIZE_RANGE, widths.data());
    return widths[1];
}

void let_shaders_size_points(bool /*allowed*/) {}

void finish_drawing() {
    // Browsers do not wait in glFinish, but must to read a pixel. That stalls the solver too, so it
    // is done only while frames are slow.
    if (!page::host().call<bool>("isSlow")) return;
    std::array<GLubyte, 4> pixel{};
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel.data());
}

void heed_driver_if_asked() {}

}  // namespace carom

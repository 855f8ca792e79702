#include "overlay/offscreen_overlay.hpp"

#include <imgui_impl_opengl3.h>

#include "overlay/label_layout.hpp"

namespace carom {

OffscreenOverlay::OffscreenOverlay(bool light, double text_scale) {
    ImGui::CreateContext();
    label_space() = {};
    ImGui::GetIO().IniFilename = nullptr;
    theme::apply(light, static_cast<float>(text_scale), 1);
    ImGui_ImplOpenGL3_Init(overlay_shader_version);
}

OffscreenOverlay::~OffscreenOverlay() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

Image OffscreenOverlay::draw_over(const Image& picture,
                                  const std::function<void(ImDrawList&)>& figures) {
    const glm::ivec2 size = picture.size;
    texture_.resize(size);
    texture_.bind(0);
    // OpenGL counts rows from the bottom.
    for (int row = 0; row < size.y; ++row) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, size.y - 1 - row, size.x, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                        &picture.pixels[static_cast<std::size_t>(row) * size.x]);
    }
    framebuffer_.bind();

    ImGui::GetIO().DisplaySize = to_imgui(Vec2(size));
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    begin_labels();
    figures(*ImGui::GetBackgroundDrawList());
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());

    Image image = Image::read(size);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return image;
}

}  // namespace carom

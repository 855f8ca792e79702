#include "overlay/offscreen_overlay.hpp"

#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <utility>

namespace carom {
namespace {

/// Larger letters are magnified, or the font's texture would take gigabytes.
constexpr double largest_font_scale = 4;

ImGuiContext* new_idle_context() {
    ImGuiContext* const current = ImGui::GetCurrentContext();
    ImGuiContext* const made = ImGui::CreateContext();
    ImGui::SetCurrentContext(current);
    return made;
}

}  // namespace

/// While it lives, figures go to the overlay. Any window then gets its own state back.
class OffscreenOverlay::InUse {
public:
    explicit InUse(OffscreenOverlay& overlay) : overlay_(overlay) {
        ImGui::SetCurrentContext(overlay.context_);
        theme::use_palette(overlay.light_);
        std::swap(label_space(), overlay.labels_);
    }
    InUse(const InUse&) = delete;
    InUse& operator=(const InUse&) = delete;
    ~InUse() {
        std::swap(label_space(), overlay_.labels_);
        if (!other_) return;
        ImGui::SetCurrentContext(other_);
        theme::use_palette(other_is_light_);
    }

private:
    OffscreenOverlay& overlay_;
    ImGuiContext* other_ = ImGui::GetCurrentContext();
    bool other_is_light_ = theme::light;
};

OffscreenOverlay::OffscreenOverlay(bool light, double text_scale)
    : light_(light), context_(new_idle_context()) {
    const InUse in_use(*this);
    ImGui::GetIO().IniFilename = nullptr;
    const double font_scale = std::min(text_scale, largest_font_scale);
    theme::apply(light, static_cast<float>(font_scale),
                 static_cast<float>(font_scale / text_scale));
    ImGui_ImplOpenGL3_Init(overlay_shader_version);
}

OffscreenOverlay::~OffscreenOverlay() {
    {
        const InUse in_use(*this);
        ImGui_ImplOpenGL3_Shutdown();
    }
    ImGui::DestroyContext(context_);
}

Image OffscreenOverlay::draw_over(const Image& picture,
                                  const std::function<void(ImDrawList&)>& figures) {
    const InUse in_use(*this);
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
    do {
        ImGui_ImplOpenGL3_NewFrame();
        ImGui::NewFrame();
        begin_labels();
        figures(*ImGui::GetBackgroundDrawList());
        ImGui::Render();
    } while (ImGui::GetFrameCount() == 1);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());

    Image image = Image::read(size);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return image;
}

}  // namespace carom

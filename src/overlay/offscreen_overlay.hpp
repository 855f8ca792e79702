#pragma once

#include <functional>

#include "overlay/label_layout.hpp"
#include "overlay/theme.hpp"
#include "render/framebuffer.hpp"
#include "render/image.hpp"

namespace carom {

/// Draws this folder's figures on a picture. It needs a current OpenGL context for all its life,
/// but no window. It has a Dear ImGui context and a theme of its own, and leaves a window's alone.
class OffscreenOverlay {
public:
    /// With a `text_scale` of 1, the font is 16 pixels high.
    explicit OffscreenOverlay(bool light = false, double text_scale = 1);
    OffscreenOverlay(const OffscreenOverlay&) = delete;
    OffscreenOverlay& operator=(const OffscreenOverlay&) = delete;
    ~OffscreenOverlay();

    /// The picture with whatever `figures` draws, in pixels from its top left corner. That may be
    /// called twice, so that labels learn where other figures stand.
    [[nodiscard]] Image draw_over(const Image& picture,
                                  const std::function<void(ImDrawList&)>& figures);

private:
    class InUse;

    bool light_;
    ImGuiContext* context_;
    LabelSpace labels_;
    Texture texture_{Texture::Holds::colors};
    Framebuffer framebuffer_{texture_};
};

}  // namespace carom

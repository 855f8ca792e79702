#pragma once

#include <functional>

#include "overlay/theme.hpp"
#include "render/framebuffer.hpp"
#include "render/image.hpp"

namespace carom {

/// Draws this folder's figures on a picture, without a window. It needs a current OpenGL context
/// for all its life. It is not for a program that has a window open, since there is one theme.
class OffscreenOverlay {
public:
    /// With a `text_scale` of 1, the font is 16 pixels high.
    explicit OffscreenOverlay(bool light = false, double text_scale = 1);
    OffscreenOverlay(const OffscreenOverlay&) = delete;
    OffscreenOverlay& operator=(const OffscreenOverlay&) = delete;
    ~OffscreenOverlay();

    /// The picture with whatever `figures` draws, in pixels from its top left corner.
    [[nodiscard]] Image draw_over(const Image& picture,
                                  const std::function<void(ImDrawList&)>& figures);

private:
    Texture texture_{Texture::Holds::colors};
    Framebuffer framebuffer_{texture_};
};

}  // namespace carom

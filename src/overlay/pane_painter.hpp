#pragma once

#include <string>

#include "camera/pane.hpp"
#include "overlay/text.hpp"

namespace carom {

/// Between two different pixels.
void draw_arrow(ImDrawList& canvas, Vec2 tail, Vec2 tip, ImU32 color, float width);

/// Lines and labels at places in the scene, drawn over one pane and clipped to it. Widths are in
/// heights of the font.
class PanePainter {
public:
    explicit PanePainter(const Pane& pane);
    PanePainter(const PanePainter&) = delete;
    PanePainter& operator=(const PanePainter&) = delete;
    ~PanePainter();

    /// Fades the scene, so that what is sketched next stands out.
    void veil() const;
    void disc(Vec3 center, double radius, ImU32 fill) const;
    void ring(Vec3 center, double radius, ImU32 color) const;
    void dashes(Vec3 from, Vec3 to, ImU32 color, float width) const;
    void arrow(Vec3 from, Vec3 to, ImU32 color, float width) const;
    /// Just beyond `at`, as seen from `from`, but in the pane and clear of other labels.
    void label(Vec3 from, Vec3 at, const std::string& content, ImU32 color);

private:
    Pane pane_;
    ImDrawList& canvas_;
};

}  // namespace carom

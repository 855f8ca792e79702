#include "overlay/pane_caption.hpp"

#include <algorithm>
#include <sstream>
#include <vector>

#include "base/translation.hpp"
#include "overlay/label_layout.hpp"
#include "overlay/path_figure.hpp"

namespace carom {
namespace {

struct CaptionLine {
    std::string words;
    ImU32 color;
};

/// The first line is the title.
using Caption = std::vector<CaptionLine>;

std::string whole_degrees(double angle) {
    return number_text(std::round(glm::degrees(angle)) + 0.0);
}

Caption caption_of_arcball(const OrbitCamera& camera, std::size_t index) {
    const Arcball& arcball = camera.arcball(index);
    const auto& last = camera.last_drag(index);
    return {{index == 0 ? tr("Quaternion") : tr("Matrix"), theme::text},
            {last ? tr("turned {:.1f}°", glm::degrees(last->angle)) : tr("drag to turn"),
             arcball.drag() ? theme::accent : theme::text},
            {index == 0 || arcball.equalized() ? tr("twice the arc") : tr("the arc itself"),
             theme::dim}};
}

Caption caption_of_gimbals(const EulerAngles& angles, double width) {
    Caption caption{{tr("Euler angles"), theme::text},
                    {tr("yaw {}°, pitch {}°, roll {}°", whole_degrees(angles.yaw),
                        whole_degrees(angles.pitch), whole_degrees(angles.roll)),
                     theme::text}};
    // Two more lines would hide the gimbals.
    if (width < em(16)) caption.pop_back();
    if (angles.is_locked()) {
        caption.push_back({tr("Gimbal lock: two freedoms are left"), theme::warning});
    } else {
        caption.push_back(
            {tr("three freedoms, {}° from a lock", whole_degrees(angles.angle_from_lock())),
             theme::dim});
    }
    return caption;
}

Caption caption_of_path(const OrbitCamera& camera, Interpolation way) {
    const CameraPath& path = camera.path();
    const double now = camera.path_time();
    const CameraPath::Sample sample = path.at(now, way);
    std::string remark = tr("steady, by the shortest way");
    if (way == Interpolation::matrix) remark = tr("shrunk to {:.3f}", sample.scale());
    if (way == Interpolation::euler) {
        const Quat right = path.at(now, Interpolation::slerp).pose.orientation;
        remark = tr("{}° off slerp", whole_degrees(angle_between(sample.pose.orientation, right)));
    }
    return {{name_of(way), color_of(way)},
            {tr("turns {}° a second", whole_degrees(path.turning_rate(now, way))), theme::text},
            {remark, theme::dim}};
}

/// `anchor` is 0 for the pane's left edge, and 0.5 for its middle.
void draw_caption_card(const Caption& whole, const Pane& pane, double anchor) {
    Caption caption;
    for (const CaptionLine& line : whole) {
        std::istringstream parts(
            broken_to_fit(line.words, static_cast<float>(pane.size.x) - em(0.6F)));
        for (std::string part; std::getline(parts, part);) caption.push_back({part, line.color});
    }
    // In steps, so that the card holds still while its numbers change.
    double width = em(13);
    for (const CaptionLine& line : caption) {
        while (width < size_of(line.words).x + em(1.4F)) width += em(2.5F);
    }
    const Vec2 size{std::min(width, pane.size.x),
                    em(0.8F + 1.25F * static_cast<float>(caption.size()))};
    const double inset = std::min<double>(em(0.6F), (pane.size.x - size.x) / 2);
    const Vec2 low =
        pane.corner + Vec2{inset + anchor * (pane.size.x - size.x - 2 * inset), em(0.6F)};
    reserve_space({low, low + size});
    ImGui::GetBackgroundDrawList()->AddRectFilled(to_imgui(low), to_imgui(low + size), theme::card,
                                                  em(0.5F));
    Vec2 place = low + Vec2{size.x / 2, em(0.5F)};
    for (const CaptionLine& line : caption) {
        const bool is_title = &line == caption.data();
        if (is_title) ImGui::PushFont(theme::heading_font());
        draw_text(line.words, place, {0.5, 0}, line.color);
        if (is_title) ImGui::PopFont();
        place.y += em(1.25F);
    }
}

}  // namespace

void draw_pane_caption(const OrbitCamera& camera, std::size_t index, const Pane& pane) {
    const Interpolation way = camera.interpolation(index);
    const bool has_paths = camera.on_path() && camera.path().stops().size() > 1;
    Caption caption = has_paths      ? caption_of_path(camera, way)
                      : pane.gimbals ? caption_of_gimbals(*pane.gimbals, pane.size.x)
                                     : caption_of_arcball(camera, index);
    if (camera.split()) return draw_caption_card(caption, pane, 0.5);
    // No other pane tells what the colours of the other paths mean.
    for (const Interpolation other :
         {Interpolation::slerp, Interpolation::matrix, Interpolation::euler}) {
        if (other != way) caption.push_back({std::string("— ") + name_of(other), color_of(other)});
    }
    draw_caption_card(caption, pane, 0);
}

}  // namespace carom

#include "overlay/sensor_labels.hpp"

#include "base/text.hpp"
#include "base/translation.hpp"
#include "overlay/label_layout.hpp"
#include "overlay/text.hpp"
#include "render/lines.hpp"

namespace carom {
namespace {

/// A sensor on the screen.
struct SensorLabel {
    const SensorCount* count;
    ScreenRect bounds;
    Vec2 top;
    Vec2 foot;

    [[nodiscard]] std::string counts() const {
        return tr("{} inside, {} entered", with_commas(count->inside), with_commas(count->entered));
    }
    [[nodiscard]] ScreenRect card_beneath(Vec2 place) const {
        const double half =
            std::max(size_of(tr_scene(count->name)).x, size_of(counts()).x) / 2 + em(0.5F);
        return {place + Vec2{-half, em(0.3F)}, place + Vec2{half, em(3)}};
    }
};

std::optional<SensorLabel> label_of(const SensorCount& count, Region region, Vec3 up,
                                    const Pane& pane) {
    const Vec3 center = (region.low + region.high) / 2.0;
    const Vec3 rise = up * (region.high - region.low) / 2.0;
    const auto top = pane.project(center + rise);
    const auto foot = pane.project(center - rise);
    if (!top || !foot) return std::nullopt;
    ScreenRect bounds{min(*top, *foot), max(*top, *foot)};
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 side{corner % 2, corner / 2 % 2, corner >= 4};
        const Vec2 place = pane.project(mix(region.low, region.high, side)).value_or(*top);
        bounds = {min(bounds.low, place), max(bounds.high, place)};
    }
    if (!bounds.meets({pane.corner, pane.corner + pane.size})) return std::nullopt;
    return SensorLabel{&count, bounds, *top, {foot->x, bounds.high.y}};
}

ImU32 sensor_color() {
    return to_imgui(palette_of(theme::light).sensor);
}

void draw_card(const SensorLabel& label, const ScreenRect& card) {
    ImGui::GetBackgroundDrawList()->AddRectFilled(to_imgui(card.low), to_imgui(card.high),
                                                  theme::card, em(0.4F));
    const Vec2 head{(card.low.x + card.high.x) / 2, card.low.y + em(0.25F)};
    draw_text(tr_scene(label.count->name), head, {0.5, 0}, sensor_color());
    draw_text(label.counts(), head + Vec2{0, em(1.15F)}, {0.5, 0}, theme::text);
}

/// Text that hangs from `top` at a share of its size, either level or reading upward.
void draw_hanging(std::string_view text, Vec2 top, double scale, bool level, ImU32 color,
                  const Pane& pane) {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    const int first = canvas.VtxBuffer.Size;
    // It is laid out in the middle, where none of it is clipped, and then moved into place.
    const Vec2 middle = floor(pane.corner + pane.size / 2.0);
    draw_text(text, middle, level ? Vec2{0.5, 0} : Vec2{1, 0.5}, color);
    for (int i = first; i < canvas.VtxBuffer.Size; ++i) {
        ImVec2& place = canvas.VtxBuffer[i].pos;
        const Vec2 offset = scale * (Vec2{place.x, place.y} - middle);
        place = to_imgui(floor(top) + (level ? offset : Vec2{offset.y, -offset.x}));
    }
}

/// A row of texts beneath the sensors, `drop` below their feet. They shrink a little to stay level,
/// and then turn; those that still have no room are left out. Returns the row's height.
template <class Text>
double draw_row(const std::vector<SensorLabel>& labels, Text text_of, double drop, ImU32 color,
                const Pane& pane) {
    constexpr double least_scale = 0.7;
    double widest = 1;
    double pitch = pane.size.x;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        widest = std::max(widest, size_of(text_of(labels[i])).x);
        if (i > 0) pitch = std::min(pitch, distance(labels[i].foot, labels[i - 1].foot));
    }
    const double room = pitch - em(0.2F);
    const bool level = room >= least_scale * widest;
    const double scale = std::clamp(room / (level ? widest : em(0.7F)), least_scale, 1.0);
    const double height = scale * (level ? em(1) : widest + em(0.15F));
    for (const SensorLabel& label : labels) {
        const double half = scale * (level ? size_of(text_of(label)).x : em(0.7F)) / 2;
        const Vec2 top = label.foot + Vec2{0, drop};
        if (claim_space({top - Vec2{half, 0}, top + Vec2{half, height}}))
            draw_hanging(text_of(label), top, scale, level, color, pane);
    }
    return height;
}

void draw_along_an_axis(std::vector<SensorLabel> labels, const Pane& pane) {
    std::ranges::stable_sort(labels, {}, [](const SensorLabel& label) { return label.foot.x; });
    const auto count_of = [](const SensorLabel& label) { return with_commas(label.count->inside); };
    const auto name_of = [](const SensorLabel& label) { return tr_scene(label.count->name); };
    const double gap = em(0.2F);
    const double height = draw_row(labels, count_of, gap, theme::text, pane);
    draw_row(labels, name_of, 2 * gap + height, sensor_color(), pane);
}

}  // namespace

void draw_sensor_labels(const Snapshot& snapshot, const std::vector<SensorCount>& counts,
                        const View& view, const Pane& pane) {
    const std::vector<Sensor>& sensors = snapshot.sensors;
    const DrawContext context(snapshot, view);
    const Vec3 up = up_direction(view, snapshot.physics.gravity);
    std::vector<SensorLabel> labels;
    for (std::size_t i = 0; i < std::min(sensors.size(), counts.size()); ++i) {
        const auto part = shown_part(sensors[i].region, context);
        if (const auto label = part ? label_of(counts[i], *part, up, pane) : std::nullopt)
            labels.push_back(*label);
    }

    const auto meets_another = [&](const SensorLabel& one) {
        return std::ranges::any_of(labels, [&](const SensorLabel& other) {
            return &one != &other &&
                   one.card_beneath(one.foot).meets(other.card_beneath(other.foot));
        });
    };
    const bool crowded = labels.size() > 4 && std::ranges::any_of(labels, meets_another);
    if (crowded) {
        draw_along_an_axis(labels, pane);
        const Vec2 pointer{ImGui::GetMousePos().x, ImGui::GetMousePos().y};
        const auto pointed = std::ranges::find_if(labels, [&](const SensorLabel& l) {
            return l.bounds.meets({pointer, pointer});
        });
        if (pointed == labels.end()) return;
        if (const auto card = place_label(pointed->card_beneath(pointed->top), pane))
            draw_card(*pointed, *card);
        return;
    }
    for (const SensorLabel& label : labels) {
        // Where there is no room beneath a sensor, its card stands beside its foot.
        const double lowest = pane.corner.y + pane.size.y - em(3.3F);
        ScreenRect card = label.card_beneath(label.foot);
        const double width = card.high.x - card.low.x + em(0.6F);
        if (label.foot.y > lowest) {
            const double right = pane.corner.x + pane.size.x - width / 2;
            card = label.card_beneath({std::min(label.bounds.high.x + width / 2, right), lowest});
        }
        if (const auto place = place_label(card, pane)) draw_card(label, *place);
    }
}

}  // namespace carom

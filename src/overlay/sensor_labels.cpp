#include "overlay/sensor_labels.hpp"

#include "base/text.hpp"
#include "base/translation.hpp"
#include "overlay/text.hpp"
#include "render/lines.hpp"

namespace carom {
namespace {

struct Rectangle {
    Vec2 low;
    Vec2 high;

    [[nodiscard]] bool meets(const Rectangle& other) const {
        return all(lessThan(low, other.high)) && all(lessThan(other.low, high));
    }
};

/// A sensor on the screen.
struct SensorLabel {
    const SensorCount* count;
    Rectangle bounds;
    Vec2 top;
    Vec2 foot;

    [[nodiscard]] std::string counts() const {
        return tr("{} inside, {} entered", with_commas(count->inside), with_commas(count->entered));
    }
    [[nodiscard]] Rectangle card_beneath(Vec2 place) const {
        const double half = std::max(size_of(count->name).x, size_of(counts()).x) / 2 + em(0.5F);
        return {place + Vec2{-half, em(0.3F)}, place + Vec2{half, em(3)}};
    }
};

/// Keeps labels from covering each other.
class LabelLayout {
public:
    bool claim(const Rectangle& wanted) {
        const bool free =
            std::ranges::none_of(taken_, [&](const Rectangle& r) { return r.meets(wanted); });
        if (free) taken_.push_back(wanted);
        return free;
    }

private:
    std::vector<Rectangle> taken_;
};

std::optional<SensorLabel> label_of(const SensorCount& count, Region region, Vec3 up,
                                    const Pane& pane) {
    const Vec3 center = (region.low + region.high) / 2.0;
    const Vec3 rise = up * (region.high - region.low) / 2.0;
    const auto top = pane.project(center + rise);
    const auto foot = pane.project(center - rise);
    if (!top || !foot) return std::nullopt;
    Rectangle bounds{min(*top, *foot), max(*top, *foot)};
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

void draw_card(const SensorLabel& label, const Rectangle& card) {
    ImGui::GetBackgroundDrawList()->AddRectFilled(to_imgui(card.low), to_imgui(card.high),
                                                  theme::card, em(0.4F));
    const Vec2 head{(card.low.x + card.high.x) / 2, card.low.y + em(0.25F)};
    draw_text(label.count->name, head, {0.5, 0}, sensor_color());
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
    const Vec2 half = scale * Vec2{level ? widest : em(0.7F), em(1)} / 2.0;
    LabelLayout layout;
    for (const SensorLabel& label : labels) {
        if (layout.claim({label.foot - half, label.foot + half}))
            draw_hanging(text_of(label), label.foot + Vec2{0, drop}, scale, level, color, pane);
    }
    return scale * (level ? em(1) : widest + em(0.15F));
}

void draw_along_an_axis(std::vector<SensorLabel> labels, const Pane& pane) {
    std::ranges::stable_sort(labels, {}, [](const SensorLabel& label) { return label.foot.x; });
    const auto count_of = [](const SensorLabel& label) { return with_commas(label.count->inside); };
    const auto name_of = [](const SensorLabel& label) { return label.count->name; };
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

    LabelLayout trial;
    const bool crowded =
        labels.size() > 4 && !std::ranges::all_of(labels, [&](const SensorLabel& l) {
            return trial.claim(l.card_beneath(l.foot));
        });
    if (crowded) {
        draw_along_an_axis(labels, pane);
        const Vec2 pointer{ImGui::GetMousePos().x, ImGui::GetMousePos().y};
        const auto pointed = std::ranges::find_if(labels, [&](const SensorLabel& l) {
            return l.bounds.meets({pointer, pointer});
        });
        if (pointed != labels.end()) draw_card(*pointed, pointed->card_beneath(pointed->top));
        return;
    }
    LabelLayout layout;
    for (const SensorLabel& label : labels) {
        // Where there is no room beneath a sensor, its card stands beside its foot.
        const double lowest = pane.corner.y + pane.size.y - em(3.3F);
        Rectangle card = label.card_beneath(label.foot);
        const double width = card.high.x - card.low.x + em(0.6F);
        if (label.foot.y > lowest) {
            const double right = pane.corner.x + pane.size.x - width / 2;
            card = label.card_beneath({std::min(label.bounds.high.x + width / 2, right), lowest});
        }
        for (Vec2 step{0, em(2.9F)}; !layout.claim(card);
             card = {card.low + step, card.high + step}) {
            if (card.low.y + step.y > lowest) step.y = -em(2.9F);
        }
        draw_card(label, card);
    }
}

}  // namespace carom

#include "render/occlusion_culler.hpp"

#include <bit>
#include <numeric>

namespace carom {
namespace {

constexpr int slab_count = 1024;
/// Marks a sphere that is out of view.
constexpr std::uint16_t no_slab = slab_count;
constexpr float unbounded = std::numeric_limits<float>::infinity();

/// Bounds on what shaders/sphere.frag writes for a sphere. Pixel centres are at whole numbers.
struct Footprint {
    glm::vec2 center;
    float inner;  ///< It writes every pixel within this radius,
    float outer;  ///< and none beyond this one.
    float front;  ///< Along each ray, what it writes lies between these distances from the eye.
    float back;
    bool in_view;
};

/// The whole numbers within `radius` of `middle`, from 0 up to `limit`: the first, and the end.
std::pair<std::uint16_t, std::uint16_t> span_around(float middle, float radius, float limit) {
    const auto above = [&](float place) {
        return static_cast<std::uint16_t>(std::min(std::max(place + 1, 0.0F), limit));
    };
    return {above(middle - radius), above(middle + radius)};
}

PixelBox box_around(glm::vec2 center, float radius, glm::vec2 size) {
    const auto [left, right] = span_around(center.x, radius, size.x);
    const auto [bottom, top] = span_around(center.y, radius, size.y);
    return {left, right, bottom, top};
}

/// Whether `holds` is true of any row of a disc's pixels.
template <class Test>
bool any_row(glm::vec2 center, float radius, glm::vec2 size, Test holds) {
    const auto [bottom, top] = span_around(center.y, radius, size.y);
    for (std::uint16_t y = bottom; y < top; ++y) {
        const float rise = static_cast<float>(y) - center.y;
        const float half = std::sqrt(std::max(0.0F, (radius - rise) * (radius + rise)));
        const auto [left, right] = span_around(center.x, half, size.x);
        if (left < right && holds(PixelBox{left, right, y, static_cast<std::uint16_t>(y + 1)}))
            return true;
    }
    return false;
}

}  // namespace

/// Follows the sphere shaders, with margins for their rounding and ours.
class OcclusionCuller::Projector {
public:
    explicit Projector(const DrawContext& context)
        : size(context.viewport),
          middle_((size - 1.0F) / 2.0F),
          rotation_(context.lens.rotation),
          box_center_(context.seen(context.box.center())),
          perspective_(context.perspective()),
          pixel_(static_cast<float>(context.pixel())),
          spread_(static_cast<float>(context.spread())),
          slope_(size * spread_ / 2.0F),
          secant_(sqrt(1.0F + slope_ * slope_)),

          too_near_(static_cast<float>(0.005 * context.lens.distance / context.unit())) {
        const double center = length(box_center_);
        rounding_ = static_cast<float>(1e-6 * (center + context.reach));
        const Vec2 range = perspective_
                               ? Vec2{std::max(0.0, center - context.reach), center + context.reach}
                               : context.depth_range();
        nearest_ = static_cast<float>(range.x);
        slabs_in_unit_ = static_cast<float>(slab_count / (range.y - range.x));
    }

    [[nodiscard, gnu::always_inline]] Footprint footprint(glm::vec4 ball) const {
        const glm::vec3 seen = rotation_ * glm::vec3(ball) + box_center_;
        const float depth = -seen.z;
        const float pixel = perspective_ ? spread_ * std::max(depth, 1e-3F * too_near_) : pixel_;
        const float radius = std::max(ball.w, static_cast<float>(dot_radius) * pixel);
        // The rim writes its depth wherever it covers any of a pixel.
        const float written = radius + pixel / 2;
        const float margin = pixel / 64 + rounding_;
        const float pixels = 1 / pixel;
        const float reach = written + margin;
        const float distance = perspective_ ? length(seen) : depth;
        // Off the axis the outline is an ellipse, which holds the inner disc.
        const float stretch = perspective_ ? distance / (depth - reach) : 1;
        // Beside the eye it may be anywhere on the screen, and its quad may be clipped.
        const bool beside = perspective_ && depth <= std::max(2 * reach, too_near_);
        return {.center = {(beside ? 0 : seen.x * pixels) + middle_.x,
                           (beside ? 0 : seen.y * pixels) + middle_.y},
                .inner = beside ? 0 : (written - margin) * pixels,
                .outer = beside ? size.x + size.y : reach * stretch * pixels,
                .front = distance - reach,
                .back = distance + margin,
                .in_view = !beside || meets_view(seen, reach)};
    }

    [[nodiscard]] int slab_at(float distance) const {
        const float place = (distance - nearest_) * slabs_in_unit_;
        return static_cast<int>(std::min(std::max(place, 0.0F), slab_count - 1.0F));
    }

    glm::vec2 size;

private:
    [[nodiscard]] bool meets_view(glm::vec3 seen, float reach) const {
        return seen.z < reach && std::abs(seen.x) + slope_.x * seen.z < reach * secant_.x &&
               std::abs(seen.y) + slope_.y * seen.z < reach * secant_.y;
    }

    glm::vec2 middle_;
    glm::mat3 rotation_;
    glm::vec3 box_center_;
    bool perspective_;
    float pixel_;
    float spread_;     ///< The length of a pixel for each unit of depth.
    glm::vec2 slope_;  ///< Of the view's sides.
    glm::vec2 secant_;

    float too_near_;
    float rounding_;
    float nearest_;
    float slabs_in_unit_;
};

void OcclusionCuller::sort_by_slab(std::span<const glm::vec4> balls, const Projector& projector) {
    boxes_.resize(balls.size());
    slabs_.resize(balls.size());
    slab_ends_.assign(slab_count + 1, 0);
    for (std::size_t i = 0; i < balls.size(); ++i) {
        const Footprint print = projector.footprint(balls[i]);
        boxes_[i] = box_around(print.center, print.outer, projector.size);
        slabs_[i] = print.in_view && !boxes_[i].empty() ? projector.slab_at(print.front) : no_slab;
    }
    for (const std::uint16_t slab : slabs_) ++slab_ends_[slab];
    // Each slab's start, which moves to its end as the slab fills.
    std::exclusive_scan(slab_ends_.begin(), slab_ends_.end(), slab_ends_.begin(), 0U);
    entries_.resize(balls.size());
    for (std::uint32_t i = 0; i < balls.size(); ++i)
        entries_[slab_ends_[slabs_[i]]++] = {boxes_[i], i};
}

void OcclusionCuller::sweep(std::span<const glm::vec4> balls, const Projector& projector) {
    mask_.open_all(projector.size);
    shown_.assign(balls.size() / 64 + 1, 0);
    widest_ = 0;
    covers_.resize(slab_count + 1);
    for (std::vector<Cover>& covers : covers_) covers.clear();
    const auto is_open = [&](PixelBox row) { return mask_.any_open(row); };
    const auto close = [&](PixelBox row) {
        mask_.cover(row);
        return false;
    };
    std::size_t next = 0;
    for (int slab = 0; slab < slab_count; ++slab) {
        for (const Cover& cover : covers_[slab])
            any_row(cover.center, cover.radius, projector.size, close);
        for (; next < slab_ends_[slab]; ++next) {
            const auto [box, ball] = entries_[next];
            if (!mask_.any_open(box)) continue;
            const Footprint print = projector.footprint(balls[ball]);
            if (!any_row(print.center, print.outer, projector.size, is_open)) continue;
            shown_[ball / 64] |= std::uint64_t{1} << ball % 64;
            widest_ = std::max(widest_, print.inner > 0 ? 2 * print.outer : unbounded);
            if (print.inner > 0)
                covers_[projector.slab_at(print.back) + 1].push_back({print.center, print.inner});
        }
    }
}

std::span<const std::uint32_t> OcclusionCuller::visible(std::span<const glm::vec4> balls,
                                                        const DrawContext& context) {
    const Projector projector(context);
    sort_by_slab(balls, projector);
    sweep(balls, projector);
    visible_.clear();
    for (std::uint32_t word = 0; word < shown_.size(); ++word) {
        for (std::uint64_t bits = shown_[word]; bits != 0; bits &= bits - 1)
            visible_.push_back(word * 64 + std::countr_zero(bits));
    }
    return visible_;
}

}  // namespace carom

#include "render/occlusion_culler.hpp"

#include <bit>
#include <numeric>

namespace carom {
namespace {

constexpr int slab_count = 1024;
/// Marks a sphere that is out of view.
constexpr std::uint16_t no_slab = slab_count;
constexpr float unbounded = std::numeric_limits<float>::infinity();
constexpr std::size_t lane_count = 4;

/// Bounds on what shaders/sphere.frag writes for a sphere, with a sphere in each lane. Pixel
/// centres are at whole numbers.
struct Footprints {
    Floats x;
    Floats y;
    Floats inner;  ///< It writes every pixel within this radius,
    Floats outer;  ///< and none beyond this one.
    Floats front;  ///< Along each ray, what it writes lies between these distances from the eye.
    Floats back;
    Ints in_view;
};

Floats in_all_lanes(float value) {
    return Floats{value, value, value, value};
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

    /// `ball_in` gives the ball of a lane.
    template <class BallIn>
    [[nodiscard, gnu::always_inline]] Footprints footprints(BallIn ball_in) const {
        const auto part = [&](int i) {
            return Floats{ball_in(0)[i], ball_in(1)[i], ball_in(2)[i], ball_in(3)[i]};
        };
        const auto seen = [&](int axis) {
            return rotation_[0][axis] * part(0) + rotation_[1][axis] * part(1) +
                   rotation_[2][axis] * part(2) + box_center_[axis];
        };
        const Floats x = seen(0);
        const Floats y = seen(1);
        const Floats depth = -seen(2);
        const Floats pixel = perspective_
                                 ? spread_ * greater(depth, in_all_lanes(1e-3F * too_near_))
                                 : in_all_lanes(pixel_);
        const Floats radius = greater(part(3), static_cast<float>(dot_radius) * pixel);
        // The rim writes its depth wherever it covers any of a pixel.
        const Floats written = radius + pixel / 2;
        const Floats margin = pixel / 64 + rounding_;
        const Floats pixels = 1 / pixel;
        const Floats reach = written + margin;
        const Floats distance = perspective_ ? square_roots(x * x + y * y + depth * depth) : depth;
        // Off the axis the outline is an ellipse, which holds the inner disc.
        const Floats stretch = perspective_ ? distance / (depth - reach) : in_all_lanes(1);
        // Beside the eye it may be anywhere on the screen, and its quad may be clipped.
        const Ints beside =
            perspective_ ? depth <= greater(2 * reach, in_all_lanes(too_near_)) : Ints{};
        const Ints meets_view = (-depth < reach) &
                                (absolute(x) - slope_.x * depth < reach * secant_.x) &
                                (absolute(y) - slope_.y * depth < reach * secant_.y);
        return {.x = (beside ? Floats{} : x * pixels) + middle_.x,
                .y = (beside ? Floats{} : y * pixels) + middle_.y,
                .inner = beside ? Floats{} : (written - margin) * pixels,
                .outer = beside ? in_all_lanes(size.x + size.y) : reach * stretch * pixels,
                .front = distance - reach,
                .back = distance + margin,
                .in_view = ~beside | meets_view};
    }

    [[nodiscard]] Ints slabs_at(Floats distances) const {
        return truncated(clamped((distances - nearest_) * slabs_in_unit_, Floats{},
                                 in_all_lanes(slab_count - 1)));
    }

    glm::vec2 size;

private:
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
    for (std::size_t first = 0; first < balls.size(); first += lane_count) {
        const std::size_t count = std::min(lane_count, balls.size() - first);
        const Footprints prints = projector.footprints(
            [&](std::size_t lane) { return balls[first + std::min(lane, count - 1)]; });
        const Ints slabs = prints.in_view ? projector.slabs_at(prints.front) : Ints{} + no_slab;
        for (std::size_t lane = 0; lane < count; ++lane) {
            const PixelDisc disc{{prints.x[lane], prints.y[lane]}, prints.outer[lane]};
            const PixelBox box = boxes_[first + lane] = disc.box_within(projector.size);
            slabs_[first + lane] = box.empty() ? no_slab : slabs[lane];
        }
    }
    for (const std::uint16_t slab : slabs_) ++slab_ends_[slab];
    // Each slab's start, which moves to its end as the slab fills.
    std::exclusive_scan(slab_ends_.begin(), slab_ends_.end(), slab_ends_.begin(), 0U);
    entries_.resize(balls.size());
    for (std::uint32_t i = 0; i < balls.size(); ++i)
        entries_[slab_ends_[slabs_[i]]++] = {boxes_[i], i};
}

void OcclusionCuller::show_if_open(std::span<const SlabEntry> entries,
                                   std::span<const glm::vec4> balls, const Projector& projector) {
    const Footprints prints = projector.footprints(
        [&](std::size_t lane) { return balls[entries[std::min(lane, entries.size() - 1)].ball]; });
    const Ints slabs = projector.slabs_at(prints.back);
    for (std::size_t lane = 0; lane < entries.size(); ++lane) {
        const auto [box, ball] = entries[lane];
        const glm::vec2 center{prints.x[lane], prints.y[lane]};
        if (!mask_.any_open(box, {center, prints.outer[lane]})) continue;
        shown_[ball / 64] |= std::uint64_t{1} << ball % 64;
        const bool covers = prints.inner[lane] > 0;
        widest_ = std::max(widest_, covers ? 2 * prints.outer[lane] : unbounded);
        if (covers) covers_[slabs[lane] + 1].push_back({center, prints.inner[lane]});
    }
}

void OcclusionCuller::sweep(std::span<const glm::vec4> balls, const Projector& projector) {
    mask_.open_all(projector.size);
    shown_.assign(balls.size() / 64 + 1, 0);
    widest_ = 0;
    covers_.resize(slab_count + 1);
    for (std::vector<PixelDisc>& covers : covers_) covers.clear();
    std::size_t next = 0;
    for (int slab = 0; slab < slab_count; ++slab) {
        for (const PixelDisc& cover : covers_[slab]) mask_.cover(cover);
        // Most are found hidden by their boxes alone, which is best done without a branch.
        std::size_t end = next;
        for (std::size_t i = next; i < slab_ends_[slab]; ++i) {
            const SlabEntry entry = entries_[end] = entries_[i];
            end += mask_.any_open(entry.box) ? 1 : 0;
        }
        for (; next < end; next += lane_count)
            show_if_open(std::span(entries_).subspan(next, std::min(lane_count, end - next)), balls,
                         projector);
        next = slab_ends_[slab];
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

#include "physics/placement/separate.hpp"

#include "base/random.hpp"
#include "geometry/proximity.hpp"

namespace carom {
namespace {

/// In radii: the reach of the list of neighbours.
constexpr double skin = 0.4;

constexpr int gentle_sweeps = 20;
constexpr int sweeps_between_checks = 300;
/// The share of an overlap to overshoot by. Above about 0.85, a dense packing never settles.
constexpr double quenching = 0.8;
/// Shakes, in radii, that melt a dense packing, and under which it has frozen.
constexpr double melting = 0.12;
constexpr double freezing = 0.03;
/// The most sweeps, times spheres, to spend on melting a jammed packing and cooling it slowly.
constexpr double annealing_budget = 3e7;

/// Thrown when there are hopelessly many neighbours.
struct TooCrowded {};

/// Parts one overlap at a time. Overshooting spreads pressure quickly through a dense packing.
class Separator {
public:
    Separator(std::span<Particle> spheres, std::span<const Space* const> confines,
              const Surroundings& surroundings)
        : spheres_(spheres),
          confines_(confines),
          box_(surroundings.box),
          obstacles_(surroundings.obstacles),
          tolerance_(std::max(rounding_overlap, 2 * surroundings.allowance)) {}

    /// Returns the sum of the overlaps that it met.
    double sweep(double overshoot) {
        overshoot_ = overshoot;
        double overlap = 0;
        bool listed = !anchors_.empty();
        for (std::size_t i = 0; i < spheres_.size(); ++i) {
            if (!confines_[i]) continue;
            overlap += confine(spheres_[i], *confines_[i]);
            const double leeway = skin * spheres_[i].radius;
            listed = listed && squared(spheres_[i].position - anchors_[i]) < leeway * leeway;
        }
        if (!listed) list_neighbours();
        for (const auto& [i, j] : neighbours_) overlap += part(i, j);
        return overlap;
    }

    void shake(double radii) {
        for (std::size_t i = 0; i < spheres_.size(); ++i) {
            for (int axis = 0; confines_[i] && axis < box_.dimensions; ++axis) {
                spheres_[i].position[axis] += random_.uniform(-radii, radii) * spheres_[i].radius;
            }
        }
    }

private:
    double confine(Particle& sphere, const Space& confines) const {
        double overlap = 0;
        const Obstacles::Overlap deepest = obstacles_.overlap(sphere.position, sphere.radius);
        if (deepest.depth > tolerance_ * sphere.radius) {
            sphere.position += deepest.normal * (deepest.depth + parting_gap * sphere.radius);
            overlap += deepest.depth / sphere.radius;
        }
        for (int axis = 0; axis < 3; ++axis) {
            if (!confines.has_walls(axis)) continue;
            const double room = confines.size[axis] / 2 - sphere.radius;
            const double offset = sphere.position[axis] - confines.center()[axis];
            const double depth = (std::abs(offset) - room) / sphere.radius;
            if (depth <= tolerance_) continue;
            const double inside = std::max(0.0, room - parting_gap * sphere.radius);
            sphere.position[axis] = confines.center()[axis] + std::copysign(inside, offset);
            overlap += depth;
        }
        return overlap;
    }

    void list_neighbours() {
        anchors_.resize(spheres_.size());
        std::ranges::transform(spheres_, anchors_.begin(), &Particle::position);
        neighbours_.clear();
        const std::size_t limit = 50 * spheres_.size() + 5'000'000;
        visit_close_pairs(spheres_, box_, 1 + skin, [&](std::uint32_t i, std::uint32_t j, Vec3) {
            if (confines_[i] || confines_[j]) neighbours_.emplace_back(i, j);
            return neighbours_.size() <= limit;
        });
        if (neighbours_.size() > limit) throw TooCrowded{};
    }

    [[nodiscard]] double mobility(std::uint32_t i) const {
        if (!confines_[i]) return 0;
        // By mass alone, a light sphere caught between heavy ones would never be let out.
        return 1 / (overshoot_ == 0 ? spheres_[i].mass : spheres_[i].radius);
    }

    double part(std::uint32_t i, std::uint32_t j) {
        Particle& a = spheres_[i];
        Particle& b = spheres_[j];
        const Vec3 offset = box_.nearest_image(b.position - a.position);
        const double smaller = std::min(a.radius, b.radius);
        const double contact = a.radius + b.radius - tolerance_ * smaller;
        if (squared(offset) >= contact * contact) return 0;

        const double distance = length(offset);
        const double depth = a.radius + b.radius - distance;
        Vec3 direction = distance > 0 ? offset / distance : random_.direction(box_.dimensions);
        // Spheres in a perfect row would otherwise never find the room beside it.
        if (overshoot_ > 0 && random_.uniform() < 1e-2) {
            direction += 1e-2 * random_.direction(box_.dimensions);
        }
        const double overshoot = overshoot_ * std::min(depth, smaller);
        const Vec3 push =
            direction * ((depth + overshoot + parting_gap * smaller) / (mobility(i) + mobility(j)));
        a.position -= push * mobility(i);
        b.position += push * mobility(j);
        return depth / smaller;
    }

    std::span<Particle> spheres_;
    std::span<const Space* const> confines_;
    Space box_;
    Obstacles obstacles_;
    double tolerance_;
    Random random_{0, Random::separation};
    double overshoot_ = 0;
    std::vector<Vec3> anchors_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> neighbours_;
};

/// Sweeps until no overlap is left, which returns true, or until they stop shrinking.
Sliced<bool> quench(Separator& separator) {
    const double at_first = separator.sweep(quenching);
    double least = at_first;
    double least_at_check = HUGE_VAL;
    for (int sweep = 1; least > 0; ++sweep) {
        least = std::min(least, separator.sweep(quenching));
        co_yield std::log1p((at_first - least) / (least + parting_gap)) /
            std::log1p(at_first / parting_gap);
        if (sweep % sweeps_between_checks != 0) continue;
        if (least > 0.9 * least_at_check) break;
        least_at_check = least;
    }
    co_return least == 0;
}

Sliced<bool> untangle(Separator& separator, std::size_t count, bool may_melt) {
    for (int sweep = 0; sweep < gentle_sweeps; ++sweep) {
        if (separator.sweep(0) == 0) co_return true;
        co_yield 0;
    }
    // The more slowly a packing cools, the denser it can get.
    const double most_sweeps = std::min(50'000.0, annealing_budget / static_cast<double>(count));
    for (int sweeps = 500;; sweeps *= 3) {
        Sliced<bool> cooling = quench(separator);
        while (cooling.go_on()) co_yield cooling.share();
        if (cooling.take()) co_return true;
        if (!may_melt || sweeps > most_sweeps) co_return false;
        for (int sweep = 0; sweep < sweeps; ++sweep) {
            const double share = static_cast<double>(sweep) / sweeps;
            separator.shake(std::lerp(melting, freezing, share));
            separator.sweep(quenching);
            co_yield share;
        }
    }
}

}  // namespace

Sliced<bool> separate_in_slices(std::span<Particle> spheres, std::span<const Space* const> confines,
                                const Surroundings& surroundings) {
    Separator separator(spheres, confines, surroundings);
    Sliced<bool> untangling = untangle(separator, spheres.size(), surroundings.may_melt);
    while (untangling.go_on()) co_yield untangling.share();
    try {
        if (!untangling.take()) co_return false;
    } catch (const TooCrowded&) {
        co_return false;
    }
    for (Particle& sphere : spheres) sphere.image += surroundings.box.wrap(sphere.position);
    co_return true;
}

bool separate(std::span<Particle> spheres, std::span<const Space* const> confines,
              const Surroundings& surroundings) {
    return separate_in_slices(spheres, confines, surroundings).finish([](double) {});
}

}  // namespace carom

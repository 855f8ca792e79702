#pragma once

#include <span>

#include "physics/world.hpp"

namespace carom::stepped {

/// The step that suits a scene: a power of two times 1/60, so that round times are whole steps.
[[nodiscard]] double default_step(const World& world, std::span<const Particle> spheres);

/// Chooses the substeps in a step. Contacts are as stiff as the substep allows, so a deep pile or a
/// heavy sphere on a light one shows as overlap, and is met with more substeps.
class SubstepController {
public:
    SubstepController(double step, int fewest, double gravity, double smallest_radius,
                      std::size_t spheres);

    [[nodiscard]] double substep() const { return step_ / count_; }
    /// The fastest push out of an overlap. It must not grow with the substeps, or a crushed sphere
    /// would fire its neighbours off.
    [[nodiscard]] double greatest_push() const { return greatest_push_; }
    /// To be called after each substep.
    void observe(double deepest_overlap, double duration);

private:
    void change_to(double count);

    double step_;
    double fewest_;
    double count_;
    double greatest_push_;
    // In substeps since the last change.
    double too_deep_for_ = 0;
    double shallow_for_ = 0;
    double unchanged_for_ = 0;
};

}  // namespace carom::stepped

#pragma once

#include <span>

#include "physics/stepped/contact_model.hpp"
#include "physics/stepped/integrator.hpp"

namespace carom::stepped {

/// The step that suits a scene: a power of two times 1/60, so that round times are whole steps.
[[nodiscard]] double default_step(const World& world, std::span<const Particle> spheres);

/// Counts the steps. A scene so slow that its default step is over 1/60 starts with that, and
/// doubles it as time goes on, so that no time that is asked for is rounded by much.
class StepClock {
public:
    StepClock() = default;
    StepClock(double start, double step, bool is_default);

    /// Throws if a step is lost in the rounding of the time.
    void check_resolution() const;

    [[nodiscard]] double time() const {
        return start_ + static_cast<double>(steps_) * step_ + into_step_;
    }
    [[nodiscard]] double step() const { return step_; }
    [[nodiscard]] double full_step() const { return full_step_; }
    [[nodiscard]] std::int64_t steps() const { return steps_; }
    [[nodiscard]] bool is_between_steps() const { return into_step_ == 0; }
    /// Whether it has finished the step whose end is nearest to that time.
    [[nodiscard]] bool has_reached(double time) const;
    /// What is left of the step, cut into equal parts no longer than `longest`.
    [[nodiscard]] double part_of_step(double longest) const;
    [[nodiscard]] bool can_tell(double duration) const {
        return into_step_ + duration > into_step_;
    }

    /// Returns whether this finished a step.
    bool pass(double duration);

    template <class Archive>
    void serialize(Archive& archive) {
        archive(start_, full_step_, step_, steps_, into_step_);
    }

private:
    double start_ = 0;
    double full_step_ = 1;
    double step_ = 1;
    std::int64_t steps_ = 0;
    double into_step_ = 0;
};

/// Finds the longest substep with which the lasting contacts are stable and accurate.
class SubstepController {
public:
    SubstepController() = default;
    SubstepController(const ContactModel& model, const ContactLaws& laws);

    [[nodiscard]] double stable() const { return stable_; }
    /// The most that `stable` can be after the next `observe`.
    [[nodiscard]] double next_at_most() const;
    /// To be called after each evaluation of the forces.
    void observe(const MotionSummary& motion);
    /// Halves the substeps. Returns false if they are as short as is of use.
    bool refine();

    template <class Archive>
    void serialize(Archive& archive) {
        archive(top_frequency_, refinement_, stable_);
    }

private:
    [[nodiscard]] double limit(double stiffness, double damping) const;

    double top_frequency_ = 1;
    double refinement_ = 1;
    double stable_ = 1;
};

}  // namespace carom::stepped

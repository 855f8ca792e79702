#pragma once

#include "physics/boundaries/stall_gauge.hpp"
#include "physics/stepped/contact_solver.hpp"
#include "physics/stepped/sleeping_loads.hpp"
#include "physics/stepped/spring_energy.hpp"
#include "physics/stepped/substep_controller.hpp"

namespace carom::stepped {

/// What the drives' impacts have done during a short advance.
struct CrushGauge {
    double advance = 0;
    double work = 0;
    double energy = 0;  ///< The greatest kinetic energy of all spheres in that time.

    template <class Archive>
    void serialize(Archive& archive) {
        archive(advance, work, energy);
    }
};

/// All that decides the future. The order of the pairs and the contacts does, so they are part of
/// it.
struct State {
    World world;
    Physics physics;
    StepClock clock;
    Assembly assembly;
    ContactModel model;
    ContactSolver contacts;
    SubstepController controller;
    double smallest_radius = 0;
    double total_mass = 0;

    double greatest_skin = 0;  ///< It adapts to how many pairs it brings.
    double wall_skin = 0;
    Vec3 size_when_listed{0};
    std::uint64_t awake = 0;
    SleepingLoads sleeping;

    // From the end of the last substep.
    ForceSummary forces;
    BoundaryLoads boundaries;
    MotionSummary motion;

    SpringEnergy springs;
    double energy_scale = 0;
    double tolerated_error = 0;  ///< The share of that scale at which the substeps are halved.
    double too_deep_for = 0;  ///< The time for which spheres have lain still with a deep overlap.
    StallGauge gauge;

    std::vector<std::uint32_t> leaving;  ///< The rows of those that have entered an outlet.
    std::uint64_t fitted_count = 0;      ///< The count of spheres that `model` was made for.

    double swept = 0;  ///< How far any drive may have moved a surface since the list was made.
    CrushGauge crush_gauge;
    /// The time of the poses that the world's free space is for, unless it is that of its start.
    std::optional<double> free_space_at;
    double free_space_until = -HUGE_VAL;

    /// While nothing touches.
    [[nodiscard]] double longest_substep() const { return clock.step() / physics.substeps; }

    /// The physics comes from the scene.
    template <class Archive>
    void serialize(Archive& archive) {
        archive(world, gauge, clock, assembly, model, contacts, controller, smallest_radius,
                total_mass, greatest_skin, wall_skin, size_when_listed, awake, sleeping, forces,
                boundaries, motion, springs, energy_scale, tolerated_error, too_deep_for, leaving,
                fitted_count);
        if (!world.drives.empty()) archive(swept, crush_gauge, free_space_at, free_space_until);
    }
};

[[nodiscard]] std::string bytes_of(const State& state);
/// Throws `BadData` unless it has as many spheres as `now`, and every index in it is in range.
[[nodiscard]] State state_in(std::string_view bytes, const World& world, const Snapshot& now);

}  // namespace carom::stepped

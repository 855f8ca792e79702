#pragma once

#include "carom/geometry.hpp"
#include "physics/boundaries/stall_gauge.hpp"
#include "physics/exact/kinetic_stress.hpp"
#include "physics/exact/progress_guard.hpp"

namespace carom::exact {

/// All that decides the future. An *epoch* is the span between two settings of the bodies' clocks
/// back to 0, which keep their precision.
struct State {
    World world;  ///< As it was when the bodies' clocks read 0.
    Bodies bodies;
    double epoch = 0;  ///< The scene's time when the bodies' clocks read 0.
    double now = 0;    ///< On the bodies' clocks.
    double time = 0;   ///< On the scene's clock.
    std::uint64_t impacts_until_rebase = 0;
    double contact_time = 0;
    KineticStress kinetic;
    StallGauge gauge;
    ProgressGuard guard;
    std::vector<std::uint32_t> leaving;  ///< The indices of those that have entered an outlet.
    double next_exchange = -HUGE_VAL;    ///< On the scene's clock.

    [[nodiscard]] static State of(const World& world, std::span<const Particle> spheres,
                                  double time);
    /// Throws `BadData` unless the bytes hold so many spheres.
    [[nodiscard]] static State in(std::string_view bytes, const World& world, std::size_t spheres);

    /// Sets the bodies' clocks back to 0. That rounds, so only the scene may decide when.
    void end_epoch();
    void begin_epoch();
    /// Between two epochs, as `Solver::exchange`.
    std::vector<Particle> exchange(std::span<const Particle> entering);

    /// The sphere in a slot at a time on the bodies' clocks, with its index for an id.
    [[nodiscard]] Particle particle(std::uint32_t slot, double when) const;
    /// As `Solver::spheres_near`.
    [[nodiscard]] std::vector<geometry::Sphere> spheres_near(const Region& region) const;
    /// The time in which a usual sphere moves by the smallest radius; 0 if nothing moves.
    [[nodiscard]] double crossing_time() const;

    template <class Archive>
    void serialize(Archive& archive) {
        archive(world, bodies, epoch, now, time, impacts_until_rebase, contact_time, kinetic, gauge,
                guard, leaving, next_exchange);
    }
};

}  // namespace carom::exact

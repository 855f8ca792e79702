#pragma once

#include <utility>

#include "model/space.hpp"
#include "physics/ledger.hpp"

namespace carom {

/// Watches the pressure against a piston, over spans long enough to average it.
class StallGauge {
public:
    static constexpr double stalling_compressibility = 50;
    /// Cold, inelastic spheres press on a piston in brief chains long before they run out of room.
    static constexpr double stalling_compressibility_with_losses = 15'000;

    void add(const Integrals& part, std::int64_t impacts) {
        span_ += part;
        impacts_ += impacts;
    }

    [[nodiscard]] bool has_enough_impacts(std::size_t spheres) const {
        return impacts_ >= 8 * std::max<std::int64_t>(static_cast<std::int64_t>(spheres), 16);
    }

    /// Judges the span so far, and starts the next. `spare_energy` counts along with the thermal
    /// energy: it allows for pressure that does not come from squeezing, such as the ram of
    /// a wall on a cold gas, or a pile's weight.
    [[nodiscard]] bool overloaded(const OpenSpace& space, double spare_energy,
                                  double limit = stalling_compressibility) {
        impacts_ = 0;
        const Integrals span = std::exchange(span_, {});
        const double ideal =
            (2 * span.kinetic_energy / space.dimensions + spare_energy * span.duration) /
            space.volume;
        // A few spheres can be wedged between walls without pressing on each other.
        return std::max(span.pressure, span.wall_pressure / 4) > limit * ideal;
    }

    template <class Archive>
    void serialize(Archive& archive) {
        archive(span_, impacts_);
    }

private:
    Integrals span_;
    std::int64_t impacts_ = 0;
};

}  // namespace carom

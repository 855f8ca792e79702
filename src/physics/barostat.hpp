#pragma once

#include <span>

#include "physics/world.hpp"

namespace carom {

/// Steers the high x wall so that the mean pressure on it is the given one. Now and then it sets
/// the wall's speed in proportion to the excess pressure since it last looked. The factor adapts,
/// because a pile is a thousand times as stiff as a gas.
class Barostat {
public:
    struct Steering {
        double velocity = 0;
        double limit = 0;  ///< The size at which the wall must stop, whatever it feels.
    };

    Barostat() = default;
    explicit Barostat(double now) : last_look_(now), next_look_(now) {}

    [[nodiscard]] double next_look() const { return next_look_; }
    /// `impulse` is what the wall has taken since the last look. `step` is the solver's.
    Steering look(const Snapshot& now, const World& world, double impulse, double step);

    template <class Visit>
    void fields(Visit& visit) {
        visit("last_look", last_look_);
        visit("next_look", next_look_);
        visit("gain", gain_);
        visit("recent_excess", recent_excess_);
        visit("streak", streak_);
        visit("owed", owed_);
    }

private:
    double last_look_ = 0;
    double next_look_ = 0;
    double gain_ = 0.1;         // The speed for an excess of 100%, in speeds of sound.
    double recent_excess_ = 0;  // As a share of the pressure.
    std::int64_t streak_ = 0;   // Looks in a row with an excess, or less those without.
    double owed_ = 0;           // The speed that was wanted beyond the wall's greatest.
};

}  // namespace carom
